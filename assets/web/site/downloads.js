// Fetches the runtime, once. A file's name holds its hash, so a cached copy is never stale.

/** @import { Download } from "./engine.d.ts" */
import { contents, HOME } from "./contents.js";

const LONGEST_SILENCE_MS = 30_000;

/** Browsers offer this cache only over HTTPS and on localhost. Elsewhere the HTTP cache serves. */
const store = globalThis.caches?.open(HOME).catch(() => undefined);

/** @type {Record<string, Blob>} */
let fetched = {};
/** @type {RequestCache} */
let policy = "force-cache";

/**
 * Fetch the runtime's files. After a failure, another call fetches only what is still missing.
 * @param {(done: number, total: number) => void} report Is told the bytes so far.
 */
export async function download(report) {
  const { downloads } = contents;
  const total = downloads.reduce((sum, file) => sum + file.size, 0);
  const arrived = downloads.map((file) => fetched[file.name]?.size ?? 0);
  const results = await Promise.allSettled(
    downloads.map(async (file, index) => {
      fetched[file.name] ??= await obtain(file, (bytes) => {
        arrived[index] = bytes;
        const done = arrived.reduce((sum, size) => sum + size);
        report(done, total);
      });
    }),
  );
  const failed = results.find((result) => result.status === "rejected");
  if (!failed) return fetched;
  policy = "reload";
  throw failed.reason;
}

/** @type {Blob | undefined} */
let snapshot;

/** Find the snapshot of Python's memory that an earlier start of this build made. */
export async function recallSnapshot() {
  try {
    return (snapshot ??= await (await (await store)?.match(contents.snapshot))?.blob());
  } catch {
    return undefined;
  }
}

/**
 * Keep a snapshot of Python's memory for later starts.
 * @param {Blob} memory
 */
export async function keepSnapshot(memory) {
  snapshot = memory;
  await (await store)?.put(contents.snapshot, new Response(memory)).catch(() => undefined);
}

/** Drop a snapshot that Python could not start from. */
export async function forgetSnapshot() {
  snapshot = undefined;
  await (await store)?.delete(contents.snapshot);
}

/** Drop files that turned out to be damaged. */
export async function forgetDownloads() {
  fetched = {};
  policy = "reload";
  const cache = await store;
  await Promise.all(contents.downloads.map((file) => cache?.delete(file.url)));
}

/** Keep this build's files for the next visit, even an offline one, and drop older builds'. */
export async function keepForNextVisit() {
  const cache = await store;
  if (!cache || !navigator.serviceWorker) return;
  await navigator.serviceWorker.register("offline.js");
  const { files, downloads } = contents;
  const current = [".", contents.snapshot, ...files, ...downloads.map((file) => file.url)].map(
    absolute,
  );
  const kept = (await cache.keys()).map((request) => request.url);
  const missing = [".", ...files].map(absolute).filter((url) => !kept.includes(url));
  await cache.addAll(missing.map((url) => new Request(url, { cache: "force-cache" })));
  await Promise.all(kept.filter((url) => !current.includes(url)).map((url) => cache.delete(url)));
}

/** @param {string} url */
function absolute(url) {
  return new URL(url, location.href).href;
}

/**
 * Return a file from the cache, or else from the network.
 * @param {Download} file
 * @param {(bytes: number) => void} report
 */
async function obtain(file, report) {
  const cache = await store;
  let blob = await (await cache?.match(file.url))?.blob();
  if (!blob) {
    blob = await receive(file, report);
    // A full disk costs only the next visit's speed.
    await cache?.put(file.url, new Response(blob)).catch(() => undefined);
  }
  report(blob.size);
  return blob;
}

/**
 * Fetch a file, and give up if it stalls or has the wrong size.
 * @param {Download} file
 * @param {(bytes: number) => void} report
 */
async function receive({ url, size }, report) {
  const line = new AbortController();
  const wait = () => setTimeout(() => line.abort(new Error(`${url}: stalled`)), LONGEST_SILENCE_MS);
  let silence = wait();
  try {
    const response = await fetch(url, { cache: policy, signal: line.signal });
    if (!response.ok || !response.body) throw new Error(`${url}: HTTP ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    let bytes = 0;
    for (let read = await reader.read(); !read.done; read = await reader.read()) {
      clearTimeout(silence);
      silence = wait();
      chunks.push(read.value);
      report((bytes += read.value.length));
    }
    if (bytes !== size) throw new Error(`${url}: ${bytes} of ${size} bytes`);
    return new Blob(chunks);
  } finally {
    clearTimeout(silence);
  }
}
