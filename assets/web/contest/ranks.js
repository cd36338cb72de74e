// Ranks over time, with first place at the top. It has the look of chart.js, whose axis rises.

/** @import { Board, Place } from "./contest.d.ts" */
import { html, svg } from "../dom.js";
import { moment } from "./parts.js";

const TONES = ["learner", "adversary", "bound", "par", "ink"];
const MOST_LINES = 12;
/** The share of the plot's height, in percent, that one name needs. */
const NAME_HEIGHT = 7;

/**
 * The leaders' lines, of which the first few bear names, and that of whoever is followed.
 * @param {Board} board
 * @param {string} followed
 */
export function ranksChart({ rows, times }, followed) {
  const ranked = rows.filter((row) => !row.reference && row.rank !== null);
  if (times.length < 2 || !ranked.length) return null;
  const drawn = ranked.filter((row, n) => n < MOST_LINES || row.name === followed);
  const named = drawn.filter((row, n) => n < TONES.length || row.name === followed);
  const lowest = Math.max(2, ...drawn.flatMap((row) => row.ranks.map((rank) => rank ?? 0)));
  // The scale is logarithmic, so that a climb from 150th leaves the first places apart.
  /** @param {number} rank */
  const down = (rank) => 3 + (94 * Math.log(rank)) / Math.log(lowest);
  /** @param {number} step */
  const across = (step) => (100 * step) / (times.length - 1);
  /** @param {Place} row */
  const toneOf = (row) => (row.name === followed ? "gold" : (TONES[named.indexOf(row)] ?? "muted"));
  /** @param {Place} row */
  const line = (row) =>
    svg("polyline", {
      class: named.includes(row) ? "solid" : "faint",
      "data-tone": toneOf(row),
      points: row.ranks.flatMap((rank, n) => (rank ? `${across(n)},${down(rank)}` : [])).join(" "),
    });
  let floor = -Infinity;
  const ends = named.map((row) => {
    const top = down(row.rank ?? 1);
    floor = Math.max(top, floor + NAME_HEIGHT);
    return { row, top, label: floor };
  });
  const overhang = Math.max(0, floor - 100);
  const levels = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000].filter((rank) => rank <= lowest);
  const summary = named.map((row) => `${row.name} is ranked ${row.rank}`).join(". ");
  const plot = html(
    "div",
    { class: "plot", role: "img", "aria-label": `Ranks over time. ${summary}` },
    html(
      "div",
      {},
      levels.map((rank) =>
        html("span", { class: "level", style: { top: `${down(rank)}%` } }, rank),
      ),
      html("span", { class: "mark first" }, moment(times[0])),
      html("span", { class: "mark last" }, moment(times[times.length - 1])),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none" },
      drawn.toReversed().map(line),
    ),
    ends.map(({ row, top, label }) => {
      const tone = { "data-tone": toneOf(row) };
      const place = { left: "100%", top: `${Math.max(0, label - overhang)}%` };
      return [
        html("span", { ...tone, class: "dot", style: { left: "100%", top: `${top}%` } }),
        html("span", { ...tone, class: "name", style: place }, row.name),
      ];
    }),
  );
  const widths = { "--names": Math.max(...named.map((row) => row.name.length)), "--gutter": 3 };
  return html(
    "figure",
    { class: "chart ranks panel", style: widths },
    html("figcaption", {}, "Ranks over time"),
    plot,
    html("p", { class: "axis" }, "Each step is a change of ranks. Press a name to follow it."),
  );
}
