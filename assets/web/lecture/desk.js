// The lecturer's private page, at /desk. It changes the step, lets students in and removes names.

/** @import { LecturerPage } from "./lecture.d.ts" */
import { byId, html, patch } from "../dom.js";
import { order, token, watch } from "./lecturer.js";
import { loadWords, words } from "./page.js";

await loadWords();
const controls = html("div", { class: "controls" });
const door = html("div", { class: "door" });
const list = html("ul", { class: "names" });
const search = html("input", { type: "search", placeholder: words.find, "aria-label": words.find });
/** @type {string[]} */
let names = [];

/** @param {LecturerPage} page */
function show(page) {
  if (!controls.isConnected) {
    byId("main").replaceChildren(controls, html("div", { class: "panel" }, door, search, list));
  }
  const { step, steps, door_open, ended, finished } = page;
  const projector = { class: "button", href: `projector#${token}`, target: "_blank" };
  patch(
    controls,
    html("header", {}, html("h1", {}, words.desk), html("p", { class: "muted" }, words.private)),
    html("a", projector, words.projector),
    html("p", { class: "muted" }, words.keys),
    html(
      "div",
      { class: "onward" },
      orderButton({ step: step - 1 }, `← ${words.back}`, { disabled: !step || ended }),
      orderButton({ step: step + 1 }, `${words.next} →`, {
        class: "primary",
        disabled: step === steps.length - 1,
      }),
    ),
    html(
      "nav",
      { "aria-label": words.steps },
      steps.map((title, to) =>
        orderButton({ step: to }, title, {
          "aria-current": to === step && "step",
          disabled: ended,
        }),
      ),
    ),
    page.unsaved
      ? html("p", { class: "refusal", role: "alert" }, `${words.unsaved} ${page.unsaved}`)
      : html("p", { class: "muted" }, `${words.saved} ${page.file}`),
    ended
      ? html("p", { role: "status" }, words.ended)
      : [orderButton({ end: true }, words.end, {}), html("p", { class: "muted" }, words.resumes)],
  );
  const counts = [`${page.names.length} ${words.joined}`];
  if (finished !== null) counts.push(`${finished} ${words.finished}`);
  patch(
    door,
    html("h2", {}, counts.join(" · ")),
    orderButton({ door_open: !door_open }, door_open ? words.close_door : words.open_door, {
      class: "chip",
      disabled: ended,
    }),
    html("p", {}, `${page.address} · ${words.code} `, html("b", {}, page.code)),
    html("p", { class: "muted" }, door_open ? words.door : `${words.closed}. ${words.door}`),
  );
  names = page.names;
  showNames();
}

function showNames() {
  const sought = search.value.trim().toLowerCase();
  const found = names.filter((name) => name.toLowerCase().includes(sought));
  /** @param {string} name */
  const line = (name) =>
    html(
      "li",
      { "data-key": name },
      html("bdi", {}, name),
      orderButton({ remove: name }, words.remove, {
        class: "chip",
        "aria-label": `${words.remove} ${name}`,
      }),
    );
  patch(list, found.map(line));
}

/**
 * @param {Parameters<typeof order>[0]} body
 * @param {string} label
 * @param {import("../dom.js").Props} props
 */
function orderButton(body, label, props) {
  return html("button", { type: "button", ...props, "data-order": JSON.stringify(body) }, label);
}

search.addEventListener("input", showNames);
document.addEventListener("click", ({ target, detail }) => {
  const body = target instanceof HTMLElement && target.dataset.order;
  // The second click of a double click would meet the next step, or the next name.
  if (!body || detail > 1) return;
  const wish = JSON.parse(body);
  if (!wish.end || confirm(words.confirm_end)) order(wish);
});
watch("api/desk", show);
