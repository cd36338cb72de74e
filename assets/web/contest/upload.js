// The form in which a student chooses a file or pastes code.

/** @import { StudentPage } from "./contest.d.ts" */
import { byId, patch } from "../dom.js";
import { Refusal, ask } from "../server/server.js";
import { attempt, chip, counted, moment, onPress } from "./parts.js";

const file = /** @type {HTMLInputElement} */ (byId("file"));
const code = /** @type {HTMLTextAreaElement} */ (byId("code"));
const fields = /** @type {HTMLFieldSetElement} */ (byId("fields"));
const sendButton = /** @type {HTMLButtonElement} */ (byId("send"));
let largest = Infinity;
/**
 * The box's code at the last upload. It is not sent again until it is edited. Otherwise a second
 * click after a chosen file would hand in the older code, which would then count.
 * @type {{id: number, code: string} | null}
 */
let sent = null;

/**
 * @param {string} token
 * @param {(id: number) => void} accepted
 */
export async function setUpForm(token, accepted) {
  byId("form").addEventListener("submit", async (event) => {
    event.preventDefault();
    const [picked, pasted] = [file.files?.[0], code.value];
    if (!picked && sent?.code === pasted) {
      say(`Upload ${sent.id} is saved. For another, choose a file or edit the code in the box.`);
      return;
    }
    sendButton.disabled = true;
    say("Sending…");
    await attempt(async () => {
      const body = new FormData();
      body.append("file", await chosen(picked, pasted));
      const { id } = await ask("api/submissions", { token, body });
      if (file.files?.[0] === picked) file.value = "";
      sent = { id, code: pasted };
      say(`Upload ${id} is saved. It is played even if you close this page.`);
      accepted(id);
    }, refuse);
    sendButton.disabled = false;
  });
  code.addEventListener("input", useBox);
  await attempt(
    async () => {
      /** @type {Record<string, string>} */
      const starters = await ask("api/starters", { token });
      const roles = Object.keys(starters).filter((role) => starters[role]);
      patch(
        byId("starters"),
        roles.map((role) => chip(`Starter ${role}`, "start", role)),
      );
      onPress({ start: (role) => startFrom(starters[role], Object.values(starters)) });
    },
    () => {}, // The page itself says what is wrong.
  );
}

/**
 * Bring the form up to date with the student's page.
 * @param {StudentPage} page
 */
export function drawForm(page) {
  const { phase, left, quota, next_upload, graded_sides, both_sides } = page;
  largest = page.largest;
  byId("form").hidden = phase !== "open";
  fields.disabled = phase !== "open";
  let graded = `Your latest ${graded_sides[0]} that loads is graded.`;
  if (both_sides) graded = "Hand in a learner and an adversary together. Your latest is graded.";
  else if (graded_sides.length > 1) {
    graded = "Your latest learner that loads is graded, or your adversary if you have no learner.";
  }
  byId("terms").textContent = `${graded} Learners and adversaries also meet those of the class.`;
  byId("allowance").textContent = next_upload
    ? `No uploads left until ${moment(next_upload)}`
    : `${left} of ${counted(quota, "daily upload")} left`;
}

/** The box was changed, so the next upload is its code and not a file that was chosen earlier. */
function useBox() {
  file.value = "";
  sent = null;
}

/**
 * @param {File | undefined} picked
 * @param {string} pasted
 */
async function chosen(picked, pasted) {
  if (!picked && !pasted.trim()) throw new Refusal(400, "Choose a file, or paste your code.");
  const upload = picked ?? new File([pasted], "pasted.py");
  if (upload.size > largest) {
    const cure = "Leave data out, and clear a notebook's outputs.";
    throw new Refusal(413, `An upload may have ${largest / 2 ** 20} MB at most. ${cure}`);
  }
  // A browser will not send a file that was edited after it was chosen, and gives no reason.
  const bytes = await upload.arrayBuffer().catch(() => {
    throw new Refusal(400, "The file has changed since you chose it. Choose it again.");
  });
  return new File([bytes], upload.name);
}

/**
 * @param {string} source
 * @param {string[]} starters
 */
function startFrom(source, starters) {
  const isOwn = code.value.trim() && !starters.includes(code.value);
  if (isOwn && !confirm("Replace the code in the box with the starter?")) return;
  code.value = source;
  useBox();
}

/** @param {string} sentence */
function say(sentence, tone = "bound") {
  byId("said").textContent = sentence;
  byId("said").dataset.tone = tone;
}

/** @param {string} sentence */
function refuse(sentence) {
  say(sentence, "adversary");
}
