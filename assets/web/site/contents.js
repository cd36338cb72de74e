// Reads what the build wrote into the page, and what the visitor's browser has stored.

/** @import { Contents } from "./engine.d.ts" */
import { byId } from "../dom.js";

/** @type {Contents} */
export const contents = JSON.parse(byId("contents").textContent);

/** Sites in different folders of one host keep apart what they store. */
export const HOME = `regret-arena ${new URL(".", location.href).pathname}`;

/** The values that the browser refused to store, which last until the page is closed. */
const unstored = new Map();

/** @typedef {"localStorage" | "sessionStorage"} Area The second belongs to this tab alone. */

/**
 * Return a stored text, or null.
 * @param {string} key
 * @param {Area} area
 * @returns {string | null}
 */
export function recall(key, area = "localStorage") {
  try {
    return unstored.get(key) ?? window[area].getItem(`${HOME} ${key}`);
  } catch {
    return null;
  }
}

/**
 * Store a text.
 * @param {string} key
 * @param {string} value
 * @param {Area} area
 * @returns {boolean} Whether the browser agreed to store it.
 */
export function remember(key, value, area = "localStorage") {
  try {
    window[area].setItem(`${HOME} ${key}`, value);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

/** A stored text that every tab shares. A tab can replace only the version that it has seen. */
export class Shared {
  #key;
  /** @type {string | null} */
  #seen = null;
  /** True if the browser refused to store the last version. */
  refused = false;

  /** @param {string} key */
  constructor(key) {
    this.#key = key;
  }

  /** True if another tab has changed the text since this one read or wrote it. */
  get behind() {
    return (recall(this.#key) ?? this.#seen) !== this.#seen;
  }

  /** Return the stored text, which this tab has then seen. */
  read() {
    return (this.#seen = recall(this.#key));
  }

  /**
   * Replace the stored text.
   * @param {string} text
   * @returns {boolean} False if this tab is behind, in which case nothing is written.
   */
  write(text) {
    if (this.behind) return false;
    this.refused = !remember(this.#key, (this.#seen = text));
    return true;
  }
}

/** @param {() => void} listener Is called whenever the visitor may be back from another tab. */
export function onReturn(listener) {
  const ifSeen = () => document.hidden || listener();
  addEventListener("focus", ifSeen);
  addEventListener("pageshow", ifSeen);
  document.addEventListener("visibilitychange", ifSeen);
}

const wishes = [
  recall("language"),
  new URLSearchParams(location.search).get("language")?.match(/^[a-z]+/)?.[0],
  ...navigator.languages.map((tag) => tag.split("-")[0]),
];

/** The visitor's language and sound setting. */
export const settings = {
  language: wishes.find((code) => code && Object.hasOwn(contents.languages, code)) ?? "en",
  muted: recall("muted") === "true",
};

/**
 * Return a line of `words/LANGUAGE/site.toml`, with its blanks filled in.
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function say(key, blanks = {}) {
  const line = contents.words[settings.language][key];
  return line.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
}
