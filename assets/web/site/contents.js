// What the build wrote into the page, and what the visitor's browser remembers.

/** @import { Contents } from "./engine.d.ts" */
import { byId } from "../dom.js";

/** @type {Contents} */
export const contents = JSON.parse(byId("contents").textContent);

/** Sites in different folders of one host keep apart what they store. */
export const HOME = `regret-arena ${new URL(".", location.href).pathname}`;

/** What was stored on this visit, for a browser that refuses to store anything. */
const unstored = new Map();

/**
 * @param {string} key
 * @returns {string | null}
 */
export function recall(key) {
  try {
    return unstored.get(key) ?? localStorage.getItem(`${HOME} ${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} key
 * @param {string} value
 * @returns {boolean} Whether it will outlast this visit.
 */
export function remember(key, value) {
  try {
    localStorage.setItem(`${HOME} ${key}`, value);
    unstored.delete(key);
    return true;
  } catch {
    unstored.set(key, value);
    return false;
  }
}

const wishes = [
  recall("language"),
  new URLSearchParams(location.search).get("language"),
  ...navigator.languages.map((tag) => tag.split("-")[0]),
];

export const settings = {
  language: wishes.find((code) => code && Object.hasOwn(contents.languages, code)) ?? "en",
  muted: recall("muted") === "true",
};

/**
 * A line of `words/LANGUAGE/site.toml`, with its blanks filled in.
 * @param {string} key
 * @param {Record<string, string | number>} blanks
 */
export function say(key, blanks = {}) {
  const line = contents.words[settings.language][key];
  return line.replace(/\{(\w+)\}/g, (_, name) => String(blanks[name]));
}
