// Runs one of the arena's Python modules in Pyodide, and saves the files that it leaves under
// /packages. With the argument `snapshot`, it saves Python's memory too.

import { boot, deno } from "./boot.mjs";
import { snapshotAfter } from "./start.mjs";

/** Yield the path and the content of every file in a folder of Pyodide's file system. */
function* filesUnder(FS, folder) {
  for (const name of FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name))) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) yield* filesUnder(FS, path);
    else yield [path.slice("/packages/".length), FS.readFile(path)];
  }
}

/** Write the files as packages.bin, in the format that start.mjs describes. */
function saveImage(files) {
  const sizes = files.map(([path, content]) => [path, content.length]);
  const index = new TextEncoder().encode(JSON.stringify(sizes));
  const parts = [new Uint8Array(Uint32Array.of(index.length).buffer), index];
  parts.push(...files.map(([, content]) => content));
  const image = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    image.set(part, at);
    at += part.length;
  }
  deno.writeFileSync("packages.bin", image);
}

try {
  const [module, snapshot] = deno.args;
  const python = await boot({ _makeSnapshot: Boolean(snapshot) });
  const prepare = () => python.runPython(`from ${module} import prepare; prepare()`);
  if (snapshot) deno.writeFileSync("snapshot.bin", snapshotAfter(python, prepare));
  else prepare();
  saveImage([...filesUnder(python.FS, "/packages")]);
} catch (error) {
  const lines = String(error?.message ?? error).split("\n");
  console.error(`error: ${lines.findLast((line) => line.trim())}`);
  deno.exit(1);
}
