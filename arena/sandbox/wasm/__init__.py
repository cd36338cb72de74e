"""Python in WebAssembly, under Deno: the sandbox for systems that lack native guards."""
