"""Runs Python in WebAssembly under Deno, as the sandbox for systems that lack native guards."""
