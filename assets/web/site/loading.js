// The bar that shows the runtime arriving, and offers a retry if it does not.

import { byId, html, patch } from "../dom.js";
import { say } from "./contents.js";
import { download, forgetDownloads, keepForNextVisit } from "./downloads.js";

const bar = byId("loading");
/** How many starts somebody is waiting for. */
let awaited = 0;
/** @type {() => import("../dom.js").Child} */
let state = () => null;
/** @type {Promise<Record<string, Blob>> | undefined} */
let arriving;

/**
 * Fetch the runtime and hand it to `launch`, with as many retries as the visitor asks for.
 * @param {(files: Record<string, Blob>) => Promise<void>} launch
 * @param {boolean} quietly
 */
export async function load(launch, quietly) {
  if (!quietly) awaited += 1;
  for (;;) {
    let files;
    try {
      show(progress("loading.fetching"));
      files = await (arriving ??= download(report));
      show(progress("loading.starting"));
      await launch(files);
      break;
    } catch (error) {
      arriving = undefined;
      if (files) await forgetDownloads();
      if (quietly) awaited += 1;
      quietly = false;
      show(failure(files ? "loading.not_started" : "loading.not_fetched", String(error)));
      await new Promise((pressed) => bar.addEventListener("retry", pressed, { once: true }));
    }
  }
  if (!quietly) awaited -= 1;
  redrawLoading();
  // Without this, the next visit is only slower.
  keepForNextVisit().catch(() => undefined);
}

/** Draw the bar in the current language, or hide it if nobody is waiting. */
export function redrawLoading() {
  bar.hidden = !awaited;
  patch(bar, awaited > 0 && state());
}

/** @param {typeof state} next */
function show(next) {
  state = next;
  redrawLoading();
}

/**
 * @param {number} done
 * @param {number} total
 */
function report(done, total) {
  const amounts = { done: (done / 1e6).toFixed(1), total: (total / 1e6).toFixed(1) };
  show(progress("loading.fetching", done / total, amounts));
}

/**
 * @param {string} line
 * @param {number} [share]
 * @param {Record<string, string>} [amounts]
 */
function progress(line, share, amounts) {
  return () => [
    html("p", { role: "status" }, say(line)),
    html("p", { class: "muted" }, amounts && say("loading.amount", amounts)),
    html("progress", { value: share, "aria-label": say(line) }),
  ];
}

/**
 * @param {string} line
 * @param {string} cause
 */
function failure(line, cause) {
  const retry = () => bar.dispatchEvent(new Event("retry"));
  return () => [
    html("div", { role: "alert" }, html("p", {}, say(line)), html("code", {}, cause)),
    html("button", { type: "button", class: "primary", click: retry }, say("loading.retry")),
  ];
}
