// Draws lines over rounds, each named at its end. Positions are percentages, so any box fits.

/** @import { Chart, Line } from "./views.d.ts" */
import { html, svg } from "./dom.js";

/** The share of the plot's height, in percent, that one label needs. */
const LABEL_HEIGHT = 12;
const SHORT = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/**
 * An axis whose numbers are not the ones to show, such as ranks or times.
 * @typedef {object} Axis
 * @property {number[]} ticks The places that get a label.
 * @property {(value: number) => string} label
 */

/**
 * Draw a chart.
 * @param {Omit<Chart, "kind">} chart
 * @param {{x?: Axis, y?: Axis, labelHeight?: number}} look By default, axes have round numbers.
 */
export function chart({ title, lines, right, top, bottom, x_label }, look = {}) {
  const xAxis = look.x ?? { ticks: ticks(0, right).filter(Number.isInteger), label: SHORT.format };
  const yAxis = look.y ?? { ticks: ticks(bottom, top), label: SHORT.format };
  /** @param {number} x */
  const across = (x) => (100 * x) / (right || 1);
  /** @param {number} y */
  const down = (y) => (100 * (top - y)) / (top - bottom || 1);
  const drawn = lines.filter((line) => line.xs.length);
  const ends = drawn.map((line) => {
    const [x, y] = lastInside(line, top);
    return { line, left: across(x), top: Math.min(100, down(y)) };
  });
  const widest = Math.max(0, ...lines.map((line) => columns(line.label)));
  const gutter = Math.max(1, ...yAxis.ticks.map((y) => yAxis.label(y).length));
  const summary = drawn
    .filter((line) => line.label)
    .map((line) => `${line.label}: ${yAxis.label(line.ys.at(-1) ?? 0)}`);

  const plot = html(
    "div",
    { class: "plot", role: "img", "aria-label": [title, ...summary].join(". ") },
    html(
      "div",
      {},
      yAxis.ticks.map((y) =>
        html(
          "span",
          { class: y ? "level" : "level zero", style: { top: `${down(y)}%` } },
          yAxis.label(y),
        ),
      ),
      xAxis.ticks.map((x) =>
        html("span", { class: "mark", style: { left: `${across(x)}%` } }, xAxis.label(x)),
      ),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      drawn.map((line) =>
        svg("polyline", {
          class: line.dashed ? "dashed" : "solid",
          "data-tone": line.tone,
          points: line.xs.map((x, i) => `${across(x)},${down(line.ys[i])}`).join(" "),
        }),
      ),
    ),
    ends
      .filter((end) => !end.line.dashed)
      .map((end) => html("span", { class: "dot", "data-tone": end.line.tone, style: place(end) })),
    apart(
      ends.filter((end) => end.line.label),
      look.labelHeight ?? LABEL_HEIGHT,
    ).map((end) =>
      html(
        "span",
        { class: "name", "data-tone": end.line.tone, style: place(end) },
        end.line.label,
      ),
    ),
  );
  return html(
    "figure",
    { class: "chart panel", style: { "--names": widest, "--gutter": gutter } },
    title && html("figcaption", {}, title),
    plot,
    x_label && html("p", { class: "axis" }, x_label),
  );
}

/**
 * Return three to six round numbers between `low` and `high`.
 * @param {number} low
 * @param {number} high
 */
function ticks(low, high) {
  if (!(high > low)) return [low];
  const rough = (high - low) / 4;
  const unit = 10 ** Math.floor(Math.log10(rough));
  const step = unit * ([1, 2, 5].find((m) => unit * m >= 0.85 * rough) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, i) => step * (first + i));
}

/**
 * Return the point at which a line ends, or at which it leaves through the top.
 * @param {Line} line
 * @param {number} top
 */
function lastInside({ xs, ys }, top) {
  const last = Math.max(
    0,
    ys.findLastIndex((y) => y <= top),
  );
  if (last === xs.length - 1 || ys[last] > top) return [xs[last], Math.min(top, ys[last])];
  const share = (top - ys[last]) / (ys[last + 1] - ys[last]);
  return [xs[last] + share * (xs[last + 1] - xs[last]), top];
}

/**
 * Raise each label clear of those below it, and then lower any that has left the plot.
 * @template {{left: number, top: number}} End
 * @param {End[]} ends
 * @param {number} height
 */
function apart(ends, height) {
  const labels = ends.map((end) => ({ ...end, top: Math.min(end.top, 100 - height / 2) }));
  const rising = labels.toSorted((a, b) => b.top - a.top);
  /** @type {(a: End, b: End) => boolean} */
  const near = (a, b) => Math.abs(a.left - b.left) < 35;
  rising.forEach((label, index) => {
    for (const lower of rising.slice(0, index).filter((other) => near(other, label))) {
      label.top = Math.min(label.top, lower.top - height);
    }
  });
  rising.toReversed().forEach((label, index, falling) => {
    label.top = Math.max(label.top, 0);
    for (const higher of falling.slice(0, index).filter((other) => near(other, label))) {
      label.top = Math.max(label.top, higher.top + height);
    }
  });
  return labels;
}

/** @param {{left: number, top: number}} end */
function place({ left, top }) {
  return { left: `${left}%`, top: `${top}%` };
}

/**
 * Return a text's width in letters. A Chinese character is as wide as two.
 * @param {string} text
 */
function columns(text) {
  return text.length + (text.match(/\p{Script=Han}/gu)?.length ?? 0);
}
