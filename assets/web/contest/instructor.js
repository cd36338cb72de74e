// The instructor's page: the queue, the forfeits, the students, their links and the deadline.

/** @import { Child } from "../dom.js" */
/** @import { InstructorPage } from "./contest.d.ts" */
import { byId, html, patch } from "../dom.js";
import { ask, follow, tokenOfLink } from "../server/server.js";
import { attempt, badge, chip, counted, download, drawHeader, moment } from "./parts.js";
import { onPress, points, showTrouble, table, withCode } from "./parts.js";

const STUDENTS = "api/instructor/students";
const token = tokenOfLink();
const dialog = /** @type {HTMLDialogElement} */ (byId("dialog"));
const nameField = /** @type {HTMLInputElement} */ (byId("name"));
const whenField = /** @type {HTMLInputElement} */ (byId("when"));
/** @type {InstructorPage["students"]} */
let enrolled = [];
let isBusy = false;

/** @param {InstructorPage} page */
function draw(page) {
  enrolled = page.students;
  byId("main").hidden = false;
  byId("close").hidden = page.phase !== "open";
  drawHeader(page, "Instructor");
  for (const [id, part] of Object.entries({
    troubles,
    queue,
    forfeits,
    missing,
    final,
    students,
    removed,
  })) {
    patch(byId(id), part(page));
  }
}

/** @param {InstructorPage} page */
function troubles({ troubles, shortage }) {
  const disk = shortage && html("p", { class: "error" }, shortage);
  if (!troubles.length) return disk;
  return [
    disk,
    html("h2", {}, "Something keeps work waiting"),
    troubles.map((cause) => html("p", { class: "error" }, cause)),
    html("p", { class: "muted" }, "It is tried again by itself, and costs no student anything."),
  ];
}

/** @param {InstructorPage} page */
function queue({ queued, queue, meetings_left }) {
  const rows = queue.map(({ id, name, file, time, status, held }) => ({
    cells: [
      [name, html("small", {}, `${file} · ${moment(time)}`)],
      held && status === "waiting" ? chip("Set aside", "giveUp", id) : badge(status),
    ],
  }));
  const meetings = `${counted(meetings_left, "match", "matches")} between students still to play.`;
  return [
    html("h2", {}, `Queue (${queued})`),
    queued ? scrolling(table(["student", "status"], rows)) : html("p", {}, "No upload is waiting."),
    meetings_left > 0 && html("p", { class: "muted" }, meetings),
  ];
}

/** @param {InstructorPage} page */
function forfeits({ forfeits }) {
  const rows = forfeits.map(({ name, where, status, error }) => ({
    cells: [[name, html("small", {}, where), html("small", {}, withCode(error))], badge(status)],
  }));
  return [
    html("h2", {}, `Forfeits (${rows.length})`),
    rows.length ? scrolling(table(["student", "cause"], rows)) : html("p", {}, "There are none."),
  ];
}

/** @param {InstructorPage} page */
function missing({ students }) {
  const names = students.filter((each) => !each.uploads).map((each) => each.name);
  return [
    html("h2", {}, `Not submitted (${names.length})`),
    scrolling(html("p", {}, names.join(" · ") || "Everyone has submitted.")),
  ];
}

/** @param {InstructorPage} page */
function final({ phase, final_progress, notes, exhausted, files }) {
  const [value, max] = final_progress ?? [0, 0];
  const state = {
    open: "After the deadline, a final run on a fresh seed writes the grades.",
    closed: max
      ? `The final run has played ${value} of ${counted(max, "match", "matches")}.`
      : "The final run starts once the queue is empty.",
    final:
      "The grades and the feedback are in final/, in the contest's folder. A later deadline reopens the contest.",
  }[phase];
  return html(
    "div",
    { class: "stack" },
    html("p", {}, state),
    max > 0 && html("progress", { value, max, "aria-label": "The final run" }),
    notes.map((note) => html("p", { class: "error" }, withCode(note))),
    exhausted > 0 && [
      html(
        "p",
        { class: "error" },
        `${counted(exhausted, "student")} ran out of time or memory. If the machine was to blame:`,
      ),
      html("div", { class: "actions" }, chip("Play the forfeited matches again", "retry")),
    ],
    html(
      "div",
      { class: "actions" },
      files.map((name) => chip(name, "download", name)),
    ),
  );
}

/** @param {InstructorPage} page */
function students({ students, phase }) {
  const rows = students.map((student) => ({
    props: { "data-key": student.number },
    cells: [
      [student.name, html("small", {}, student.alias)],
      student.latest && [
        counted(student.uploads, "upload"),
        html("small", {}, moment(student.latest)),
      ],
      points(student),
      html(
        "div",
        { class: "actions" },
        chip("Link", "link", student.number, { "aria-label": `The link of ${student.name}` }),
        chip("Edit", "edit", student.number, { "aria-label": `Edit ${student.name}` }),
      ),
    ],
  }));
  return [
    html("h2", {}, `Students (${rows.length})`),
    table(["student", "?handed in", phase === "final" ? ">final points" : ">points", ""], rows),
  ];
}

/** @param {InstructorPage} page */
function removed({ removed }) {
  if (!removed.length) return null;
  const rows = removed.map(({ number, name }) => ({
    props: { "data-key": number },
    cells: [name, chip("Restore", "restore", number, { "aria-label": `Restore ${name}` })],
  }));
  return [html("h2", {}, `Removed (${rows.length})`), table(["student", ">"], rows)];
}

/** @param {Child} inside */
function scrolling(inside) {
  return html("div", { class: "scrolling", tabindex: 0 }, inside);
}

/**
 * @param {Child} words
 * @param {Child} buttons
 */
function tell(words, buttons = null) {
  dialog.replaceChildren(
    html(
      "div",
      { class: "stack" },
      words,
      html("div", { class: "actions" }, chip("Done", "done"), buttons),
    ),
  );
  if (!dialog.open) dialog.showModal();
}

/**
 * One task runs at a time, so that a double click does not add or renew twice.
 * @param {() => Promise<unknown>} task
 */
async function act(task) {
  if (isBusy) return;
  isBusy = true;
  await attempt(task, showError).finally(() => (isBusy = false));
}

/** @param {string} sentence */
function showError(sentence) {
  tell(html("p", { class: "error" }, sentence));
}

/** @param {string} number */
function edit(number) {
  const name = enrolled.find((each) => each.number === Number(number))?.name ?? "";
  const field = html("input", { type: "text", value: name, required: true, "aria-label": "Name" });
  /** @param {SubmitEvent} event */
  const submit = (event) => {
    event.preventDefault();
    change(number, { name: field.value });
  };
  const terms =
    "Removing stops the link, and takes the student off the leaderboard and out of the grades. " +
    "The work is kept, and you can restore it.";
  tell(
    [
      html("h2", {}, name),
      html("form", { class: "actions", submit }, field, html("button", {}, "Rename")),
      html("p", { class: "muted" }, terms),
    ],
    chip("Remove from the contest", "remove", number),
  );
}

/**
 * @param {string} number
 * @param {{name?: string, removed?: boolean}} body
 */
function change(number, body) {
  return act(async () => {
    const { caution } = await ask(`${STUDENTS}/${number}`, { token, body });
    if (caution) showError(caution);
    else dialog.close();
  });
}

/**
 * @param {{name: string, link: string, caution?: string}} answer
 * @param {string} heading
 * @param {Child} buttons
 */
function showLink({ name, link, caution }, heading, buttons = null) {
  tell(
    [
      html("h2", {}, `${heading} ${name}`),
      html("p", { class: "link" }, link),
      html("p", { class: "muted" }, "Send it to this student only. Whoever has it can submit."),
      caution && html("p", { class: "error" }, caution),
    ],
    // A page that came over plain HTTP has no clipboard.
    [navigator.clipboard && chip("Copy", "copy", link), buttons],
  );
}

/** @param {number | "now"} deadline */
function setDeadline(deadline) {
  const isPast = deadline === "now" || deadline * 1000 <= Date.now();
  if (isPast && !confirm("Close the contest now, and start the final run?")) return;
  act(() => ask("api/instructor/deadline", { token, body: { deadline } }));
}

onPress({
  done: () => dialog.close(),
  copy: (link) => navigator.clipboard.writeText(link).then(() => dialog.close()),
  download: (name) => act(() => download(`api/instructor/files/${name}`, token, name)),
  edit,
  remove: (number) => change(number, { removed: true }),
  restore: (number) => change(number, { removed: false }),
  retry: () => act(() => ask("api/instructor/retry-forfeits", { token, body: {} })),
  giveUp: (id) =>
    confirm("Give up on this upload? The student's earlier work then counts.") &&
    act(() => ask(`api/instructor/set-aside/${id}`, { token, body: {} })),
  link: (number) =>
    act(async () => {
      const renew = chip("Renew: the old link stops working", "renew", number);
      showLink(await ask(`${STUDENTS}/${number}/link`, { token }), "The link of", renew);
    }),
  renew: (number) =>
    act(async () => {
      showLink(await ask(`${STUDENTS}/${number}/link`, { token, body: {} }), "The new link of");
    }),
});
byId("add").addEventListener("submit", (event) => {
  event.preventDefault();
  act(async () => {
    showLink(await ask(STUDENTS, { token, body: { name: nameField.value } }), "The link of");
    nameField.value = "";
  });
});
byId("deadline").addEventListener("submit", (event) => {
  event.preventDefault();
  setDeadline(new Date(whenField.value).getTime() / 1000);
});
byId("close").addEventListener("click", () => setDeadline("now"));
follow("api/instructor", { token, show: draw, trouble: showTrouble, pause: 1000 });
