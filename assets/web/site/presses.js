// Drops the second half of a double tap when another control has taken the first one's place.

const LONGEST_GAP_MS = 400;
const FARTHEST_PX = 32;

/**
 * @typedef {object} Press
 * @property {string} control The page, the screen and the control that was pressed.
 * @property {string} means The key, "pointer", or the control itself where neither was used.
 * @property {number} x
 * @property {number} y
 * @property {number} time
 */

/** Start dropping double taps. Repeated presses of one control still work, for fast play. */
export function guardAgainstDoubleTaps() {
  /** @type {Press | undefined} */
  let last;
  /** @type {KeyboardEvent | undefined} */
  let key;
  addEventListener("keydown", (event) => (key = event), true);
  addEventListener("keyup", () => (key = undefined), true);

  /** @param {MouseEvent} event */
  const judge = (event) => {
    const element = event.target instanceof Element && event.target.closest("button, a");
    if (!element) return;
    // A puzzle's rounds and cards lie close together and never move, so each set is one control.
    const set = element.closest(".tape, .hand")?.className;
    const name = set ?? element.getAttribute("data-action") ?? (element.id || element.textContent);
    const screen = element.closest(".scene")?.getAttribute("data-key");
    const pointed = event.detail > 0;
    const press = {
      control: `${location.hash} ${screen} ${name}`,
      means: pointed ? "pointer" : (key?.key ?? name),
      x: pointed ? event.clientX : 0,
      y: pointed ? event.clientY : 0,
      time: event.timeStamp,
    };
    const held = !pointed && Boolean(key?.repeat);
    if (last && last.control !== press.control && repeats(last, press, held)) {
      event.preventDefault();
      event.stopPropagation();
    } else last = press;
  };
  addEventListener("click", judge, true);
}

/**
 * @param {Press} first
 * @param {Press} second
 * @param {boolean} held Whether the second comes from a key that is being held down.
 */
function repeats(first, second, held) {
  const soon = held || second.time - first.time < LONGEST_GAP_MS;
  const near = Math.hypot(second.x - first.x, second.y - first.y) < FARTHEST_PX;
  return soon && near && first.means === second.means;
}
