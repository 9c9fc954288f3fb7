// Runs the installed Kilo plugin as Kilo would. Usage: kilo-plugin.mjs PLUGIN DUMP
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";

const [path, directory] = process.argv.slice(2);
const { default: plugin } = await import(`data:text/javascript,${encodeURIComponent(readFileSync(path, "utf8"))}`);
const hooks = await plugin.server({ directory });

const message = { system: "Theirs." };
await hooks["chat.message"]({}, { message });
assert.match(message.system, /^Theirs\.\n\n.*`coverage`/);

const [search, listing] = [{ output: "found" }, { output: "listed" }];
await hooks["tool.execute.after"]({ tool: "grep", args: { pattern: "x" } }, search);
await hooks["tool.execute.after"]({ tool: "bash", args: { command: "ls" } }, listing);
assert.match(search.output, /^found\n\ngyrfalcon/);
assert.equal(listing.output, "listed");
