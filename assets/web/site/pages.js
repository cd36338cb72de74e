// The story, free play's lobby and a game. Each is shown in `root` while its address is open.

/** @import { Lobby, Question, Terms } from "./engine.d.ts" */
import { html, patch } from "../dom.js";
import { picture } from "../pictures.js";
import { contents, onReturn, recall, remember, say, settings, Shared } from "./contents.js";
import { background, foreground } from "./python.js";
import { Table } from "./table.js";

/**
 * @typedef {object} Page
 * @property {HTMLElement} root
 * @property {(link: string) => void} open Is given what follows the `?` in the address.
 * @property {() => void} translate
 * @property {() => void} close
 */

/**
 * Make the story's page.
 * @returns {Page}
 */
export function storyPage() {
  const { root, table } = tablePage();
  const progress = new Shared("story");
  let seed = "";
  const load = () => table.send({ call: "open_story", saved: progress.read() ?? "", seed });
  // A tab that another has overtaken joins it, once the visitor is there to see that.
  const catchUp = () => {
    if (table.isOpen && progress.behind && !document.hidden) load();
  };
  onReturn(catchUp);
  table.onReply = ({ saved }) => progress.write(saved) || catchUp();
  table.allows = () => {
    const { behind } = progress;
    catchUp();
    return !behind;
  };
  const preview = () => table.preview(contents.openings[settings.language]);
  return {
    root,
    open(link) {
      preview();
      seed = new URLSearchParams(link).get("seed") ?? "";
      load();
    },
    translate: () => (table.isOpen ? table.refresh() : preview()),
    close: () => table.clear(),
  };
}

/**
 * Make the page of a game of free play, or of a challenge.
 * @returns {Page}
 */
export function gamePage() {
  const { root, table } = tablePage();
  const share = html("div", { class: "share" });
  root.append(share);
  let current = "";
  table.saved = () => recall("bests") ?? "";
  table.onReply = ({ saved, place, challenge }, { call }) => {
    // Only an action brings Python the latest bests, so another reply's may be out of date.
    if (saved && call === "act") remember("bests", saved);
    remember("game", place, "sessionStorage");
    patch(share, challenge && invitation(challenge));
  };
  const wait = () => patch(share, waiting("game.coming"));
  return {
    root,
    async open(link) {
      current = link;
      wait();
      const place = recall("game", "sessionStorage") ?? "";
      await table.send({ call: "open_game", link, saved: table.saved(), place });
      try {
        await background.start(true);
        if (current !== link) return;
        const { par } = await background.ask({ call: "find_par", link });
        if (current === link) table.send({ call: "tell_par", par });
      } catch {
        // The search was stopped, and the game goes on without a par.
      }
    },
    translate: () => (table.isOpen ? table.refresh() : wait()),
    close() {
      current = "";
      table.clear();
      background.interrupt();
    },
  };
}

/**
 * Make the page on which a game of free play is chosen.
 * @returns {Page}
 */
export function lobbyPage() {
  const root = html("div", { class: "page" });
  /** @param {Terms} changes */
  const change = async (changes) => {
    try {
      const reply = await foreground.ask({
        call: "open_lobby",
        saved: recall("lobby") ?? "",
        changes,
      });
      remember("lobby", reply.saved);
      if (reply.lobby) patch(root, lobby(reply.lobby));
    } catch (error) {
      patch(root, failureNotice(/** @type {Error} */ (error)));
    }
  };
  // Each change starts from what the one before it saved.
  let turn = Promise.resolve();
  /** @param {Terms} changes */
  const enqueue = (changes) => (turn = turn.then(() => change(changes)));
  root.addEventListener("click", ({ target }) => {
    const changes = target instanceof Element && target.closest("button")?.dataset.changes;
    if (changes) enqueue(JSON.parse(changes));
  });
  const open = () => {
    if (!root.querySelector(".lobby")) patch(root, waiting("pages.free"));
    enqueue({});
  };
  return { root, open, translate: open, close() {} };
}

/** Make a page that holds one table. */
export function tablePage() {
  const stage = html("div", { class: "page" });
  const root = html("div", { class: "page" }, stage);
  const table = new Table(stage, foreground);
  table.onFailure = (error) => patch(root, failureNotice(error));
  return { root, table };
}

/**
 * Draw the notice that the site has failed, with a button to reload it.
 * @param {Error} error
 */
export function failureNotice(error) {
  return html(
    "div",
    { class: "notice", role: "alert", "data-key": "failure" },
    html("h1", {}, say("broken")),
    html("code", {}, error.message),
    html("button", { class: "primary", click: () => location.reload() }, say("reload")),
  );
}

/**
 * Draw what a page shows until Python has started.
 * @param {string} title The key of its line.
 */
export function waiting(title) {
  const words = [html("h1", {}, say(title)), html("p", {}, say("tagline"))];
  return html("div", { class: "notice", "data-key": "waiting" }, words);
}

/** @param {Lobby} lobby */
function lobby({ rules, opponents, name, about, picture: portrait, tone, link }) {
  return [
    html("h1", {}, say("pages.free")),
    html(
      "div",
      { class: "lobby" },
      html("div", { class: "panel rules" }, rules.map(question)),
      html("div", { class: "panel opponents" }, question(opponents)),
      html(
        "div",
        { class: "rival", "data-tone": tone },
        html("div", { class: "portrait" }, picture(portrait)),
        html("div", { "aria-live": "polite" }, html("h2", {}, name), html("p", {}, about)),
        html(
          "a",
          { class: "button primary", href: `#game?${link}`, click: forgetGame },
          say("game.play"),
        ),
      ),
    ),
  ];
}

/** The lobby starts a new game, whereas a reload or the Back button resumes the last one. */
function forgetGame() {
  remember("game", "", "sessionStorage");
}

/** @param {Question} question */
function question({ label, answers, meaning }) {
  const chips = answers.map(({ label, changes, chosen, picture: face, line }) => {
    const state = { "aria-pressed": String(chosen), "data-changes": JSON.stringify(changes) };
    const inside = face ? [picture(face), html("b", {}, label), html("small", {}, line)] : label;
    return html("button", { type: "button", class: face ? "opponent" : "chip", ...state }, inside);
  });
  return html(
    "div",
    { class: "question", role: "group", "aria-label": label },
    html("b", {}, label),
    html("div", {}, chips),
    meaning && html("p", { class: "muted" }, meaning),
  );
}

/**
 * Draw the link that challenges a friend, with a button to copy it.
 * @param {string} link
 */
function invitation(link) {
  const address = new URL(`${location.pathname}#game?${link}`, location.origin).href;
  const field = html("input", { id: "challenge", readonly: true, value: address });
  const copied = html("span", { role: "status" });
  const copy = async () => {
    field.select();
    const done = await copyText(address);
    copied.textContent = say(done ? "game.copied" : "game.copy_yourself");
  };
  return html(
    "div",
    { class: "panel", "data-key": `${settings.language} ${link}` },
    html("label", { for: "challenge" }, say("game.share")),
    field,
    html("button", { type: "button", click: copy }, say("game.copy")),
    copied,
  );
}

/**
 * Put a text on the clipboard, and return false if that failed. Plain HTTP has no clipboard.
 * @param {string} text
 */
export async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
