// Talks to the contest's server or the lecture's. Paths have no first slash, so that a proxy may
// put the server under any path.

/** The milliseconds to wait for an answer. The server sends one within 25 seconds. */
const LONGEST_WAIT = 35_000;
const RETRY = 1500;

/** The server's refusal, in its own sentence. The status is 0 if it could not be reached. */
export class Refusal extends Error {
  /**
   * @param {number} status
   * @param {string} sentence
   */
  constructor(status, sentence) {
    super(sentence);
    this.status = status;
  }
}

/** Return the private link's token. The page reloads if it is given another link. */
export function tokenOfLink() {
  addEventListener("hashchange", () => location.reload());
  return location.hash.slice(1);
}

/**
 * Make a request, which is a POST if it has a body.
 * @param {string} path
 * @param {{token?: string, body?: object, signal?: AbortSignal}} request A body that is no
 *   FormData is sent as JSON.
 */
export async function send(path, { token, body, signal } = {}) {
  /** @type {Record<string, string>} */
  const headers = token ? { Authorization: `Bearer ${encodeURIComponent(token)}` } : {};
  const json = body && !(body instanceof FormData);
  if (json) headers["Content-Type"] = "application/json";
  const response = await fetch(path, {
    method: body ? "POST" : "GET",
    headers,
    body: json ? JSON.stringify(body) : body,
    signal,
  }).catch(unreachable);
  if (response.ok) return response;
  const said = await response.json().catch(() => ({}));
  throw new Refusal(response.status, said.error ?? `The server answered ${response.status}.`);
}

/**
 * Make a request as `send` does, and return its answer decoded from JSON.
 * @param {Parameters<typeof send>} request
 * @returns {Promise<any>}
 */
export async function ask(...request) {
  return (await send(...request)).json().catch(unreachable);
}

/**
 * Show each new state of `path`, whose answers have a `version`. A lost connection is tried again
 * for ever, and at once when a phone wakes. It ends when the server refuses for good.
 * @param {string} path
 * @param {object} how
 * @param {string} [how.token]
 * @param {(state: any) => void} how.show
 * @param {(refusal: Refusal | null) => void} how.trouble Hears null once all is well.
 * @param {number} [how.pause] The least milliseconds between two states.
 */
export async function follow(path, { token, show, trouble, pause = 200 }) {
  let version = "";
  let asking = new AbortController();
  const wake = () => document.hidden || asking.abort();
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  for (;;) {
    const mine = (asking = new AbortController());
    const timer = setTimeout(() => mine.abort(), LONGEST_WAIT);
    try {
      const state = await ask(`${path}?after=${version}`, { token, signal: mine.signal });
      trouble(null);
      version = state.version;
      show(state);
      await sleep(pause);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      version = "";
      if (mine.signal.aborted) continue;
      trouble(error);
      if (error.status >= 400 && error.status < 500 && error.status !== 429) return;
      await sleep(RETRY * (1 + Math.random()));
    } finally {
      clearTimeout(timer);
    }
  }
}

/** @param {number} milliseconds */
export function sleep(milliseconds) {
  return new Promise((resolve) => setTimeout(resolve, milliseconds));
}

/** @returns {never} */
function unreachable() {
  throw new Refusal(0, "The server cannot be reached.");
}
