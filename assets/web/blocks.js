// Draws the parts of a view as elements. Whatever can be pressed has its action in `data-action`.

/** @import * as Views from "./views.d.ts" */
import { chart } from "./chart.js";
import { html, svg } from "./dom.js";
import { eventNames } from "./keys.js";
import { picture } from "./pictures.js";
import { hand, map, meter, plane, race, tape } from "./puzzle.js";

/** From this heat on, a cell is filled with its tone, and its text takes a light colour. */
const FULL_HEAT = 0.85;

/**
 * Draw any block of a view.
 * @param {Views.Block} shown
 */
export function block(shown) {
  const element = draw(shown);
  element.dataset.key = shown.kind;
  return element;
}

/**
 * Draw a text, with its bold words, its code and its terms that explain themselves.
 * @param {Views.Span[]} spans
 */
export function prose(spans) {
  return spans.map(({ text, bold, meaning, code }) => {
    if (code) return html("code", {}, text);
    const run = bold ? html("strong", {}, text) : text;
    if (!meaning) return run;
    const term = { tabindex: 0, "data-hint": meaning, "aria-description": meaning };
    return html("dfn", term, run);
  });
}

/**
 * Draw a choice as a button, with its keys in `aria-keyshortcuts`.
 * @param {Views.Choice} choice
 * @param {string} look A class of the stylesheet.
 */
export function button(choice, look = choice.primary ? "primary" : "") {
  return html(
    "button",
    {
      type: "button",
      class: look,
      disabled: !choice.enabled,
      "data-action": choice.action,
      "data-hint": choice.hint || null,
      "data-done": choice.done,
      "aria-description": choice.hint || null,
      "aria-current": choice.chosen && "true",
      "aria-keyshortcuts": eventNames(choice.keys).join(" ") || null,
    },
    picture(choice.picture),
    html("span", {}, choice.label),
  );
}

/**
 * Draw a character, with its remark and its score.
 * @param {Views.Actor} actor
 * @param {"left" | "right"} side
 */
export function actor({ name, picture: portrait, tone, rule, says, score, score_name }, side) {
  return html(
    "div",
    { class: `actor ${side}`, "data-tone": tone },
    html("p", { class: "says" }, says),
    html("div", { class: "portrait" }, picture(portrait)),
    html("p", { class: "name" }, name),
    html("p", { class: "rule" }, rule),
    score && html("p", { class: "score" }, html("b", {}, score), " ", html("span", {}, score_name)),
  );
}

/** @param {Views.Block} shown */
function draw(shown) {
  switch (shown.kind) {
    case "cards":
      return html("div", { class: "cards" }, shown.cards.map(card));
    case "dial":
      return dial(shown);
    case "grid":
      return grid(shown);
    case "bars":
      return bars(shown);
    case "chart":
      return chart(shown);
    case "slider":
      return slider(shown);
    case "buttons":
      return html(
        "div",
        { class: "moves" },
        shown.choices.map((move) => button(move, "primary")),
      );
    case "notes":
      return html("div", { class: "notes" }, shown.notes.map(note));
    case "tape":
      return tape(shown);
    case "hand":
      return hand(shown);
    case "race":
      return race(shown);
    case "meter":
      return meter(shown);
    case "plane":
      return plane(shown);
    case "map":
      return map(shown);
  }
}

/** @param {Views.Card} card */
function card({ caption, tone, picture: face, text, hint, action }) {
  const look = { class: face || text ? "face" : "face empty", "data-key": `${face} ${text}` };
  const front = [picture(face, hint), text];
  return html(
    "figure",
    { class: "card", "data-tone": tone, "data-hint": hint || null },
    action
      ? html(
          "button",
          {
            ...look,
            type: "button",
            "data-action": action,
            "aria-label": `${text} ${caption || hint}`.trim(),
          },
          front,
        )
      : html("div", look, front),
    html("figcaption", {}, caption),
  );
}

/** @param {Views.Dial} dial */
function dial({ share, label, ends }) {
  /** @type {(radius: number, eighth: number) => string} */
  const rim = (radius, eighth) =>
    `${-radius * Math.cos((Math.PI * eighth) / 8)} ${-radius * Math.sin((Math.PI * eighth) / 8)}`;
  /** @type {(from: number, to: number) => string} */
  const band = (from, to) =>
    `M${rim(78, from)}A78 78 0 0 1 ${rim(78, to)}L${rim(48, to)}A48 48 0 0 0 ${rim(48, from)}Z`;
  const wedges = Array.from({ length: 8 }, (_, i) =>
    svg("path", { class: "wedge", d: band(i, i + 1), "fill-opacity": i / 7 }),
  );
  const needle = { transform: `rotate(${180 * share}deg)` };
  return html(
    "figure",
    { class: "dial" },
    svg(
      "svg",
      { viewBox: "-82 -82 164 92", "aria-hidden": "true" },
      wedges,
      svg("path", { class: "rim", d: band(0, 8) }),
      svg("path", { class: "needle", d: "M0 0H-67", style: needle }),
      svg("circle", { r: 7 }),
    ),
    html("div", { class: "ends" }, ends.map(cell)),
    html("figcaption", {}, label),
  );
}

/** @param {Views.Cell} cell */
function cell({ text, picture: face, tone, heat, faded, action, hint }) {
  const props = {
    class: "cell",
    style: { "--heat": heat },
    "data-tone": tone,
    "data-full": heat >= FULL_HEAT,
    "data-faded": faded,
    "data-hint": hint || null,
  };
  const inside = [picture(face, text ? "" : hint), text];
  if (!action) return html("span", props, inside);
  const pressed = { type: "button", "data-action": action, "aria-label": `${text} ${hint}`.trim() };
  return html("button", { ...props, ...pressed }, inside);
}

/** @param {Views.Grid} grid */
function grid({ rows, head }) {
  const totals = rows.some((row) => row.total);
  const columns = rows[0]?.cells.length ?? 0;
  /** @param {Views.Cell} top */
  const heading = (top) =>
    top.text || top.hint ? html("th", { scope: "col" }, cell(top)) : html("td", {}, cell(top));
  /** @param {Views.Row} row */
  const line = (row) =>
    html(
      "tr",
      {},
      html(
        row.label ? "th" : "td",
        { scope: row.label ? "row" : null, "data-tone": row.tone, "data-hint": row.hint || null },
        html("span", { class: "label" }, picture(row.picture), row.label),
      ),
      row.cells.map((one) => html("td", {}, cell(one))),
      totals && html("td", { class: "total", "data-tone": row.tone }, row.total),
    );
  return html(
    "div",
    {
      class: "grid panel",
      style: { "--columns": columns },
      "data-long": columns > 12 && head.length === 0,
      "data-tall": rows.length > 6 && !rows[0].picture,
    },
    html(
      "table",
      {},
      head.length > 0 && html("thead", {}, html("tr", {}, html("td"), head.map(heading))),
      html("tbody", {}, rows.map(line)),
    ),
  );
}

/** @param {Views.Bars} bars */
function bars({ title, bars }) {
  /** @param {Views.Bar} bar */
  const line = ({ label, share, text, tone, picture: face }) =>
    html(
      "li",
      { "data-tone": tone },
      html("span", { class: "label" }, picture(face), label),
      html("span", { class: "track" }, html("span", { style: { width: `${100 * share}%` } })),
      html("b", {}, text),
    );
  return html(
    "figure",
    { class: "bars panel" },
    title && html("figcaption", {}, title),
    html("ul", {}, bars.map(line)),
  );
}

/** @param {Views.Slider} slider */
function slider({ action, label, step, steps, ends }) {
  const range = {
    type: "range",
    min: 0,
    max: steps,
    value: step,
    "aria-label": label || ends.join(" – "),
  };
  return html(
    "label",
    { class: "slider panel" },
    html("b", {}, label),
    html("input", { ...range, "data-slides": action }),
    html(
      "span",
      { class: "ends" },
      ends.map((end) => html("span", {}, end)),
    ),
  );
}

/** @param {Views.Note} note */
function note({ heading, text, picture: face, code }) {
  return html(
    "div",
    { class: "note panel" },
    picture(face),
    heading && html("h2", {}, heading),
    text.length > 0 && html("p", {}, prose(text)),
    code && html("pre", {}, code),
  );
}
