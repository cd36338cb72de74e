// The first screen, which offers the story, the puzzles and free play. It needs no Python.

/** @import { Page } from "./pages.js" */
import { html, patch } from "../dom.js";
import { picture } from "../pictures.js";
import { contents, say } from "./contents.js";
import { foreground } from "./python.js";

/**
 * Make the first screen. Python starts while the visitor is choosing.
 * @returns {Page}
 */
export function homePage() {
  const root = html("div", { class: "page home" });
  /** @param {[string, string[]]} entry */
  const door = ([name, faces]) =>
    html(
      "a",
      { href: `#${name}`, class: "door panel" },
      html(
        "span",
        { class: "faces" },
        faces.map((face) => picture(face)),
      ),
      html("h2", {}, say(`pages.${name}`)),
      html("p", {}, say(`home.${name}`)),
    );
  const draw = () =>
    patch(
      root,
      html("div", {}, html("h1", {}, say("name")), html("p", {}, say("tagline"))),
      html("div", { class: "doors" }, contents.doors.map(door)),
      html("a", { href: "#puzzles?today", class: "button primary" }, say("home.today")),
    );
  return {
    root,
    open() {
      draw();
      foreground.start();
    },
    translate: draw,
    close() {},
  };
}
