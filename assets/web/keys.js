// Translates the names that a view gives to keys.

/** @type {Record<string, [event: string, cap: string]>} */
const SPECIAL = {
  left: ["ArrowLeft", "←"],
  right: ["ArrowRight", "→"],
  return: ["Enter", "↵"],
  backspace: ["Backspace", "⌫"],
};

/**
 * Return the names that keyboard events and `aria-keyshortcuts` use for these keys.
 * @param {string[]} keys
 */
export function eventNames(keys) {
  return keys.map((key) => SPECIAL[key]?.[0] ?? key);
}

/**
 * Return what is printed on a key.
 * @param {string} key
 */
export function keyCap(key) {
  return SPECIAL[key]?.[1] ?? key.toUpperCase();
}
