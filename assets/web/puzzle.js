// Draws the blocks of the puzzles. `arena/play/views.py` says what each of them shows.

/** @import * as Views from "./views.d.ts" */
import { html, svg } from "./dom.js";
import { eventNames, keyCap } from "./keys.js";
import { picture } from "./pictures.js";

/** A hand with more cards than this has no room to explain each card's gain. */
const FEW_CARDS = 4;
/** The most cards that lie side by side on a wide screen. */
const WIDEST_ROW = 8;
/** The share of a meter's width that one character of a mark's label needs. */
const DIGIT_WIDTH = 0.042;

/**
 * Draw a tape: a button for each round, and the rows' names and totals beside or over them.
 * @param {Views.Tape} tape
 */
export function tape({ columns, rows }) {
  /** @type {(column: Views.Column, round: number) => HTMLElement} */
  const column = ({ label, action, cursor, locked, flagged, hint }, round) => {
    const cells = rows.map((row) => row.cells[round]);
    const spoken = rows.flatMap((row, i) =>
      cells[i].hint ? `${row.label}: ${cells[i].hint}` : [],
    );
    return html(
      "button",
      {
        type: "button",
        class: "column",
        style: { "--round": round },
        disabled: !action,
        "data-action": action || null,
        "data-cursor": cursor,
        "data-locked": locked,
        "data-flagged": flagged,
        "aria-description": [hint, ...spoken].join("\n"),
      },
      html(
        "b",
        {},
        (flagged && picture("flag", label)) || (locked && picture("lock", label)) || label,
      ),
      cells.map(tapeCell),
    );
  };
  /** @type {(row: Views.Row, index: number) => HTMLElement[]} */
  const margins = ({ label, picture: face, total, tone, hint }, index) => {
    const place = { style: { "--row": index }, "data-tone": tone };
    return [
      html("span", { ...place, class: "label", "data-hint": hint || null }, picture(face), label),
      html("b", { ...place, class: "total" }, total),
    ];
  };
  return html(
    "div",
    {
      class: "tape panel",
      style: { "--columns": columns.length, "--rows": rows.length },
      "data-long": columns.length > 6,
    },
    html("div", {}, columns.map(column), rows.map(margins)),
  );
}

/** @type {(cell: Views.Cell, row: number) => HTMLElement} */
function tapeCell({ text, picture: face, tone, heat, faded, hint }, row) {
  // A narrow tape hides the zero of "+0.37".
  const [, sign, digits] = /^([+−])0(\.\d+)$/.exec(text) ?? [];
  const written = sign ? [sign, html("span", { class: "zero" }, "0"), digits] : text;
  return html(
    "span",
    {
      class: "cell",
      style: { "--heat": heat, "--row": row },
      "data-tone": tone,
      "data-faded": faded,
      "data-hint": hint || null,
    },
    picture(face, text ? "" : hint),
    text && html("span", {}, written),
  );
}

/**
 * Draw the cards that can be played, each with what it would do.
 * @param {Views.Hand} hand
 */
export function hand({ moves }) {
  const few = moves.length <= FEW_CARDS;
  /** @param {Views.Move} move */
  const card = ({ choice, gain, tone, details, pips, supply }) =>
    html(
      "button",
      {
        ...pressable(choice),
        class: "move",
        "data-chosen": choice.chosen,
        "data-hint": (!few && choice.hint) || null,
      },
      html(
        "span",
        { class: "front" },
        pips.length > 0 ? pips.map(pip) : [picture(choice.picture), choice.label],
      ),
      pips.length > 0 && html("span", { class: "unseen" }, choice.label),
      html("b", { "data-tone": tone }, gain),
      few && html("small", { class: "details" }, details.join("\n")),
      supply && html("small", { class: "supply" }, supply),
      choice.keys.length > 0 && html("kbd", {}, keyCap(choice.keys[0])),
    );
  const inOneRow = Math.ceil(moves.length / Math.ceil(moves.length / WIDEST_ROW));
  const props = { class: "hand", "data-few": few, style: { "--in-one-row": inOneRow } };
  return html("div", props, moves.map(card));
}

/** @type {(charged: boolean, expert: number) => HTMLElement} */
function pip(charged, expert) {
  const letter = String.fromCharCode("A".charCodeAt(0) + expert);
  return html("span", { class: "pip", "data-charged": charged, "aria-hidden": "true" }, letter);
}

/**
 * Draw the bars of a race. The shorter of the two that count is extended by the gap.
 * @param {Views.Race} race
 */
export function race({ bars, gap, between }) {
  const [behind, ahead] = between.map((index) => bars[index]).sort((a, b) => a.share - b.share);
  /** @param {Views.Bar} bar */
  const lane = (bar) =>
    html(
      "li",
      { "data-tone": bar.tone },
      html("span", { class: "label" }, bar.label),
      html(
        "span",
        { class: "track" },
        html("span", { style: { width: percent(bar.share) } }),
        html("i", { style: { width: percent(bar === behind ? ahead.share - bar.share : 0) } }),
      ),
      html("b", {}, bar.text),
    );
  return html(
    "figure",
    { class: "race bars panel" },
    html("ul", {}, bars.map(lane)),
    gap && html("figcaption", {}, html("i"), gap),
  );
}

/**
 * Draw the score on a track, with a line from each mark's place to its label.
 * @param {Views.Meter} meter
 */
export function meter({ label, text, share, marks }) {
  const ordered = marks.toSorted((a, b) => a.share - b.share);
  const longest = Math.max(3, ...marks.map((mark) => mark.text.length));
  const places = spread(
    ordered.map((mark) => mark.share),
    Math.min(longest * DIGIT_WIDTH, 1 / (marks.length - 1)),
  );
  const stars = marks.filter((mark) => mark.picture === "star").length;
  /** @type {(mark: Views.Mark, index: number) => HTMLElement} */
  const flag = (mark, index) =>
    html(
      "span",
      { class: "flag", style: { left: percent(places[index]) }, "data-hint": mark.hint },
      picture(mark.picture, mark.hint),
      html("span", { "aria-hidden": "true" }, mark.text),
    );
  const lines = ordered.map((mark, i) => `M${mark.share} 0V0.62L${places[i]} 1`);
  return html(
    "figure",
    { class: "meter panel", "data-stars": stars },
    html("figcaption", {}, html("span", {}, label), html("b", {}, text)),
    html(
      "div",
      {},
      html("div", { class: "track" }, html("span", { style: { width: percent(share) } })),
      svg(
        "svg",
        { viewBox: "0 0 1 1", preserveAspectRatio: "none", "aria-hidden": "true" },
        svg("path", { d: lines.join("") }),
      ),
      ordered.map(flag),
    ),
  );
}

/**
 * Move rising places, from 0 to 1, until they are at least `room` apart.
 * @param {number[]} shares
 * @param {number} room
 */
function spread(shares, room) {
  const places = [...shares];
  let limit = 1;
  for (let i = places.length - 1; i >= 0; i--) {
    places[i] = Math.max(Math.min(places[i], limit), i * room);
    limit = places[i] - room;
  }
  return places;
}

/**
 * Draw a plane. A spot may be pressed, but the keyboard reaches the same move in the hand.
 * @param {Views.Plane} plane
 */
export function plane({ spots, hint, circle, shaded }) {
  /** @param {Views.Spot} spot */
  const mark = ({ x, y, tone, label, picture: face, faded, action, hint }) =>
    html(
      "span",
      {
        class: face ? "spot pictured" : "spot",
        style: { left: percent((1 + x) / 2), top: percent((1 - y) / 2) },
        "data-key": face,
        "data-tone": tone,
        "data-faded": faded,
        "data-action": action || null,
        "data-hint": hint || null,
      },
      picture(face),
      label,
    );
  return html(
    "div",
    { class: "plane", role: "img", "aria-label": hint },
    svg(
      "svg",
      { viewBox: "-1 -1 2 2" },
      svg(
        "g",
        { transform: "scale(1 -1)" },
        svg("polygon", { points: shaded.join(" ") }),
        svg("circle", { r: circle }),
        svg("path", { class: "axes", d: "M-1 0H1M0-1V1" }),
        spots.map(arrow),
      ),
    ),
    spots.filter((spot) => !spot.tail).map(mark),
  );
}

/** @param {Views.Spot} spot */
function arrow({ x, y, tail, tone, faded }) {
  if (!tail) return null;
  const back = Math.atan2(tail[1] - y, tail[0] - x);
  /** @param {number} turn */
  const barb = (turn) =>
    `M${x} ${y}l${0.09 * Math.cos(back + turn)} ${0.09 * Math.sin(back + turn)}`;
  const d = `M${tail}L${x} ${y}${barb(0.5)}${barb(-0.5)}`;
  return svg("path", { class: "arrow", d, "data-tone": tone, "data-faded": faded });
}

/**
 * Draw the map: the puzzles without end, the three trails, and the finale.
 * @param {Views.Map} map
 */
export function map({ trails, finale, extras }) {
  /** @type {(look: string, trail: Views.Trail) => HTMLElement} */
  const trail = (look, { title, stops }) =>
    html(
      "section",
      { class: look, "aria-label": title },
      html("h3", {}, title),
      html("div", {}, stops.map(stop)),
    );
  return html(
    "div",
    { class: "map" },
    trail("extras", extras),
    trails.map((one) => trail("trail", one)),
    html("div", { class: "finale" }, stop(finale)),
  );
}

/** @param {Views.Stop} stop */
function stop({ choice, stars }) {
  const won = [1, 2, 3].map((star) => picture(star <= stars ? "star" : "no_star"));
  return html(
    "button",
    {
      ...pressable(choice),
      class: "stop",
      "data-next": choice.primary,
      "data-hint": choice.enabled ? null : choice.hint,
    },
    html("span", { class: "medal" }, picture(choice.picture)),
    html("span", { class: "title" }, choice.label),
    html("span", { class: "stars" }, choice.enabled ? won : picture("lock")),
  );
}

/**
 * Return the attributes of a button that carries out a choice.
 * @param {Views.Choice} choice
 */
function pressable({ action, enabled, hint, keys }) {
  return {
    type: "button",
    disabled: !enabled,
    "data-action": action,
    "aria-description": hint || null,
    "aria-keyshortcuts": eventNames(keys).join(" ") || null,
  };
}

/** @param {number} share */
function percent(share) {
  return `${100 * share}%`;
}
