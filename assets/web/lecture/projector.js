// The page on the wall. It draws the server's slide, and a clicker's keys step the lecture.

/** @import { ProjectorPage, Slide } from "./lecture.d.ts" */
import { prose } from "../blocks.js";
import { chart } from "../chart.js";
import { byId, html, patch } from "../dom.js";
import { picture } from "../pictures.js";
import { order, watch } from "./lecturer.js";
import { loadWords, words } from "./page.js";

/** @type {Record<string, string>} */
const KEYS = {
  ArrowRight: "next",
  PageDown: "next",
  ArrowLeft: "back",
  PageUp: "back",
  f: "full",
  F: "full",
};
/** @type {ProjectorPage | null} */
let shown = null;

/** @param {ProjectorPage} page */
function show(page) {
  shown = page;
  const { steps, step, slide } = page;
  const layout = slide.chart ? act : slide.columns.length ? leaderboard : lobby;
  const heading = html(
    "header",
    {},
    html("p", { class: "step" }, steps[step]),
    html("h1", {}, slide.headline),
    html("p", { class: "lead" }, prose(slide.text)),
  );
  patch(
    byId("main"),
    html("div", { class: `slide ${layout.name}`, "data-key": step }, heading, layout(page)),
    html(
      "nav",
      {},
      html(
        "button",
        { class: "chip", "data-does": "back", disabled: !step || page.ended },
        `← ${words.back}`,
      ),
      html("button", { class: "chip", "data-does": "full" }, words.full_screen),
      html(
        "button",
        { class: "chip", "data-does": "next", disabled: step === steps.length - 1 },
        `${words.next} →`,
      ),
    ),
  );
}

/** @param {ProjectorPage} page */
function lobby(page) {
  const { names } = page.slide;
  const cast = ["mind_reader.calm", "adversary.glad", "hedge.calm"].map((name) => picture(name));
  return [
    invitation(page),
    html("div", { class: "cast" }, figures(page.slide), cast),
    html(
      "ul",
      { class: "names", "data-crowd": names.length > 20 },
      names.map((name) => html("li", { dir: "auto" }, name)),
    ),
  ];
}

/** @param {ProjectorPage} page */
function act(page) {
  const { chart: lines, actor } = page.slide;
  if (!lines) return [];
  const drawn = chart(lines);
  // The more lines there are, the fainter each is, so that colour shows where most students are.
  drawn.style.setProperty("--faint", String(Math.min(0.9, 3 / Math.sqrt(lines.lines.length))));
  return [
    html("div", { class: "opponent" }, picture(actor?.picture ?? "", actor?.name)),
    invitation(page),
    drawn,
    html("div", { class: "side" }, figures(page.slide), table(page.slide)),
  ];
}

/** @param {ProjectorPage} page */
function leaderboard({ slide }) {
  return [
    html("div", { class: "opponent" }, picture("adversary.glad")),
    table(slide),
    html("div", { class: "side" }, figures(slide)),
  ];
}

/** @param {ProjectorPage} page */
function invitation({ qr, address, code, door_open }) {
  if (!door_open) return html("div", { class: "invitation closed" }, words.closed);
  return html(
    "div",
    { class: "invitation" },
    html("img", { src: qr, alt: words.qr }),
    html(
      "p",
      { class: "address" },
      html("span", {}, words.scan),
      html("b", {}, address.replace(/^https?:\/\//, "")),
    ),
    html("p", { class: "code" }, html("span", {}, words.code), html("b", {}, code)),
  );
}

/** @param {Slide} slide */
function figures({ figures }) {
  return figures.map(({ value, caption }) =>
    html("p", { class: "figure" }, html("b", {}, value), html("span", {}, caption)),
  );
}

/** @param {Slide} slide */
function table({ columns, rows }) {
  /** @param {string} text */
  const unseen = (text) => html("th", {}, html("span", { class: "unseen" }, text));
  /** @param {Slide["rows"][number]} row */
  const line = ({ rank, name, scores, tone }) =>
    html(
      "tr",
      { "data-tone": tone, "data-rank": rank },
      html("td", { class: "rank" }, html("span", {}, rank)),
      html("th", { scope: "row" }, html("bdi", {}, name)),
      scores.map((score) => html("td", {}, score)),
    );
  const titles = columns.map((column) => html("th", {}, column));
  return html(
    "div",
    { class: "board panel" },
    html(
      "table",
      {},
      html("thead", {}, html("tr", {}, unseen(words.rank), unseen(words.nickname), titles)),
      html("tbody", {}, rows.map(line)),
    ),
  );
}

/**
 * Carry out a command. Steps count from the one shown, so a double click is one.
 * @param {string | null | undefined} command
 */
function obey(command) {
  if (!command || !shown) return;
  if (command === "full") {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
    return;
  }
  const step = shown.step + (command === "next" ? 1 : -1);
  if (step in shown.steps) order({ step });
}

document.addEventListener("keydown", ({ key, repeat, ctrlKey, altKey, metaKey }) => {
  if (!(repeat || ctrlKey || altKey || metaKey)) obey(KEYS[key]);
});
document.addEventListener("click", ({ target }) => {
  if (target instanceof Element) obey(target.closest("[data-does]")?.getAttribute("data-does"));
});
await loadWords();
watch("api/projector", show);
