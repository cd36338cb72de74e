// Starts Pyodide under Deno, from the files in the working folder.

import createModule from "./pyodide.asm.mjs";
import { removeGlobals } from "./lock.mjs";
import { withPackages } from "./start.mjs";

export const deno = Deno;

/** Start Python. `options` go to `loadPyodide`. */
export async function boot(options) {
  const names = ["pyodide.asm.wasm", "python_stdlib.zip", "packages.bin", "linked.json"];
  const files = Object.fromEntries(names.map((name) => [name, deno.readFileSync(name)]));
  const linked = JSON.parse(new TextDecoder().decode(files["linked.json"]));
  const image = files["packages.bin"];
  const loader = new URL("./pyodide.mjs", import.meta.url).href;

  // Pyodide takes a bare shell for its host if it finds these, and then uses nothing of Deno's.
  removeGlobals();
  Object.assign(globalThis, { read() {}, load() {}, WorkerGlobalScope: class {} });
  globalThis.readbuffer = (path) => files[path.split("/").at(-1)];

  const { loadPyodide } = await import(loader);
  return loadPyodide({
    indexURL: "/",
    lockFileContents: {
      info: JSON.parse(deno.readTextFileSync("pyodide-lock.json")).info,
      packages: {},
    },
    jsglobals: {},
    env: { PYTHONPATH: "/packages/arena:/packages/libraries", PYTHONHASHSEED: "0" },
    createPyodideModule: withPackages(createModule, [image], linked, options._loadSnapshot),
    ...options,
  });
}
