// Starts Pyodide under Deno, from the files in the working folder.

import createModule from "./pyodide.asm.mjs";
import { removeGlobals } from "./lock.mjs";

export const deno = Deno;

/**
 * The files under /packages travel as one image: the length of an index, the index as JSON of each
 * path and its size, and then the contents. arena/sandbox/wasm/pyodide.py writes the same format.
 */
function unpackImage(image, FS) {
  let at = 4 + new DataView(image.buffer, image.byteOffset).getUint32(0, true);
  const folders = new Set();
  for (const [path, size] of JSON.parse(new TextDecoder().decode(image.subarray(4, at)))) {
    const folder = `/packages/${path}`.replace(/\/[^/]*$/, "");
    if (!folders.has(folder)) FS.mkdirTree(folder);
    folders.add(folder);
    FS.writeFile(`/packages/${path}`, image.subarray(at, (at += size)), { canOwn: true });
  }
}

/**
 * Start Python. `options` go to `loadPyodide`.
 *
 * A snapshot holds Python's memory, but not the linked code of extension modules such as NumPy's.
 * The `linked` ones are therefore loaded before Python starts, both when a snapshot is made and
 * when it is restored, so that they land at the same addresses each time.
 */
export async function boot(options) {
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.bin", "linked.json"];
  const files = Object.fromEntries(names.map((name) => [name, deno.readFileSync(name)]));
  const linked = JSON.parse(new TextDecoder().decode(files["linked.json"]));
  const loader = new URL("./pyodide.mjs", import.meta.url).href;

  // Pyodide takes a bare shell for its host if it finds these, and then uses nothing of Deno's.
  removeGlobals();
  Object.assign(globalThis, { read() {}, load() {}, WorkerGlobalScope: class {} });
  globalThis.readbuffer = (path) => files[path.split("/").at(-1)];

  const { loadPyodide } = await import(loader);
  return loadPyodide({
    indexURL: "/",
    lockFileContents: { info: JSON.parse(deno.readTextFileSync("pyodide-lock.json")).info, packages: {} },
    jsglobals: {},
    env: { PYTHONPATH: "/packages/arena:/packages/libraries", PYTHONHASHSEED: "0" },
    createPyodideModule(settings) {
      settings.preRun.push(({ FS }) => unpackImage(files["packages.bin"], FS));
      settings.onRuntimeInitialized = () => {
        for (const path of linked) {
          settings.loadDynamicLibrary(`/packages/${path}`, { global: false, nodelete: true }, {});
        }
        if (options._loadSnapshot) settings.growMemory(options._loadSnapshot.length);
      };
      return createModule(settings);
    },
    ...options,
  });
}
