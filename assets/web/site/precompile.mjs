// Run by `arena site` under Node, with a folder that holds Pyodide and the unpacked packages.
// It starts the engine as a browser will, and has it compile every module that it loaded.

import { join } from "node:path";
import { argv, exit, stderr } from "node:process";
import { pathToFileURL } from "node:url";

const stage = argv[2];
try {
  const { loadPyodide } = await import(pathToFileURL(join(stage, "pyodide.mjs")).href);
  const python = await loadPyodide({ indexURL: stage });
  python.mountNodeFS("/packages", join(stage, "packages"));
  python.runPython(`
import sys
sys.path += ["/packages/arena", "/packages/libraries"]
from arena.web.engine.precompile import precompile
precompile()
`);
} catch (error) {
  stderr.write(`error: ${String(error).trim().split("\n").at(-1)}\n`);
  exit(1);
}
