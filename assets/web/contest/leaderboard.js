// The public leaderboard. The part of the address after the # names the board that is shown.

/** @import { Board, Leaderboard, Place } from "./contest.d.ts" */
import { byId, html, patch } from "../dom.js";
import { follow } from "../server/server.js";
import { badge, chip, drawHeader, onPress, score, showTrouble, table } from "./parts.js";
import { ranksChart } from "./ranks.js";

const REGRET =
  "Regret is how much more a learner lost than the best fixed strategy, chosen in hindsight.";

/** @type {Leaderboard | undefined} */
let page;
let followed = "";

function draw() {
  if (!page) return;
  drawHeader(page, "Leaderboard", null);
  const board = page.boards.find((each) => `#${slug(each)}` === location.hash) ?? page.boards[0];
  if (!board) return patch(byId("main"), html("p", {}, "This contest's rubric ranks nobody."));
  const tabs = page.boards.map((each) =>
    chip(each.title, "show", slug(each), { "aria-current": each === board && "true" }),
  );
  patch(
    byId("main"),
    html("nav", { class: "actions", "aria-label": "Boards" }, tabs),
    html("section", { class: "panel", "data-key": board.key }, standings(board)),
    html(
      "div",
      { class: "column" },
      html(
        "figure",
        { class: "qr panel" },
        html("img", { src: "qr.svg", alt: "The QR code of this page" }),
        html("figcaption", {}, "Follow on your phone. To submit, open your private link."),
      ),
      ranksChart(board, followed),
    ),
  );
}

/** @param {Board} board */
function standings({ title, role, terms, figure, rows }) {
  const against = role === "learner";
  /** @param {Place} row */
  const line = (row) => ({
    props: { "data-chosen": !row.reference && row.name === followed, "data-faded": row.reference },
    cells: [
      row.rank ?? "–",
      row.reference
        ? `${row.name.replace(/ \(reference\)$/, "")} (reference)`
        : chip(row.name, "follow", row.name, { class: "plain" }),
      row.status === "ok" ? score(row.value) : badge(row.status),
      ...(against ? [row.against] : []),
    ],
  });
  const hint = against
    ? "Lower is better. A learner's worst is the most that any of its opponents here forced. " +
      "Learners that chance cannot tell apart share a rank."
    : "Higher is better.";
  return [
    html("h2", {}, title),
    html("p", { class: "muted" }, `${terms}. ${hint}`),
    figure.includes("regret") && html("p", { class: "muted" }, REGRET),
    table([">rank", role, `>${figure}`, ...(against ? ["?forced by"] : [])], rows.map(line)),
    rows.every((row) => row.reference) && html("p", {}, `No student's ${role} has played yet.`),
  ];
}

/** @param {Board} board */
function slug(board) {
  return board.key.replaceAll(" ", "-");
}

onPress({
  show: (key) => (location.hash = key),
  follow(name) {
    followed = followed === name ? "" : name;
    draw();
  },
});
addEventListener("hashchange", draw);
follow("api/leaderboard", {
  show(state) {
    page = state;
    draw();
  },
  trouble: showTrouble,
  pause: 2000,
});
