// A plugin's child process: Python from a snapshot, with the standard streams and nothing else.

import { boot, deno } from "./boot.mjs";
import { revokePermissions } from "./lock.mjs";
import { alarms } from "./start.mjs";

const python = await boot({ _loadSnapshot: deno.readFileSync("snapshot.bin") });
revokePermissions(deno);
python.setStdin({ read: (buffer) => deno.stdin.readSync(buffer) ?? 0 });
python.setStdout({ write: (buffer) => deno.stdout.writeSync(buffer) });
python.setStderr({ write: (buffer) => deno.stderr.writeSync(buffer) });
python.setInterruptBuffer(alarms());

// Standard output is the wire, where Pyodide's report of a fatal error does not belong.
console.log = console.info = console.debug = console.warn = console.error = () => {};

// Nothing ever changes this number, so waiting for a change is a sleep that uses no CPU.
const never = new Int32Array(new SharedArrayBuffer(4));
try {
  python.pyimport("arena.sandbox.wasm.child").main((ms) => Atomics.wait(never, 0, 0, ms));
} finally {
  // Python's own loop never returns, so nothing that a plugin has scheduled ever gets to run.
  deno.exit(3);
}
