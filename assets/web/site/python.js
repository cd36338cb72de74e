// The page's end of a worker. Calls are answered in order, and a stopped worker starts again.

/** @import { Call, Reply } from "./engine.d.ts" */
import { contents, settings } from "./contents.js";
import { forgetSnapshot, keepSnapshot, recallSnapshot } from "./downloads.js";
import { load } from "./loading.js";

/** How many seconds a watched worker may give no sign of life. */
const LONGEST_SILENCE = 8;

/** A call was cut short. The message is the key of the line that says why. */
export class Stopped extends Error {}

/** A worker that runs Python. */
export class Python {
  /** @type {(share: number) => void} */
  onProgress = () => {};
  #watched;
  /** @type {Worker | undefined} */
  #worker;
  /** @type {Promise<void> | undefined} */
  #started;
  /** @type {{resolve: (reply: any) => void, reject: (error: Error) => void, limited: boolean}[]} */
  #waiting = [];
  #silence = 0;
  #running = false;

  /** @param {boolean} watched Whether it runs a visitor's code, which may never return. */
  constructor(watched) {
    this.#watched = watched;
    // Seconds are counted, not measured, so that a phone's sleep is not taken for a hang.
    if (watched) setInterval(() => this.#listen(), 1000);
  }

  /**
   * Start the worker, unless it is running or starting already.
   * @param {boolean} quietly Leave out the progress bar, since nobody is waiting.
   */
  start(quietly = false) {
    return (this.#started ??= load((files) => this.#launch(files), quietly));
  }

  /**
   * Make a call in the current language, and return the reply.
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  async ask(call) {
    await this.start();
    const request = JSON.stringify({ ...call, language: settings.language });
    const reply = await this.#send({ request }, call.call !== "find_par");
    Object.assign(contents.pictures, reply.pictures);
    return reply;
  }

  /** End the call that is under way, if there is one, with the worker. */
  interrupt() {
    if (this.#running && this.#waiting.length) this.#end(new Stopped("stopped"));
  }

  /** @param {Record<string, Blob>} files */
  async #launch(files) {
    const snapshot = await recallSnapshot();
    try {
      await this.#spawn(files, snapshot);
    } catch (error) {
      if (!snapshot) throw error;
      await forgetSnapshot();
      await this.#spawn(files);
    }
  }

  /**
   * @param {Record<string, Blob>} files
   * @param {Blob} [snapshot]
   */
  async #spawn(files, snapshot) {
    this.#worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.#worker.onmessage = ({ data }) => {
      this.#silence = 0;
      if (data.error) this.#end(new Error(data.error));
      else if (data.reply) this.#waiting.shift()?.resolve(JSON.parse(data.reply));
      else if (data.snapshot) keepSnapshot(data.snapshot);
      else if (data.progress) this.onProgress(data.progress);
    };
    this.#worker.onerror = (event) => this.#end(new Error(event.message ?? "worker.js"));
    await this.#send({ files, snapshot, watched: this.#watched }, false);
    this.#running = true;
  }

  /**
   * @param {object} message
   * @param {boolean} limited Whether a long silence is a hang.
   */
  #send(message, limited) {
    return new Promise((resolve, reject) => {
      this.#waiting.push({ resolve, reject, limited });
      this.#worker?.postMessage(message);
    });
  }

  #listen() {
    this.#silence = this.#waiting[0]?.limited ? this.#silence + 1 : 0;
    if (this.#silence > LONGEST_SILENCE) this.#end(new Stopped("hung"));
  }

  /** @param {Error} cause */
  #end(cause) {
    this.#worker?.terminate();
    // A start that fails is tried again by `load`, so it stays the one to wait for.
    if (this.#running) this.#started = undefined;
    this.#running = false;
    for (const call of this.#waiting.splice(0)) call.reject(cause);
  }
}

/** The worker for the story, the puzzles and free play, which is never kept busy for long. */
export const foreground = new Python(false);
/** The worker for the workshop's code and the long searches. */
export const background = new Python(true);
