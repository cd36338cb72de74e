// Runs `arena/web/browser/` under Pyodide. The first message brings the runtime's files, and each
// later one is a call, which is answered in its turn.
//
// Most of a start goes on importing modules. The first start therefore hands the page a snapshot
// of Python's memory, and every later one restores that.

/** @type {(request: string) => string} */
let answer;

self.onmessage = async ({ data }) => {
  try {
    if (data.files) {
      answer = await start(data.files, data.snapshot, data.watched);
      postMessage({ reply: "null" });
    } else postMessage({ reply: answer(data.request) });
  } catch (error) {
    postMessage({ error: String(error).trim().split("\n").at(-1) });
  }
};

/**
 * Start Python, and return the function that answers calls.
 * @param {Record<string, Blob>} files
 * @param {Blob | undefined} snapshot
 * @param {boolean} watched Whether a visitor's code will run here.
 */
async function start(files, snapshot, watched) {
  /** @type {(name: string) => Response} */
  const open = (name) =>
    new Response(files[name].stream().pipeThrough(new DecompressionStream("gzip")));
  /** @type {(name: string, type?: string) => Promise<Blob>} */
  const read = async (name, type) => new Blob([await open(name).blob()], { type });
  /** @type {(name: string) => Promise<any>} */
  const load = async (name) => import(URL.createObjectURL(await read(name, "text/javascript")));
  /** @type {(source: Response | Blob) => Promise<Uint8Array>} */
  const bytes = async (source) => new Uint8Array(await source.arrayBuffer());

  // Pyodide insists on fetching these two, and nothing else here has a use for the network.
  self.fetch = async (url) => {
    if (String(url).endsWith("/python_stdlib.zip")) return open("stdlib");
    if (!String(url).endsWith("/pyodide.asm.wasm")) return Response.error();
    return new Response(open("python").body, { headers: { "Content-Type": "application/wasm" } });
  };
  const [loader, glue, steps, lock, linked, memory, ...images] = await Promise.all([
    load("loader"),
    load("glue"),
    load("steps"),
    open("lock").text(),
    open("linked").json(),
    snapshot && bytes(snapshot),
    bytes(open("libraries")),
    bytes(open("arena")),
  ]);
  /** @type {import("pyodide").PyodideAPI} */
  const python = await loader.loadPyodide({
    indexURL: new URL(".", location.href).href,
    lockFileContents: lock,
    createPyodideModule: steps.withPackages(glue.default, images, linked, memory),
    stdin: () => null,
    env: { PYTHONPATH: "/packages/arena:/packages/libraries" },
    _loadSnapshot: memory,
    _makeSnapshot: !memory,
  });
  if (!memory) {
    const warmUp = () => python.runPython("from arena.web.browser.calls import warm_up; warm_up()");
    postMessage({ snapshot: new Blob([steps.snapshotAfter(python, warmUp)]) });
  }
  const engine = python.runPython("from arena.web.browser.calls import Engine; Engine");
  const started = engine((/** @type {number | undefined} */ progress) => postMessage({ progress }));
  if (watched) python.setInterruptBuffer(steps.alarms());
  return started.answer;
}
