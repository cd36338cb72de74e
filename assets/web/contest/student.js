// A student's own page: where they stand, their uploads, and what became of the one that is chosen.

/** @import { StudentPage, Upload, Verdict } from "./contest.d.ts" */
import { byId, html, patch } from "../dom.js";
import { ask, follow, tokenOfLink } from "../server/server.js";
import { attempt, badge, chip, counted, download, drawHeader, moment } from "./parts.js";
import { onPress, points, score, showTrouble, table, withCode } from "./parts.js";
import { Replay } from "./replay.js";
import { drawForm, setUpForm } from "./upload.js";

const token = tokenOfLink();
const replay = new Replay(byId("replay"));
/** @type {StudentPage | undefined} */
let page;
/** The upload that was pressed in the history. With 0, the latest is shown. */
let chosen = 0;
/** The upload whose feedback and replay are on the page, or on their way. */
let fetched = 0;

function draw() {
  if (!page) return;
  const upload = page.uploads.find((each) => each.id === chosen) ?? page.uploads.at(0);
  byId("main").hidden = false;
  drawHeader(page, page.name);
  drawForm(page);
  patch(byId("places"), places(page));
  patch(byId("history"), history(page, upload));
  patch(byId("final"), page.final && final(page.final));
  patch(byId("detail"), upload ? detail(upload) : html("p", {}, "You have handed in nothing yet."));
  fetchReport(upload);
}

/** @param {StudentPage} page */
function places({ name, shown_as, places, class_forfeits }) {
  const rows = places.map(({ title, figure, row }) => ({
    cells: [
      [title, html("small", {}, figure, row.against && `, forced by ${row.against}`)],
      row.status === "ok" ? score(row.value) : badge(row.status),
      html("b", {}, row.rank ?? "–"),
    ],
  }));
  return [
    html("h2", {}, "Where you stand"),
    shown_as !== name && html("p", {}, "On the leaderboard you are ", html("b", {}, shown_as), "."),
    rows.length > 0 && table(["board", ">score", ">rank"], rows),
    class_forfeits.map(({ side, error }) =>
      html(
        "p",
        { class: "error" },
        withCode(`Against a classmate, your ${side} forfeited: ${error}`),
      ),
    ),
  ];
}

/**
 * @param {StudentPage} page
 * @param {Upload | undefined} shown
 */
function history({ uploads, standing, counted }, shown) {
  if (!uploads.length) return null;
  const rows = uploads.map((upload) => {
    const sides = Object.entries(standing).filter(([, id]) => id === upload.id);
    const uses = [...sides.map(([side]) => `your ${side}`), upload.id === counted && "graded"];
    const note = [moment(upload.time), ...uses].filter(Boolean).join(" · ");
    return {
      props: { "data-chosen": upload === shown, "data-key": upload.id },
      cells: [
        [chip(upload.file, "choose", upload.id, { class: "plain" }), html("small", {}, note)],
        badge(upload.status),
        points(upload),
      ],
    };
  });
  return [html("h2", {}, "Your uploads"), table(["file", "status", ">points"], rows)];
}

/** @param {Upload} upload */
function detail(upload) {
  const { id, file, status, ahead = 0, matches = [], sides } = upload;
  const top = html(
    "div",
    { class: "actions" },
    html("h2", {}, `Upload ${id}: ${file}`),
    badge(status),
    chip("Download", "download", id),
  );
  if (status === "waiting") {
    const place = ahead ? `${counted(ahead, "upload")} will start before it.` : "It is next.";
    const held = "The server could not play it yet, and will try again. That costs you nothing.";
    return [top, html("p", { role: "status" }, upload.held ? held : place)];
  }
  if (status !== "running") {
    const kept = status !== "ok" && !sides?.length && page?.counted !== id;
    return [top, marks(upload), kept && html("p", {}, "Your earlier work still stands.")];
  }
  const done = matches.filter((match) => !["waiting", "running"].includes(match.status));
  const rows = matches.map(({ opponent, rounds, status, value }) => ({
    cells: [opponent, rounds.toLocaleString("en"), status === "ok" ? score(value) : badge(status)],
  }));
  return [
    top,
    html("progress", { max: matches.length || 1, value: done.length, "aria-label": "Matches" }),
    rows.length > 0 && table(["against", ">rounds", `>${matches[0].figure}`], rows),
  ];
}

/** @param {Verdict} verdict */
function marks(verdict) {
  const rows = (verdict.marks ?? []).map((mark) => ({
    cells: [
      [mark.name, html("small", {}, withCode(mark.reason))],
      html("b", { "data-tone": mark.met ? "bound" : "adversary" }, points(mark)),
    ],
  }));
  return [
    verdict.points !== null && html("p", { class: "total" }, points(verdict), " points"),
    verdict.error && html("p", { class: "error" }, withCode(verdict.error)),
    rows.length > 0 && table(["for", ">points"], rows),
  ];
}

/** @param {Verdict} verdict */
function final(verdict) {
  return [
    html("h2", {}, "Your grade"),
    html("p", { class: "muted" }, "From the final run, which had a fresh seed."),
    marks(verdict),
    html("details", {}, html("summary", {}, "Its feedback"), text(verdict.feedback ?? "")),
  ];
}

/**
 * Prose wraps on a phone. What the grader has indented is a table or code, and scrolls instead.
 * @param {string} feedback
 */
function text(feedback) {
  /** @type {string[]} */
  const runs = [];
  for (const line of feedback.split("\n")) {
    const indented = !/^\S/.test(line);
    if (indented && runs.at(-1)?.startsWith(" ")) runs[runs.length - 1] += `\n${line}`;
    else if (line) runs.push(line);
  }
  return runs.map((run) =>
    run.startsWith(" ")
      ? html("pre", { tabindex: 0 }, run.replace(/^ {2}/gm, "").trimEnd())
      : html("p", {}, withCode(run)),
  );
}

/** @param {Upload | undefined} upload */
async function fetchReport(upload) {
  const wanted = upload?.marks ? upload.id : 0;
  if (wanted === fetched) return;
  fetched = wanted;
  patch(byId("feedback"));
  replay.show(null);
  if (!wanted) return;
  await attempt(
    async () => {
      const [{ feedback }, game] = await Promise.all([
        ask(`api/submissions/${wanted}`, { token }),
        upload?.has_replay ? ask(`api/submissions/${wanted}/replay`, { token }) : null,
      ]);
      if (wanted !== fetched) return;
      patch(byId("feedback"), feedback && [html("h2", {}, "Feedback"), text(feedback)]);
      replay.show(game);
    },
    () => (fetched = 0), // The next state of the page tries again.
  );
}

/** @param {number} id */
function choose(id) {
  chosen = id;
  draw();
  byId("detail").focus();
}

onPress({
  choose: (id) => choose(Number(id)),
  download(id) {
    const name = page?.uploads.find((each) => each.id === Number(id))?.file ?? "";
    return attempt(() => download(`api/submissions/${id}/file`, token, name), alert);
  },
});
setUpForm(token, () => choose(0));
follow("api/student", {
  token,
  show(state) {
    page = state;
    draw();
  },
  trouble: showTrouble,
  pause: 300,
});
