// Runs one of the arena's Python modules in Pyodide, and saves the files that it leaves under
// /packages. With the argument `snapshot`, it saves Python's memory too.

import { boot, deno } from "./boot.mjs";

function* filesUnder(FS, folder) {
  for (const name of FS.readdir(folder).filter((name) => !/^\.\.?$/.test(name))) {
    const path = `${folder}/${name}`;
    if (FS.isDir(FS.stat(path).mode)) yield* filesUnder(FS, path);
    else yield [path.slice("/packages/".length), FS.readFile(path)];
  }
}

function saveImage(files) {
  const sizes = files.map(([path, content]) => [path, content.length]);
  const index = new TextEncoder().encode(JSON.stringify(sizes));
  const parts = [new Uint8Array(Uint32Array.of(index.length).buffer), index];
  parts.push(...files.map(([, content]) => content));
  const image = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  parts.reduce((at, part) => (image.set(part, at), at + part.length), 0);
  deno.writeFileSync("packages.bin", image);
}

try {
  const [module, snapshot] = deno.args;
  const python = await boot({ _makeSnapshot: Boolean(snapshot) });
  const { wasmTable } = python._module;
  const linked = wasmTable.length;
  python.runPython(`from ${module} import prepare; prepare()`);
  saveImage([...filesUnder(python.FS, "/packages")]);
  if (snapshot) {
    for (let index = linked; index < wasmTable.length; index++) {
      if (wasmTable.get(index)) throw new Error("an extension module is missing from linked.json");
    }
    deno.writeFileSync("snapshot.bin", python.makeMemorySnapshot());
  }
} catch (error) {
  console.error(`error: ${String(error?.message ?? error).trim().split("\n").at(-1)}`);
  deno.exit(1);
}
