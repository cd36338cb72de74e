// The workshop: a player's code on one side, and what came of running it on the other.

/** @import { Child } from "../dom.js" */
/** @import { Editor } from "./editor.js" */
/** @import { Fault, Task, Template } from "./engine.d.ts" */
/** @import { Page } from "./pages.js" */
import { prose } from "../blocks.js";
import { html, patch } from "../dom.js";
import { onReturn, recall, remember, say, Shared } from "./contents.js";
import { failureNotice } from "./pages.js";
import { background, Stopped } from "./python.js";
import { Table } from "./table.js";

const FILE = "mine.py";
/** @type {Task[]} */
const TASKS = ["play", "tutor", "exploit"];

/**
 * Make the workshop's page.
 * @returns {Page}
 */
export function workshopPage() {
  const workshop = new Workshop();
  return {
    root: workshop.root,
    open: () => workshop.open(),
    translate: () => workshop.translate(),
    close: () => workshop.close(),
  };
}

class Workshop {
  #top = html("div", { class: "top" });
  #code = html("div", { class: "code" });
  #label = html("p", { id: "editor-label", class: "muted" });
  #trouble = html("div", { role: "alert" });
  #outdated = html("p", { id: "edited", role: "status" });
  #tasks = html("div", { class: "tasks" });
  #state = html("div", { class: "state" });
  #results = html("div", { class: "results" });
  root = html(
    "div",
    { class: "page" },
    this.#top,
    html(
      "div",
      { class: "workshop" },
      html("div", { class: "bench" }, this.#code, this.#label, this.#trouble, this.#tasks),
      html("div", { class: "outcome" }, this.#outdated, this.#state, this.#results),
    ),
  );
  #table = new Table(this.#results, background, "h2");
  /** @type {Editor | undefined} */
  #editor;
  /** @type {Promise<void> | undefined} */
  #loaded;
  /** @type {Template[]} */
  #templates = [];
  #chosen = recall("template") ?? "";
  /** @type {Task | undefined} */
  #running;
  /** @type {number | undefined} */
  #progress;
  /** @type {(() => Child) | undefined} */
  #fault;
  #draft = new Shared("draft");
  /** @type {string | undefined} The code that the result or the fault on show came from. */
  #tried;

  constructor() {
    this.#table.onReply = ({ fault }) =>
      this.#finish(fault, fault ? () => prose(fault.text) : undefined);
    // Once the code has been edited, the old code never plays again.
    this.#table.allows = (action) => {
      this.#catchUp();
      const afresh = action === "again" || this.#edited;
      if (afresh) this.#run("play");
      return !afresh;
    };
    onReturn(() => this.#catchUp());
    addEventListener("storage", () => this.#catchUp());
    this.#table.onFailure = (error) => {
      const line = error instanceof Stopped ? error.message : "crashed";
      this.#finish(null, () => say(`workshop.${line}`, { cause: error.message }));
    };
    background.onProgress = (share) => {
      this.#progress = share;
      this.#draw();
    };
  }

  open() {
    this.#draw();
    this.#loaded ??= this.#load().catch((error) => patch(this.root, failureNotice(error)));
    this.#loaded.then(() => background.start());
  }

  translate() {
    this.#draw();
    this.#table.refresh();
  }

  close() {
    this.#table.clear();
    background.interrupt();
    this.#running = this.#tried = this.#fault = undefined;
    this.#editor?.mark(null);
  }

  async #load() {
    const [{ Editor }, templates] = await Promise.all([
      import("./editor.js"),
      fetch(new URL("../templates.json", import.meta.url)).then((response) => response.json()),
    ]);
    this.#templates = templates;
    this.#editor = new Editor(this.#code, this.#label.id, (text) => this.#keep(text));
    this.#choose(this.#chosen);
  }

  get #template() {
    return this.#templates.find(({ name }) => name === this.#chosen) ?? this.#templates[0];
  }

  /** @param {string} name The template to open. Each has a draft of its own, so nothing is lost. */
  #choose(name) {
    this.#chosen = name;
    const template = this.#template;
    remember("template", (this.#chosen = template.name));
    this.#draft = new Shared(`draft ${template.name}`);
    this.#editor?.open(this.#draft.read() ?? template.source);
    this.#reset();
  }

  get #edited() {
    return this.#tried !== undefined && this.#tried !== this.#editor?.text;
  }

  /** @param {string} text */
  #keep(text) {
    if (!this.#draft.write(text)) this.#catchUp();
    this.#editor?.mark(null);
    this.#draw();
  }

  /** Take over what another tab has made of this draft. */
  #catchUp() {
    if (!this.#draft.behind) return;
    this.#editor?.update(this.#draft.read() ?? "");
    this.#draw();
  }

  /** Take away the last run's result, its fault and the mark on its line. */
  #reset() {
    this.close();
    this.#finish(null);
  }

  #startOver() {
    if (!confirm(say("workshop.sure"))) return;
    this.#catchUp();
    this.#editor?.replace(this.#template.source);
    this.#reset();
  }

  #download() {
    const file = new Blob([this.#editor?.text ?? ""], { type: "text/x-python" });
    html("a", { href: URL.createObjectURL(file), download: FILE }).click();
  }

  /** @param {Task} task */
  #run(task) {
    this.#reset();
    this.#running = task;
    this.#tried = this.#editor?.text ?? "";
    this.#draw();
    this.#table.send({ call: "try_code", task, name: FILE, source: this.#tried });
  }

  #stop() {
    this.close();
    this.#finish(null, () => say("workshop.stopped"));
  }

  /**
   * End a run, and show its fault if it had one.
   * @param {Fault | null} fault
   * @param {() => Child} [message]
   */
  #finish(fault, message) {
    const ran = this.#running;
    this.#running = this.#progress = undefined;
    this.#fault = message;
    this.#draw();
    this.#editor?.mark(this.#edited ? null : fault);
    const news = message ? this.#trouble : ran && this.#results;
    news?.scrollIntoView({ block: "nearest" });
    // A game is played with keys that the editor or a task's button would swallow.
    if (ran === "play" && !message) this.#results.querySelector("button")?.focus();
  }

  #draw() {
    const off = { type: "button", disabled: !this.#editor };
    patch(
      this.#top,
      html("h1", {}, say("pages.workshop")),
      html("label", {}, say("workshop.template"), " ", this.#menu()),
      html(
        "button",
        { ...off, id: "start-over", click: () => this.#startOver() },
        say("workshop.start_over"),
      ),
      html(
        "button",
        {
          ...off,
          id: "download",
          "aria-describedby": "keep-a-copy",
          click: () => this.#download(),
        },
        say("workshop.download", { file: FILE }),
      ),
      html("p", { id: "keep-a-copy", class: "muted" }, say("workshop.keep_a_copy")),
    );
    const menu = this.#top.querySelector("select");
    if (menu) menu.value = this.#chosen;
    patch(this.#label, say(this.#editor ? "workshop.editor" : "workshop.coming", { file: FILE }));
    const troubles = [this.#fault?.(), this.#draft.refused && say("workshop.unsaved")];
    patch(
      this.#trouble,
      troubles.map((text) => text && html("p", { class: "trouble" }, text)),
    );
    patch(this.#outdated, this.#edited && say("workshop.edited"));
    patch(
      this.#tasks,
      TASKS.map((task) =>
        html(
          "button",
          { ...off, id: task, class: "primary", click: () => this.#run(task) },
          say(`workshop.${task}`),
        ),
      ),
    );
    patch(this.#state, this.#running ? this.#busy(this.#running) : !this.#table.isOpen && guide());
  }

  #menu() {
    /** @param {Template} template */
    const option = ({ name, role, starter }) =>
      html("option", { value: name }, starter ? say(`workshop.new_${role}`) : name);
    const groups = ["learner", "adversary"].map((role) => {
      const templates = this.#templates.filter((template) => template.role === role);
      return html("optgroup", { label: say(`workshop.${role}_group`) }, templates.map(option));
    });
    /** @param {{target: HTMLSelectElement}} event */
    const change = ({ target }) => this.#choose(target.value);
    return html("select", { id: "template", disabled: !this.#editor, change }, groups);
  }

  /** @param {Task} task */
  #busy(task) {
    const doing = say(`workshop.doing_${task}`);
    return html(
      "div",
      { class: "panel busy", "data-key": "busy" },
      html("p", { role: "status" }, doing),
      html(
        "button",
        { type: "button", id: "stop", click: () => this.#stop() },
        say("workshop.stop"),
      ),
      html("progress", { value: this.#progress, "aria-label": doing }),
    );
  }
}

function guide() {
  const entries = TASKS.map((task) => [
    html("dt", {}, say(`workshop.${task}`)),
    html("dd", {}, say(`workshop.about_${task}`)),
  ]);
  return html(
    "div",
    { class: "panel guide" },
    html("p", {}, say("workshop.guide")),
    html("dl", {}, entries),
  );
}
