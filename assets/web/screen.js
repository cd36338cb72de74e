// Draws a whole view on the page, and reports presses and keys as actions.

/** @import { Card, Choice, View } from "./views.d.ts" */
import { actor, block, button, prose } from "./blocks.js";
import { html, patch } from "./dom.js";
import { eventNames, keyCap } from "./keys.js";

/** The part of a page in which views are drawn. */
export class Screen {
  #body = html("div", { class: "screen" });
  #status = html("p", { class: "unseen", role: "status" });
  /** The action of the button that had the focus when it was disabled or removed. */
  #lostFocus = "";
  /** @type {Choice[]} The actions that have keys and no button. */
  #shortcuts = [];
  #heading;
  #act;

  /**
   * @param {HTMLElement} root
   * @param {(action: string) => void} act
   * @param {"h1" | "h2"} heading The title's tag.
   */
  constructor(root, act, heading = "h1") {
    this.#heading = heading;
    this.#act = act;
    root.append(this.#body, this.#status);
    root.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element ? target.closest("[data-action]") : null;
      if (pressed) act(pressed.getAttribute("data-action") ?? "");
    });
    root.addEventListener("input", ({ target }) => {
      if (target instanceof HTMLInputElement && target.dataset.slides) {
        act(`${target.dataset.slides}:${target.value}`);
      }
    });
    document.addEventListener("keydown", (event) => this.#pressKey(event));
  }

  /**
   * Show a view in place of the last one.
   * @param {View} view
   */
  draw(view) {
    const focused = document.activeElement;
    const hadFocus = this.#body.contains(focused);
    const action = focused?.getAttribute("data-action");
    const before = this.#body.querySelector(".scene");
    this.#shortcuts = view.shortcuts;
    patch(this.#body, this.#top(view), scene(view));
    if (before && !before.isConnected && this.#body.getBoundingClientRect().top < 0) scrollTo(0, 0);
    for (const range of this.#body.querySelectorAll("input")) {
      if (range !== focused) range.value = range.defaultValue;
    }
    if (hadFocus) this.#keepFocus(focused, action);
    const account = spoken(view);
    if (this.#status.textContent !== account) this.#status.textContent = account;
  }

  clear() {
    this.#body.replaceChildren();
    this.#shortcuts = [];
    this.#status.textContent = "";
  }

  /** @param {View} view */
  #top({ title, chapters, tools }) {
    return html(
      "div",
      { class: "top" },
      title && html(this.#heading, {}, title),
      html(
        "div",
        { class: "chapters" },
        chapters.map((choice) => button(choice, "chip round")),
      ),
      html(
        "div",
        { class: "tools" },
        tools.map((choice) => button(choice, "chip")),
      ),
    );
  }

  /**
   * Keep the focus on the button with the same action, or on the text while there is none.
   * @param {Element | null} focused
   * @param {string | null | undefined} action
   */
  #keepFocus(focused, action) {
    const words = /** @type {HTMLElement} */ (this.#body.querySelector(".words"));
    if (!action && focused !== words && focused?.isConnected) return;
    const wanted = action ?? this.#lostFocus;
    const heir = this.#buttons().find((one) => one.dataset.action === wanted);
    this.#lostFocus = heir ? "" : wanted;
    (heir ?? words).focus({ preventScroll: true });
  }

  /**
   * Take the action that a key stands for, unless the visitor is typing.
   * @param {KeyboardEvent} event
   */
  #pressKey(event) {
    const { key, target, ctrlKey, altKey, metaKey } = event;
    if (ctrlKey || altKey || metaKey || !this.#body.offsetParent) return;
    const typing = "input, select, textarea, [contenteditable]";
    const taken = key === "Enter" ? `${typing}, button, a, summary` : typing;
    if (target instanceof Element && target.closest(taken)) return;
    const name = key.length === 1 ? key.toLowerCase() : key;
    const pressed = this.#buttons().find((one) =>
      one.getAttribute("aria-keyshortcuts")?.split(" ").includes(name),
    );
    const shortcut = this.#shortcuts.find((one) => eventNames(one.keys).includes(name));
    if (pressed) pressed.click();
    else if (shortcut) this.#act(shortcut.action);
    else return;
    event.preventDefault();
  }

  #buttons() {
    return [...this.#body.querySelectorAll("button")].filter((one) => !one.disabled);
  }
}

/** @param {View} view */
function scene({ screen, headline, text, left, right, stage, below, choices, shortcuts }) {
  return html(
    "div",
    { class: "scene", "data-key": screen },
    html(
      "div",
      { class: "words", tabindex: -1 },
      headline && html("h2", {}, headline),
      html("p", {}, prose(text)),
    ),
    html(
      "div",
      { class: "table", "data-cast": Boolean(left || right) },
      left ? actor(left, "left") : html("div"),
      right ? actor(right, "right") : html("div"),
      html(
        "div",
        { class: "stage" },
        stage.map((row) => html("div", { class: "row" }, row.map(block))),
      ),
    ),
    html("div", { class: "row below" }, below.map(block)),
    html(
      "div",
      { class: "choices" },
      choices.map((choice) => button(choice)),
    ),
    shortcuts.length > 0 && html("p", { class: "keys" }, [...shortcuts, ...choices].map(keyHelp)),
  );
}

/** @param {Choice} choice */
function keyHelp({ keys, label }) {
  return keys.length > 0 && html("span", {}, html("kbd", {}, keyCap(keys[0])), " ", label);
}

/**
 * Return what a screen reader is told after a press: the last round, the text and the table.
 * @param {View} view
 */
function spoken({ account, headline, text, left, right, stage }) {
  const table = stage.flat().flatMap((shown) => {
    if (shown.kind === "dial") return [shown.label];
    if (shown.kind !== "cards" || shown.cards.every(isDealt)) return [];
    return shown.cards.filter(isDealt).map((card) => `${card.caption}: ${card.text || card.hint}`);
  });
  const scores = [left, right].map((one) => one?.score && `${one.score_name}: ${one.score}`);
  const words = text.map((span) => span.text).join("");
  return [account, ...scores, headline, words, ...table].filter(Boolean).join("\n");
}

/** @param {Card} card */
function isDealt(card) {
  return card.picture || card.text;
}
