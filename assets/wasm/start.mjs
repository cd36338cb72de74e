// The steps of starting Pyodide that the sandbox and the static site share.

const SIGALRM = 14;
const ALARM_MS = 200;
/** Python looks for a signal far more often than the clock needs reading. */
const LOOKS_PER_READING = 200;

/**
 * Wrap Pyodide's `createPyodideModule`, so that Python finds the image's files under /packages.
 *
 * A snapshot holds Python's memory, but not the linked code of extension modules such as NumPy's.
 * The `linked` ones are therefore loaded before Python starts, both when a snapshot is made and
 * when it is restored, so that they land at the same addresses each time.
 */
export function withPackages(createModule, images, linked, snapshot) {
  return (settings) => {
    settings.preRun.push(({ FS }) => images.forEach((image) => unpackImage(image, FS)));
    settings.onRuntimeInitialized = () => {
      for (const path of linked) {
        settings.loadDynamicLibrary(`/packages/${path}`, { global: false, nodelete: true }, {});
      }
      if (snapshot) settings.growMemory(snapshot.length);
    };
    return createModule(settings);
  };
}

/**
 * The files under /packages travel as an image: the length of an index, the index as JSON of each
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

/** Call `prepare`, and return Python's memory as that leaves it. */
export function snapshotAfter(python, prepare) {
  const { wasmTable } = python._module;
  const linked = wasmTable.length;
  prepare();
  for (let index = linked; index < wasmTable.length; index++) {
    if (wasmTable.get(index)) throw new Error("an extension module was not linked beforehand");
  }
  return python.makeMemorySnapshot();
}

/**
 * Stands in for the shared buffer in which Python looks for signals, and raises an alarm by the
 * clock. A page could share a real one only with headers that a plain file host does not send.
 */
export function alarms() {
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
