// Draws a chart of ranks over time, with first place at the top.

/** @import { Tone } from "../views.d.ts" */
/** @import { Board, Place } from "./contest.d.ts" */
import { chart } from "../chart.js";
import { moment } from "./parts.js";

/** @type {Tone[]} */
const TONES = ["learner", "adversary", "bound", "par", "ink"];
const MOST_LINES = 12;
const LEVELS = [1, 2, 3, 5, 10, 20, 50, 100, 200, 500, 1000];

/**
 * Draw a line for each leader and for the student who is followed. The first few have names.
 * @param {Board} board
 * @param {string} followed
 */
export function ranksChart({ rows, times }, followed) {
  const ranked = rows.filter((row) => !row.reference && row.rank !== null);
  if (times.length < 2 || !ranked.length) return null;
  const drawn = ranked.filter((row, n) => n < MOST_LINES || row.name === followed);
  const lowest = Math.max(2, ...drawn.flatMap((row) => row.ranks.map((rank) => rank ?? 0)));
  /** @type {(row: Place, place: number) => import("../views.d.ts").Line} */
  const line = ({ name, ranks }, place) => {
    const tone = name === followed ? "gold" : TONES.at(place);
    return {
      label: tone ? name : "",
      tone: tone ?? "muted",
      xs: ranks.flatMap((rank, step) => (rank ? step : [])),
      ys: ranks.flatMap((rank) => (rank ? height(rank) : [])),
      dashed: false,
    };
  };
  const figure = chart(
    {
      title: "Ranks over time",
      lines: drawn.map(line).reverse(),
      right: times.length - 1,
      top: -0.03 * height(lowest),
      bottom: 1.06 * height(lowest),
      x_label: "Each step is a change of ranks. Press a name to follow it.",
    },
    {
      labelHeight: 7,
      x: { ticks: [0, times.length - 1], label: (step) => moment(times[step]) },
      y: {
        ticks: LEVELS.filter((rank) => rank <= lowest).map(height),
        label: (y) => String(Math.round(Math.exp(-y))),
      },
    },
  );
  figure.classList.add("ranks");
  return figure;
}

/**
 * The scale is logarithmic, so that a climb from 150th leaves the first places apart.
 * @param {number} rank
 */
function height(rank) {
  return -Math.log(rank);
}
