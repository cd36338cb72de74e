// A screen that is being played: it sends the visitor's actions to Python, and draws the replies.

/** @import { View } from "../views.d.ts" */
/** @import { Call, Reply } from "./engine.d.ts" */
/** @import { Python } from "./python.js" */
import { Screen } from "../screen.js";
import { settings } from "./contents.js";

/** These actions lead to another page, and Python is not asked. */
const PAGES = new Map([
  ["puzzles", "#puzzles"],
  ["free", "#free"],
  ["workshop", "#workshop"],
]);

/** Connects a screen on the page to the one that Python has open. */
export class Table {
  /** @type {(reply: Reply, call: Call) => void} */
  onReply = () => {};
  /**
   * Says whether an action may be sent. A page that answers false deals with the action itself.
   * @type {(action: string) => boolean}
   */
  allows = () => true;
  /** Gives the stored text that goes with each action. */
  saved = () => "";
  /** @type {(error: Error) => void} */
  onFailure = () => {};
  #root;
  #python;
  #screen;
  #timer = 0;
  #asked = 0;
  /** The number of times that the table was cleared, so that a late reply can be dropped. */
  #generation = 0;
  #isOpen = false;
  /** The screen that is drawn. Python drops an action that was meant for an earlier one. */
  #shown = "";

  /**
   * @param {HTMLElement} root
   * @param {Python} python
   * @param {"h1" | "h2"} [heading]
   */
  constructor(root, python, heading) {
    this.#root = root;
    this.#python = python;
    this.#screen = new Screen(root, (action) => this.#press(action), heading);
  }

  /** True if Python has a screen open for this table. */
  get isOpen() {
    return this.#isOpen;
  }

  /** @param {View} view A view to show before Python has started. Nothing on it can be played. */
  preview(view) {
    this.#screen.draw(view);
  }

  /**
   * Make a call and draw its reply, unless the table has been cleared meanwhile.
   * @param {Call} call
   */
  async send(call) {
    const generation = this.#generation;
    clearTimeout(this.#timer);
    this.#count(1);
    try {
      const reply = await this.#python.ask(call);
      if (generation !== this.#generation) return;
      this.#count(-1);
      this.#show(reply, call.call === "act" && call.action !== "");
      this.onReply(reply, call);
    } catch (error) {
      if (generation !== this.#generation) return;
      this.clear();
      this.onFailure(/** @type {Error} */ (error));
    }
  }

  /** Ask for the same screen again, since the language has changed. */
  refresh() {
    if (this.#isOpen) this.#act("");
  }

  /** Empty the table, and drop the replies that are on their way. */
  clear() {
    clearTimeout(this.#timer);
    this.#generation += 1;
    this.#isOpen = false;
    this.#count(-this.#asked);
    this.#screen.clear();
  }

  /** @param {string} action */
  #press(action) {
    const page = PAGES.get(action);
    if (page) location.hash = page;
    else if (this.#isOpen && this.allows(action)) this.#act(action);
  }

  /** @param {string} action */
  #act(action) {
    this.send({ call: "act", action, screen: this.#shown, saved: this.saved() });
  }

  /** @param {number} change */
  #count(change) {
    this.#asked += change;
    this.#root.setAttribute("aria-busy", String(this.#asked > 0));
  }

  /**
   * @param {Reply} reply
   * @param {boolean} aloud
   */
  #show(reply, aloud) {
    const { view } = reply;
    if (view) {
      this.#isOpen = true;
      this.#shown = view.screen;
      this.#screen.draw(view);
      if (aloud && view.sound && !settings.muted) sound(view.sound);
      if (view.tick !== null && !this.#asked) {
        this.#timer = window.setTimeout(() => this.#press("tick"), 1000 * view.tick);
      }
    }
  }
}

/** @type {AudioContext | undefined} */
let speaker;
/** @type {Record<string, Promise<AudioBuffer>>} */
const recordings = {};

/** @param {string} name */
async function sound(name) {
  try {
    const context = (speaker ??= new AudioContext());
    recordings[name] ??= fetch(new URL(`../sounds/${name}.wav`, import.meta.url))
      .then((response) => response.arrayBuffer())
      .then((bytes) => context.decodeAudioData(bytes));
    const source = new AudioBufferSourceNode(context, { buffer: await recordings[name] });
    source.connect(context.destination);
    // A browser keeps sound suspended until the first press, and what it held back would pile up.
    if (context.state === "running") source.start();
    else context.resume();
  } catch {
    delete recordings[name];
  }
}
