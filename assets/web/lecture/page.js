// The code that the lecture's three pages share: their words, their storage, and repeated requests.

import { byId } from "../dom.js";
import { ask, Refusal, sleep } from "../server/server.js";

/** The milliseconds until a request counts as lost, and the shortest wait before it is resent. */
const LOST_AFTER = 5000;
const RETRY = 400;

/** @type {Record<string, string>} The lines of `lecture.page`, in the lecture's language. */
export const words = { offline: "No connection. Trying again…" };

/** Fetch the lines of the lecture's language into `words`. */
export async function loadWords() {
  Object.assign(words, await insist("api/words"));
  document.documentElement.lang = words.language;
  document.title = words.name;
}

/**
 * Ask until the server answers, or refuses for good. Every request here is safe to send twice.
 * @param {string} path
 * @param {{token?: string, body?: object}} request
 */
export async function insist(path, request = {}) {
  for (;;) {
    try {
      const answer = await ask(path, { ...request, signal: AbortSignal.timeout(LOST_AFTER) });
      showTrouble(null);
      return answer;
    } catch (error) {
      if (!(error instanceof Refusal) || isFinal(error)) throw error;
      showTrouble(error);
      await sleep(RETRY * (1 + 2 * Math.random()));
    }
  }
}

/**
 * Return true if asking again would not help.
 * @param {Refusal} refusal
 */
export function isFinal({ status }) {
  return status >= 400 && status < 500 && status !== 408 && status !== 429;
}

/**
 * Show why the server cannot be followed, or with null hide that.
 * @param {Refusal | null} refusal
 */
export function showTrouble(refusal) {
  const sentence = refusal ? (isFinal(refusal) ? refusal.message : words.offline) : "";
  if (byId("trouble").textContent !== sentence) byId("trouble").textContent = sentence;
}

/** A value that outlasts a reload. Where the browser forbids storage, it lasts as the page does. */
export class Kept {
  #name;
  #value = "";

  /** @param {string} name */
  constructor(name) {
    // A proxy may put several lectures under one host, each at a path of its own.
    this.#name = `regret-arena lecture ${new URL(".", location.href).pathname} ${name}`;
    try {
      this.#value = localStorage.getItem(this.#name) ?? "";
    } catch {
      // The value stays empty.
    }
  }

  get value() {
    return this.#value;
  }

  set value(value) {
    this.#value = value;
    try {
      localStorage.setItem(this.#name, value);
    } catch {
      // The value is kept in memory alone.
    }
  }
}

/** Return what follows the # in the address and remove it, since the address may be projected. */
export function takeFragment() {
  const fragment = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  addEventListener("hashchange", () => location.reload());
  return fragment;
}
