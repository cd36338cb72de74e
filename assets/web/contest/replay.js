// A student's worst game, round by round.

/** @import { WorstGame } from "./contest.d.ts" */
/** @import { Cell } from "../views.d.ts" */
import { block } from "../blocks.js";
import { chart } from "../chart.js";
import { html, patch } from "../dom.js";
import { counted } from "./parts.js";

const SHORT = new Intl.NumberFormat("en", { maximumFractionDigits: 2, signDisplay: "negative" });
const COMPACT = new Intl.NumberFormat("en", { notation: "compact" });
/** The milliseconds between two steps of the replay, and the steps that a long game takes. */
const STEP = 120;
const MOST_STEPS = 150;
/** The width that one round takes, in rem. */
const CELL = 3.4;

/** The part of a page that steps through one game. */
export class Replay {
  /** @type {WorstGame | null} */
  #game = null;
  #timer = 0;
  #root;
  #words = html("div");
  #body = html("div", { class: "stack" });
  #slider = html("input", { type: "range", min: 1, "aria-label": "Round" });
  #play = html("button", { type: "button", class: "chip", click: () => this.#toggle() }, "Play");

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    /** @type {(label: string, name: string, by: number) => HTMLElement} */
    const stepper = (label, name, by) =>
      html(
        "button",
        { type: "button", class: "chip round", "aria-label": name, click: () => this.#step(by) },
        label,
      );
    const controls = [
      stepper("‹", "Round before", -1),
      this.#slider,
      stepper("›", "Next round", 1),
    ];
    root.append(this.#words, html("div", { class: "controls" }, this.#play, controls), this.#body);
    this.#slider.addEventListener("input", () => this.#step(0));
    addEventListener("resize", () => this.#draw());
  }

  /**
   * Start showing a game, or with null show none.
   * @param {WorstGame | null} game
   */
  show(game) {
    this.#stop();
    this.#game = game;
    this.#root.hidden = !game;
    if (!game) return;
    const { role, opponent, rounds, is_cut } = game;
    const which = role === "learner" ? "Your worst game" : "A game from your worst match";
    const cut = is_cut
      ? " Only the first rounds, or the first entries of each list, are kept."
      : "";
    const legend = "The move is the learner's, and y is the adversary's answer.";
    patch(
      this.#words,
      html("h2", {}, which),
      html(
        "p",
        { class: "muted" },
        `Against ${opponent}, ${counted(rounds, "round")}. ${legend}${cut}`,
      ),
    );
    this.#slider.max = String(rounds);
    this.#slider.valueAsNumber = rounds;
    this.#draw();
  }

  #toggle() {
    if (this.#timer || !this.#game) return this.#stop();
    const { rounds } = this.#game;
    if (this.#slider.valueAsNumber >= rounds) this.#slider.valueAsNumber = 1;
    this.#play.textContent = "Pause";
    this.#timer = window.setInterval(() => {
      this.#slider.valueAsNumber += Math.ceil(rounds / MOST_STEPS);
      if (this.#slider.valueAsNumber >= rounds) this.#stop();
      this.#draw();
    }, STEP);
  }

  #stop() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#play.textContent = "Play";
  }

  /** @param {number} by */
  #step(by) {
    this.#stop();
    this.#slider.valueAsNumber += by;
    this.#draw();
  }

  #draw() {
    if (!this.#game) return;
    const { rounds, figure, xs, ys, tracks } = this.#game;
    const now = this.#slider.valueAsNumber;
    const rem = parseFloat(getComputedStyle(document.documentElement).fontSize);
    const room = Math.min(rounds, Math.max(3, Math.floor(this.#body.clientWidth / rem / CELL) - 1));
    const shown = Array.from({ length: room }, (_, n) => Math.max(1, now - room + 1) + n);
    const rows = tracks.map(({ label, tone, values }) => {
      const largest = values.reduce((most, value) => Math.max(most, Math.abs(value)), 1);
      const cells = shown.map((round) => {
        if (round > now) return cell("");
        const value = values[round - 1];
        const text = (Math.abs(value) < 1000 ? SHORT : COMPACT).format(value);
        return { ...cell(text), tone, heat: (0.7 * Math.abs(value)) / largest };
      });
      return { label, tone, cells, picture: "", total: "", hint: "" };
    });
    const played = xs.filter((x) => x <= now).length;
    const line = { xs: xs.slice(0, played), ys: ys.slice(0, played), dashed: false };
    patch(
      this.#body,
      chart({
        title: `The learner's ${figure}, up to round ${SHORT.format(now)}`,
        lines: [{ ...line, label: SHORT.format(ys[played - 1] ?? 0), tone: "learner" }],
        right: rounds,
        top: ys.reduce((most, y) => Math.max(most, y), 0.1) * 1.05,
        bottom: ys.reduce((least, y) => Math.min(least, y), 0),
        x_label: "round",
      }),
      block({ kind: "grid", rows, head: shown.map((round) => cell(String(round))) }),
    );
  }
}

/**
 * @param {string} text
 * @returns {Cell}
 */
function cell(text) {
  return { text, picture: "", tone: "ink", heat: 0, faded: false, action: "", hint: "" };
}
