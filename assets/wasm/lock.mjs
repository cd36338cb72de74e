// Takes every right away from this Deno process, before any plugin's code arrives.

const PERMISSIONS = ["read", "write", "net", "env", "run", "sys", "ffi", "import"];

// Permissions do not cover all of Deno: `localStorage` and `caches` write to the disk without one,
// and a `Worker` would get them afresh. So only the globals that Pyodide needs are kept.
const KEPT = new Set(
  `globalThis undefined NaN Infinity isFinite isNaN parseFloat parseInt encodeURIComponent
  decodeURIComponent Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError JSON Math
  Intl Reflect Proxy Map Set WeakMap WeakSet WeakRef FinalizationRegistry Iterator Atomics
  ArrayBuffer SharedArrayBuffer DataView Int8Array Uint8Array Uint8ClampedArray Int16Array
  Uint16Array Int32Array Uint32Array Float16Array Float32Array Float64Array BigInt64Array
  BigUint64Array WebAssembly TextDecoder TextEncoder URL AbortController AbortSignal console crypto
  performance setTimeout clearTimeout queueMicrotask`.split(/\s+/),
);

/** Revoke every permission, and throw if one is left. */
export function revokePermissions(deno) {
  for (const name of PERMISSIONS) deno.permissions.revokeSync({ name });
  const left = PERMISSIONS.filter(
    (name) => deno.permissions.querySync({ name }).state === "granted",
  );
  if (left.length) throw new Error(`Deno kept the permissions ${left.join(", ")}`);
}

/** Delete `Deno`, `process`, `fetch` and the like, and throw if one cannot be deleted. */
export function removeGlobals() {
  for (const name of Object.getOwnPropertyNames(globalThis)) {
    if (!KEPT.has(name) && !Reflect.deleteProperty(globalThis, name) && globalThis[name]) {
      throw new Error(`Deno kept the global ${name}`);
    }
  }
}
