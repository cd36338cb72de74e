// A student's page: the code, a nickname, and then whatever view the server sends.

/** @import { PhonePage, Press } from "./lecture.d.ts" */
import { byId, html } from "../dom.js";
import { showHints } from "../hints.js";
import { follow, Refusal } from "../server/server.js";
import { picture } from "../pictures.js";
import { Screen } from "../screen.js";
import { insist, isFinal, Kept, loadWords, showTrouble, takeFragment, words } from "./page.js";

const token = new Kept("phone");
/** The press that the server has not answered yet. After a reload it is sent again. */
const unanswered = new Kept("press");
const entrance = html("div", { class: "entrance" });
const game = html("div", { class: "game" });
const screen = new Screen(game, press);
/** @type {PhonePage | null} */
let shown = null;

async function run() {
  let code = takeFragment();
  await loadWords();
  byId("main").replaceChildren(entrance, game);
  showHints();
  for (let notice = ""; ; code = "") {
    if (token.value) notice = await attend();
    await join(code, notice);
  }
}

/** Follow the lecture for as long as the server knows this phone, and then return its refusal. */
async function attend() {
  let notice = "";
  /** @param {Refusal | null} refusal */
  const trouble = (refusal) => {
    notice = refusal?.message ?? "";
    showTrouble(refusal && isFinal(refusal) ? null : refusal);
  };
  if (unanswered.value) deliver(JSON.parse(unanswered.value));
  await follow("api/phone", { token: token.value, show, trouble });
  token.value = unanswered.value = "";
  shown = null;
  return notice;
}

/**
 * @param {string} code The lecture's code, if the student came by the QR code.
 * @param {string} notice
 * @returns {Promise<void>}
 */
function join(code, notice) {
  return new Promise((joined) => {
    const field = { class: "code", autocapitalize: "characters", value: code };
    const form = question(words.ask_code, code ? "" : notice, field, async (code) => {
      token.value = (await insist("api/join", { body: { code } })).token;
      joined();
    });
    if (code) form.requestSubmit();
  });
}

/** @param {PhonePage} page */
function show(page) {
  if (shown && page.revision < shown.revision) return;
  if (page.view) {
    entrance.replaceChildren();
    screen.draw(page.view);
  } else if (!shown || shown.view) {
    question(words.ask_name, page.removed ? words.removed : words.public, {}, async (name) =>
      show(await insist("api/name", { token: token.value, body: { name } })),
    );
  }
  shown = page;
}

/**
 * A press answers the round that is on the screen, so a second one for that round is dropped.
 * @param {string} action
 */
function press(action) {
  if (shown?.turn && !unanswered.value) deliver({ ...shown.turn, label: Number(action) });
}

/** @param {Press} body */
async function deliver(body) {
  unanswered.value = JSON.stringify(body);
  game.dataset.pressed = String(body.label);
  try {
    show(await insist("api/move", { token: token.value, body }));
  } catch (error) {
    // If the server no longer knows this phone, `attend` tells the student.
    if (!(error instanceof Refusal)) throw error;
  } finally {
    unanswered.value = "";
    delete game.dataset.pressed;
  }
}

/**
 * Put a form with one field in the game's place. A refusal appears under the field.
 * @param {string} label
 * @param {string} notice
 * @param {Record<string, string>} field
 * @param {(typed: string) => Promise<void>} answer
 */
function question(label, notice, field, answer) {
  const plain = { autocomplete: "off", autocorrect: "off", spellcheck: "false", dir: "auto" };
  const input = html("input", { ...plain, ...field, required: true, enterkeyhint: "go" });
  const note = html("p", { role: "status" }, notice);
  const button = html("button", { class: "primary" }, words.join);
  /** @param {SubmitEvent} event */
  const submit = async (event) => {
    event.preventDefault();
    button.disabled = true;
    try {
      await answer(input.value);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      note.textContent = error.message;
      note.className = "refusal";
      button.disabled = false;
      input.focus();
    }
  };
  const form = html("form", { submit }, html("label", {}, label, input), note, button);
  screen.clear();
  entrance.replaceChildren(picture("adversary.glad") ?? "", html("h1", {}, words.name), form);
  input.focus();
  return form;
}

run();
