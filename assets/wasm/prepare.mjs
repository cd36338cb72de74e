// Runs one of the arena's Python modules in Pyodide, and saves the files that it leaves under
// /packages. With the argument `snapshot`, it saves Python's memory too.

import { boot, deno } from "./boot.mjs";
import { snapshotAfter } from "./start.mjs";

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
  const prepare = () => python.runPython(`from ${module} import prepare; prepare()`);
  if (snapshot) deno.writeFileSync("snapshot.bin", snapshotAfter(python, prepare));
  else prepare();
  saveImage([...filesUnder(python.FS, "/packages")]);
} catch (error) {
  console.error(
    `error: ${String(error?.message ?? error)
      .trim()
      .split("\n")
      .at(-1)}`,
  );
  deno.exit(1);
}
