// The site's header, and the page that the address names.

/** @import { Page } from "./pages.js" */
import { byId, html, patch } from "../dom.js";
import { showHints } from "../hints.js";
import { findPicturesWith } from "../pictures.js";
import { contents, remember, say, settings } from "./contents.js";
import { homePage } from "./home.js";
import { redrawLoading } from "./loading.js";
import { gamePage, lobbyPage, storyPage } from "./pages.js";
import { guardAgainstDoubleTaps } from "./presses.js";
import { puzzlesPage } from "./puzzles.js";
import { workshopPage } from "./workshop.js";

/** @type {Record<string, Page>} */
const pages = {
  home: homePage(),
  story: storyPage(),
  puzzles: puzzlesPage(),
  free: lobbyPage(),
  game: gamePage(),
  workshop: workshopPage(),
};
let current = "";

/** Close the current page, and open the one that the address names. */
function follow() {
  const [, name, link] = /^#?(\w*)\??(.*)$/s.exec(location.hash) ?? [];
  pages[current]?.close();
  const moved = Boolean(current);
  current = Object.hasOwn(pages, name) ? name : "home";
  const main = byId("main");
  main.replaceChildren(pages[current].root);
  pages[current].open(link);
  drawFrame();
  if (!moved) return;
  main.tabIndex = -1;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

/** Draw the header and the footer. */
function drawFrame() {
  const section = current === "game" ? "free" : current;
  document.documentElement.lang = settings.language;
  document.title = say("name");
  if (section !== "home") document.title = `${say(`pages.${section}`)} · ${say("name")}`;
  byId("credits").textContent = say("credits");
  const links = ["story", "puzzles", "free", "workshop"].map((name) =>
    html(
      "a",
      { href: `#${name}`, "aria-current": name === section && "page" },
      say(`pages.${name}`),
    ),
  );
  const other = nextLanguage();
  const chip = { type: "button", class: "chip" };
  const mute = { "aria-label": say("sound"), "aria-pressed": String(!settings.muted) };
  patch(
    byId("header"),
    html("a", { href: "#", id: "home" }, say("name")),
    html("nav", {}, links),
    html(
      "button",
      { ...chip, id: "language", lang: other, click: translate },
      contents.languages[other],
    ),
    html("button", { ...chip, id: "sound", ...mute, click: toggleSound }, "♪"),
  );
}

function nextLanguage() {
  const codes = Object.keys(contents.languages);
  return codes[(codes.indexOf(settings.language) + 1) % codes.length];
}

function translate() {
  settings.language = nextLanguage();
  remember("language", settings.language);
  drawFrame();
  redrawLoading();
  pages[current].translate();
}

function toggleSound() {
  settings.muted = !settings.muted;
  remember("muted", String(settings.muted));
  drawFrame();
}

findPicturesWith((name) => `data:image/svg+xml,${encodeURIComponent(contents.pictures[name])}`);
showHints();
guardAgainstDoubleTaps();
addEventListener("hashchange", follow);
follow();
