//! Baton as a program sees it: a command with `--json`, and MCP's JSON-RPC with no SDK in between.

use std::collections::BTreeSet;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdout, Command, Stdio};

use baton_testkit::Sandbox;
use serde_json::{Value, json};

use super::frozen::Facts;

/// `RELEASED_PROGRAM` names another debug build to run, such as that of a release.
pub fn baton(sandbox: &Sandbox) -> Command {
    let program = std::env::var("RELEASED_PROGRAM").unwrap_or(crate::BATON.to_owned());
    let mut command = sandbox.command(program);
    command.env("BATON_NOW", crate::NOW).arg("--json");
    command
}

pub struct McpClient {
    server: Child,
    replies: Lines<BufReader<ChildStdout>>,
    last_id: u32,
}

impl McpClient {
    pub fn start(sandbox: &Sandbox) -> Self {
        let mut command = baton(sandbox);
        command.args(["mcp", "--as", "ada"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut server = command.spawn().unwrap();
        let replies = BufReader::new(server.stdout.take().unwrap()).lines();
        let mut client = Self { server, replies, last_id: 0 };
        let about = json!({ "name": "test", "version": "1" });
        let hello =
            json!({ "protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": about });
        client.request("initialize", hello);
        client.send(json!({ "jsonrpc": "2.0", "method": "notifications/initialized" }));
        client
    }

    pub fn call(&mut self, tool: &str, input: &Value) -> Value {
        self.request("tools/call", json!({ "name": tool, "arguments": input }))
    }

    /// Sends a line as it is, and returns the next reply.
    pub fn exchange(&mut self, line: &str) -> Value {
        writeln!(self.server.stdin.as_mut().unwrap(), "{line}").unwrap();
        serde_json::from_str(&self.replies.next().unwrap().unwrap()).unwrap()
    }

    /// What each tool takes. Its fields are named like flags, to tell them from its operations.
    pub fn inputs(&mut self) -> Facts {
        let mut facts = Facts::new();
        for tool in self.request("tools/list", json!({}))["tools"].as_array().unwrap() {
            let (name, schema) = (tool["name"].as_str().unwrap(), &tool["inputSchema"]);
            let mut add = |subject: String, about: Vec<Option<String>>| {
                facts.insert(subject, BTreeSet::from_iter(about.into_iter().flatten()));
            };
            let flag = |fact: &str, holds: bool| holds.then(|| fact.to_owned());
            let operations = operations(tool["description"].as_str().unwrap());
            let is_read_only = tool["annotations"]["readOnlyHint"] == true;
            add(
                name.into(),
                vec![flag("runs", operations.is_empty()), flag("read-only", is_read_only)],
            );
            for (field, about) in schema["properties"].as_object().unwrap() {
                let choices = about["enum"].as_array().into_iter().flatten();
                let own = [
                    flag(
                        "required",
                        schema["required"].as_array().unwrap().contains(&json!(field)),
                    ),
                    flag("any-value", about["enum"].is_null()),
                    about["type"].as_str().map(|kind| format!("type={kind}")),
                    about["items"]["type"].as_str().map(|kind| format!("items={kind}")),
                ];
                let choices = choices.map(|one| one.as_str().map(|one| format!("value={one}")));
                add(format!("{name} --{field}"), choices.chain(own).collect());
            }
            for (operation, fields) in operations {
                add(format!("{name} {operation}"), vec![flag("runs", true)]);
                for field in fields.split(", ").filter(|field| !field.is_empty()) {
                    let subject = format!("{name} {operation} --{}", field.trim_end_matches('?'));
                    add(subject, vec![flag("required", !field.ends_with('?'))]);
                }
            }
        }
        facts
    }

    fn request(&mut self, method: &str, params: Value) -> Value {
        self.last_id += 1;
        self.send(
            json!({ "jsonrpc": "2.0", "id": self.last_id, "method": method, "params": params }),
        );
        let replies =
            self.replies.by_ref().map(|line| serde_json::from_str(&line.unwrap()).unwrap());
        let mut reply: Value = { replies }.find(|it: &Value| it["id"] == self.last_id).unwrap();
        assert!(reply["error"].is_null(), "{method} {params}: {reply}");
        reply["result"].take()
    }

    fn send(&mut self, message: Value) {
        writeln!(self.server.stdin.as_ref().unwrap(), "{message}").unwrap();
    }
}

impl Drop for McpClient {
    /// `wait` closes the server's input, which ends it.
    fn drop(&mut self) {
        let _ = self.server.wait();
    }
}

/// A schema is flat, so only the description says what each operation takes: `- close(id, note?): …`.
fn operations(description: &str) -> Vec<(&str, &str)> {
    let lines = description.lines().filter_map(|line| line.strip_prefix("- "));
    lines.filter_map(|line| line.split_once(')')?.0.split_once('(')).collect()
}
