// Runs `arena/web/engine/` under Pyodide. The first message brings the runtime's files, and each
// later one is a call, which is answered in its turn.

/** @import { PyodideAPI } from "pyodide" */

const SIGALRM = 14;
const ALARM_MS = 250;
/** Python looks for a signal far more often than the clock needs reading. */
const LOOKS_PER_READING = 200;

/** @type {(request: string) => string} */
let answer;

self.onmessage = async ({ data }) => {
  try {
    if (data.files) {
      answer = await start(data.files, data.watched);
      postMessage({ reply: "null" });
    } else postMessage({ reply: answer(data.request) });
  } catch (error) {
    postMessage({ error: String(error).trim().split("\n").at(-1) });
  }
};

/**
 * @param {Record<string, Blob>} files
 * @param {boolean} watched Whether a visitor's code will run here.
 */
async function start(files, watched) {
  /** @type {(name: string) => Response} */
  const open = (name) =>
    new Response(files[name].stream().pipeThrough(new DecompressionStream("gzip")));
  /** @type {(name: string, type?: string) => Promise<Blob>} */
  const read = async (name, type) => new Blob([await open(name).blob()], { type });
  /** @type {(name: string) => Promise<any>} */
  const load = async (name) => import(URL.createObjectURL(await read(name, "text/javascript")));

  const [loader, glue, wasm, stdlib, lock, libraries, arena] = await Promise.all([
    load("loader"),
    load("glue"),
    read("python", "application/wasm"),
    read("stdlib"),
    open("lock").text(),
    open("libraries").arrayBuffer(),
    open("arena").arrayBuffer(),
  ]);
  // Pyodide insists on fetching these two, and nothing else here has a use for the network.
  /** @type {Record<string, Blob>} */
  const held = { "pyodide.asm.wasm": wasm, "python_stdlib.zip": stdlib };
  self.fetch = async (url) => {
    const file = held[String(url).split("/").at(-1) ?? ""];
    return file ? new Response(file) : Response.error();
  };
  /** @type {PyodideAPI} */
  const python = await loader.loadPyodide({
    indexURL: new URL(".", location.href).href,
    lockFileContents: lock,
    createPyodideModule: glue.default,
    stdin: () => null,
    env: { PYTHONPATH: "/packages/arena:/packages/libraries" },
  });
  python.unpackArchive(libraries, "zip", { extractDir: "/packages/libraries" });
  python.unpackArchive(arena, "zip", { extractDir: "/packages/arena" });
  const engine = python.runPython(`
import importlib
importlib.invalidate_caches()
from arena.web.engine.calls import Engine
Engine
`);
  const started = engine((/** @type {number | undefined} */ progress) => postMessage({ progress }));
  if (watched) python.setInterruptBuffer(alarms());
  return started.answer;
}

/**
 * A page can interrupt its worker only with headers that a plain file host does not send. So this
 * stands in for the shared buffer that Python polls, and raises the alarm by the clock.
 * @returns {any}
 */
function alarms() {
  let looks = 0;
  let due = 0;
  return {
    get 0() {
      if (++looks % LOOKS_PER_READING || performance.now() < due) return 0;
      due = performance.now() + ALARM_MS;
      return SIGALRM;
    },
    set 0(_cleared) {},
  };
}
