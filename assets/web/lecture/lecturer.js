// What the desk and the projector share: the private link's token, and giving orders with it.

import { follow, Refusal } from "../live/server.js";
import { insist, Kept, showTrouble, takeFragment } from "./page.js";

const kept = new Kept("lecturer");
kept.value = takeFragment() || kept.value;
export const token = kept.value;

let orders = Promise.resolve();

/**
 * Orders are sent one after another, so that a slow one cannot undo a later one.
 * @param {{step?: number, door_open?: boolean, remove?: string}} body
 */
export function order(body) {
  orders = orders
    .then(() => insist("api/order", { token, body }))
    .catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      showTrouble(error);
    });
}

/**
 * @param {string} path
 * @param {(page: any) => void} show
 */
export function watch(path, show) {
  return follow(path, { token, show, trouble: showTrouble, pause: 400 });
}
