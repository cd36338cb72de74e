// The code that the contest's three pages share.

/** @import { Child } from "../dom.js" */
/** @import { About, Verdict } from "./contest.d.ts" */
import { byId, html, patch } from "../dom.js";
import { Refusal, send } from "../server/server.js";
import { picture } from "../pictures.js";

const WHOLE = new Intl.NumberFormat("en", { maximumFractionDigits: 2 });
const SCORE = new Intl.NumberFormat("en", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: "negative",
});
/** @type {Intl.DateTimeFormatOptions} */
const DAY_AND_TIME = { day: "numeric", month: "short", hour: "2-digit", minute: "2-digit" };
const MOMENT = new Intl.DateTimeFormat("en-GB", DAY_AND_TIME);
const ZONED = new Intl.DateTimeFormat("en-GB", {
  ...DAY_AND_TIME,
  year: "numeric",
  timeZoneName: "short",
});
/** @type {Record<string, [string, string]>} Each status in words, and its tone. */
const STATUSES = {
  waiting: ["waiting", "muted"],
  running: ["playing", "learner"],
  unchanged: ["unchanged", "adversary"],
  ok: ["played", "bound"],
  "load-error": ["did not load", "adversary"],
  crashed: ["crashed", "adversary"],
  "illegal-move": ["illegal move", "adversary"],
  timeout: ["out of time", "adversary"],
  memory: ["out of memory", "adversary"],
};

/**
 * Format a score.
 * @param {number | null | undefined} value
 */
export function score(value) {
  if (value === null || value === undefined) return "–";
  return Math.abs(value) < 1e9 ? SCORE.format(value) : value.toExponential(2);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function counted(number, noun, plural = `${noun}s`) {
  return `${WHOLE.format(number)} ${number === 1 ? noun : plural}`;
}

/**
 * Format a verdict's points.
 * @param {Pick<Verdict, "points" | "out_of">} verdict
 */
export function points({ points, out_of }) {
  return points === null ? "–" : `${WHOLE.format(points)}/${WHOLE.format(out_of ?? 0)}`;
}

/**
 * Format a time that is given in seconds since 1970.
 * @param {number} seconds
 */
export function moment(seconds) {
  return MOMENT.format(1000 * seconds);
}

/**
 * The grader's messages put code between backticks, which a page shows in the type of code.
 * @param {string | null | undefined} text
 */
export function withCode(text) {
  return (text ?? "").split(/`([^`\n]+)`/).map((run, n) => (n % 2 ? html("code", {}, run) : run));
}

/**
 * Draw an upload's status in words and in colour.
 * @param {string} status
 */
export function badge(status) {
  const [words, tone] = STATUSES[status] ?? [status, "muted"];
  return html("span", { class: "badge", "data-tone": tone, "data-status": status }, words);
}

/**
 * @param {string[]} titles One that starts with > stands over numbers, and one that starts with ?
 *   is left out on a phone.
 * @param {{cells: Child[], props?: import("../dom.js").Props}[]} rows
 */
export function table(titles, rows) {
  const looks = titles.map((title) => ({ ">": "number", "?": "wide" })[title[0]] ?? null);
  const head = titles.map((title, n) =>
    html(/\w/.test(title) ? "th" : "td", { class: looks[n] }, title.replace(/^[>?]/, "")),
  );
  const body = rows.map(({ cells, props }) =>
    html(
      "tr",
      props,
      cells.map((cell, n) => html("td", { class: looks[n] }, cell)),
    ),
  );
  return html(
    "table",
    { class: "list" },
    html("thead", {}, html("tr", {}, head)),
    html("tbody", {}, body),
  );
}

/**
 * @param {About} about
 * @param {string} heading
 * @param {Child} aside
 */
export function drawHeader({ title, game, deadline, phase }, heading, aside = leaderboardLink()) {
  const due = deadline === null ? "" : ZONED.format(1000 * deadline);
  const state = {
    open: due ? `Open until ${due}` : "Open",
    closed: `Closed on ${due}. The final run is under way`,
    final: `Closed on ${due}. The results are final`,
  }[phase];
  document.title = `${heading} – ${title}`;
  patch(
    byId("header"),
    picture("hedge.glad"),
    html("h1", {}, heading),
    aside,
    html("p", { class: "muted" }, `${title} · the ${game} game · ${state}`),
  );
}

/**
 * Show why the server cannot be followed, or with null hide that.
 * @param {Refusal | null} refusal
 */
export function showTrouble(refusal) {
  const lasting = refusal && [401, 403].includes(refusal.status);
  byId("trouble").hidden = !refusal;
  byId("trouble").textContent = refusal && refusal.message + (lasting ? "" : " Trying again…");
  if (lasting) byId("main").hidden = true;
}

/**
 * Call `act` with the `data-do` and the `data-of` of whatever is pressed.
 * @param {Record<string, (of: string) => unknown>} actions
 */
export function onPress(actions) {
  document.addEventListener("click", ({ target }) => {
    const pressed = target instanceof Element ? target.closest("[data-do]") : null;
    if (pressed instanceof HTMLElement) {
      actions[pressed.dataset.do ?? ""]?.(pressed.dataset.of ?? "");
    }
  });
}

/**
 * @param {Child} label
 * @param {string} action
 * @param {string | number} of
 * @param {import("../dom.js").Props} props
 */
export function chip(label, action, of = "", props = {}) {
  const own = { type: "button", class: "chip", "data-do": action, "data-of": of };
  return html("button", { ...own, ...props }, label);
}

/**
 * Download a file with a request of its own, since a plain link cannot carry the token.
 * @param {string} path
 * @param {string} token
 * @param {string} name
 */
export async function download(path, token, name) {
  const href = URL.createObjectURL(await (await send(path, { token })).blob());
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/**
 * Do a task, and pass the server's sentence to `say` if it refuses.
 * @param {() => Promise<unknown>} task
 * @param {(sentence: string) => void} say
 */
export async function attempt(task, say) {
  try {
    await task();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    say(error.message);
  }
}

function leaderboardLink() {
  return html("a", { class: "button chip", href: "./", target: "_blank" }, "Leaderboard");
}
