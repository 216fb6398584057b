// An agent's whole session through the official MCP SDK. The command line's tests run this in a
// project, with the path of `baton` as its argument.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { setTimeout } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

const baton = process.argv[2];
const asPerson = (...args) => execFileSync(baton, ["--as", "Lena", ...args]);

async function connect(name) {
  const client = new Client({ name, version: "1" });
  await client.connect(
    new StdioClientTransport({ command: baton, args: ["--as", name, "mcp"], env: process.env }),
  );
  const call = (name, args = {}) => client.callTool({ name, arguments: args });
  return {
    client,
    async ok(name, args) {
      const result = await call(name, args);
      assert.equal(result.isError, false, JSON.stringify(result));
      return result.structuredContent;
    },
    async refusal(name, args) {
      const result = await call(name, args);
      assert.equal(result.isError, true, JSON.stringify(result));
      return result.structuredContent.error.code;
    },
  };
}

const result = (keep) =>
  `## Result\n\n| ID | Bucket |\n|---|---|\n| X-1 | keep |\n| X-2 | keep |\n| X-3 | drop |\n\n` +
  `## Verify block\n\n- Total items: 3\n- By bucket: keep ${keep}, drop 1\n- Samples: X-1, X-2, X-3\n`;

const ada = await connect("ada");
const { tools } = await ada.client.listTools();
for (const { name, description, inputSchema } of tools) {
  assert.ok(description.length > 30, name);
  for (const forbidden of ["force", "key_file", "public_key", "command"])
    assert.ok(!(forbidden in inputSchema.properties), `${name} offers ${forbidden}`);
}

const brief = await ada.ok("brief", { budget: 1500 });
const id = brief.text.match(/## Your stage-plan\s+- \*\*(SP-\d+)/)[1];
assert.equal(id, "SP-003");
const { fence } = await ada.ok("lease", { operation: "claim", name: id });
await ada.ok("stage_plan", { operation: "start", id });

const new_ = { operation: "new", stage_plan: id, title: "Apply log", lens: "apply-log" };
const { path } = await ada.ok("artifact", { ...new_, text: result(5) });
assert.equal(await ada.refusal("verify", { operation: "file", file: path }), "verify-mismatch");
const close = { operation: "close", id, fence };
assert.equal(await ada.refusal("stage_plan", close), "checks-failed");
assert.equal(await ada.refusal("stage_plan", { ...close, force: true, reason: "Late" }), "usage");
assert.equal(await ada.refusal("stage_plan", { operation: "close", id: "--force" }), "not-found");
assert.equal(await ada.refusal("stage_plan", { ...close, dry_run: "yes" }), "usage");

const about = (name) => tools.find((tool) => tool.name === name).annotations;
assert.deepEqual(
  [about("wait").readOnlyHint, about("artifact").destructiveHint, about("search").readOnlyHint],
  [false, true, true],
);
const hi = { operation: "send", agent: "bob", text: "Hi" };
const [whole, short] = [await ada.ok("message", hi), await ada.ok("message", { ...hi, brief: true })];
assert.ok(whole.files[0].changes && short.commit && !short.files[0].changes);
const unfenced = await ada.client.callTool({ name: "stage_plan", arguments: { operation: "close", id } });
assert.match(
  unfenced.structuredContent.error.hint,
  /the argument “fence”.*the tool `lease` \(operation “list”\)/,
);

// A wait tells of its progress, and ends when it is cancelled.
const request = await ada.ok("proposal", { operation: "propose", action: "Sell", reason: "Room" });
const isWaiting = () => readdirSync(".git/baton/present").some((name) => name.startsWith(request.id));
const cancelling = new AbortController();
const long = { name: "wait", arguments: { operation: "approval", id: request.id, timeout: "1h" } };
const onprogress = () => isWaiting() && cancelling.abort();
await assert.rejects(
  ada.client.callTool(long, undefined, { signal: cancelling.signal, onprogress }),
  /abort/i,
);
for (let tries = 0; isWaiting(); tries += 1) {
  assert.ok(tries < 300, "the wait goes on");
  await setTimeout(100);
}

// A wait does not hold up other calls.
const waiting = ada.ok("wait", { operation: "review", id });
assert.equal((await ada.ok("search", { text: "X-3 drop" })).results[0].path, path);
asPerson("sp", "send-back", id, "--note", "There are only two to keep");
assert.equal((await waiting).note, "There are only two to keep");
await ada.client.close();

const bob = await connect("bob");
assert.equal(await bob.refusal("lease", { operation: "claim", name: id }), "lease-held");
await bob.client.close();

// The next session remembers nothing.
const again = await connect("ada");
assert.match((await again.ok("brief")).text, /fence 1\b[\s\S]*Sent back:\*\* There are only two to keep/);
assert.match((await again.ok("show", { path })).text, /keep 5/);
await again.ok("artifact", { operation: "write", file: path, text: result(2) });
assert.equal((await again.ok("verify", { operation: "file", file: path })).state, "ok");
await again.ok("stage_plan", {
  ...close,
  note: "- The tape is used up",
  next: "Load the van",
  context: "Mind the step",
});
assert.match(
  (await again.ok("brief")).text,
  /SP-004 Load the van[\s\S]*Mind the step[\s\S]*The tape is used up/,
);

const proposal = await again.ok("proposal", {
  operation: "propose",
  action: "Sell the shelf",
  reason: "Empty",
});
assert.equal(await again.refusal("proposal", { operation: "grant", id: proposal.id }), "usage");
assert.equal(
  await again.refusal("wait", { operation: "approval", id: proposal.id, timeout: "0" }),
  "timeout",
);
const question = await again.ok("blocker", { operation: "raise", title: "Which van?", blocks: ["SP-004"] });
assert.equal(
  await again.refusal("blocker", { operation: "settle", path: question.path, text: "Mine" }),
  "not-a-note",
);
assert.equal(
  await again.refusal("artifact", { operation: "write", file: path, text: "Late" }),
  "already-closed",
);
for (const file of ["../outside.md", "TOOLS.md"]) {
  assert.equal(await again.refusal("verify", { operation: "file", file }), "not-found");
  assert.equal(await again.refusal("sprint", { operation: "show", sprint: file }), "not-found");
  await again.refusal("show", { path: file });
}
await again.ok("message", { operation: "send", agent: "bob", payload: { type: "hello" } });
assert.equal((await again.ok("message", { operation: "inbox", agent: "bob" })).messages[0].from, "ada");
await again.ok("action", { operation: "begin", key: "mail" });
assert.equal(await again.refusal("action", { operation: "begin", key: "mail" }), "outcome-unknown");
await again.client.close();
