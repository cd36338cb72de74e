// Keeps the private link's token and sends orders, for the lecturer's page and the projector.

import { follow, Refusal } from "../server/server.js";
import { insist, Kept, showTrouble, takeFragment } from "./page.js";

const kept = new Kept("lecturer");
export const token = await chooseToken(takeFragment());

let orders = Promise.resolve();

/**
 * Keep a link's token only once the server accepts it, so that an old link from the browser's
 * history cannot replace the token of a working page.
 * @param {string} offered
 */
async function chooseToken(offered) {
  try {
    if (offered) {
      await insist("api/desk", { token: offered });
      kept.value = offered;
    }
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
  return kept.value;
}

/**
 * Orders are sent one after another, so that a slow one cannot undo a later one.
 * @param {{step?: number, door_open?: boolean, remove?: string, end?: boolean}} body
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
