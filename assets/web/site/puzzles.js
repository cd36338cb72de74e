// The page of the puzzles. Its address follows the open puzzle, so Back leads to the map.

/** @import { Page } from "./pages.js" */
import { html, patch } from "../dom.js";
import { onReturn, recall, remember, say, Shared } from "./contents.js";
import { copyText, tablePage, waiting } from "./pages.js";

/**
 * Make the page of the map and of every puzzle.
 * @returns {Page}
 */
export function puzzlesPage() {
  const { root, table } = tablePage();
  const notice = html("div", { class: "share" });
  const status = html("p", { class: "aside", role: "status" });
  root.append(notice, status);
  const stars = new Shared("puzzles");
  /** The name of the open puzzle, the text that shares its result, and the date of the map. */
  let [puzzle, result, today] = ["", "", ""];

  /** @param {string} link */
  const load = (link) => {
    today = localDate();
    const address = new URL(`${location.pathname}#puzzles`, location.origin).href;
    const place = recall("puzzle", "sessionStorage") ?? "";
    table.send({ call: "open_puzzles", link, saved: table.saved(), place, today, address });
  };
  const wait = () => patch(notice, waiting("pages.puzzles"));

  // Python merges the stored stars with its own at every call, so no tab loses another's.
  table.saved = () => stars.read() ?? "";
  table.onReply = (reply, call) => {
    if (reply.saved && !stars.write(reply.saved)) table.refresh();
    remember("puzzle", reply.place, "sessionStorage");
    const [name] = reply.place.split(" ");
    const address = name ? `#puzzles?${name}` : "#puzzles";
    if (call.call === "act" && name !== puzzle) history.pushState(null, "", address);
    // The address names the date and not `today`, so that a reload finds its tape.
    else if (location.hash === "#puzzles?today") history.replaceState(null, "", address);
    [puzzle, result] = [name, reply.challenge];
    patch(notice);
    // On a short screen, the answer to these buttons would appear out of sight.
    if (call.call === "act" && ["hint", "concede"].includes(call.action)) {
      root.querySelector(".words")?.scrollIntoView({ block: "nearest" });
    }
    patch(status, stars.refused && say("puzzles.unsaved"));
  };

  // Safari allows copying only during the press itself, so it cannot wait for Python.
  table.allows = (action) => {
    if (action !== "copy") return true;
    copyText(result).then((copied) => {
      const text = root.querySelector("pre");
      if (!text) return;
      if (copied) return table.send({ call: "act", action, saved: table.saved() });
      getSelection()?.selectAllChildren(text);
      patch(status, say("game.copy_yourself"));
    });
    return false;
  };

  onReturn(() => {
    if (!table.isOpen) return;
    if (!puzzle && today !== localDate()) load("");
    else if (stars.behind) table.refresh();
  });

  return {
    root,
    open(link) {
      wait();
      load(link);
    },
    translate: () => (table.isOpen ? table.refresh() : wait()),
    close: () => table.clear(),
  };
}

/** Return the date on the visitor's own clock, such as "2027-01-31". */
function localDate() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}
