//! A file of calls, which run in order in one new folder. Indented under each is what it answered.
//!
//! | Line | Runs |
//! |---|---|
//! | `$ sp show 7` | That command, with `--json` |
//! | `> search {"text": "tea"}` | That MCP tool |
//! | `! echo tea > a.md` | A shell command, to set something up |
//!
//! A line that ends in ` => NAME` keeps its answer's `id`, for later lines to use as `@NAME`.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use baton_testkit::Sandbox;
use serde_json::Value;

use super::client::{self, McpClient};
use super::frozen::{self, Facts};
use super::shape;

pub struct Step {
    pub line: String,
    pub answer: Facts,
}

pub enum Call {
    Command(Vec<String>),
    Tool(String, Value),
    Shell(String),
    Comment,
}

impl Call {
    pub fn of(line: &str) -> Self {
        match line.split(" => ").next().unwrap().split_once(' ') {
            Some(("$", words)) => Self::Command(shlex::split(words).unwrap()),
            Some((">", call)) => {
                let (tool, input) = call.split_once(' ').unwrap();
                Self::Tool(tool.to_owned(), serde_json::from_str(input).unwrap())
            }
            Some(("!", script)) => Self::Shell(script.to_owned()),
            Some(("#", _)) | None => Self::Comment,
            Some(_) => panic!("{line} is no call"),
        }
    }
}

pub fn read(path: &Path) -> Vec<Step> {
    let text = fs::read_to_string(path).unwrap();
    let lines = Vec::from_iter(text.lines());
    let step = |lines: &[&str]| Step {
        line: lines[0].to_owned(),
        answer: frozen::parse(lines[1..].iter().copied()),
    };
    lines.chunk_by(|_, next| next.starts_with(' ')).map(step).collect()
}

/// Makes the calls, and returns each way in which an answer falls short of the recorded one.
pub fn replay(path: &Path) -> Vec<String> {
    let sandbox = Sandbox::empty();
    fs::create_dir(sandbox.beside("home")).unwrap();
    let identity = "[user]\nname = Ana\nemail = ana@example.org\n[init]\ndefaultBranch = main\n";
    fs::write(sandbox.beside("home/.gitconfig"), identity).unwrap();
    let (mut mcp, mut ids) = (None, Vec::<(String, String)>::new());
    let corrected = fs::read_to_string(path.with_file_name("../corrected.txt")).unwrap_or_default();
    let (mut broken, mut recording) = (Vec::new(), String::new());
    for Step { line, answer: released } in read(path) {
        recording += &format!("{line}\n");
        let filled = ids.iter().fold(line.clone(), |line, (name, id)| line.replace(name, id));
        let (mut outcome, answer) = match Call::of(&filled) {
            Call::Command(words) => run_command(&sandbox, &words),
            Call::Tool(name, input) => {
                call_tool(mcp.get_or_insert_with(|| McpClient::start(&sandbox)), &name, &input)
            }
            Call::Shell(script) => {
                let output = sandbox.command("sh").args(["-ec", &script]).output().unwrap();
                assert!(output.status.success(), "{line}: {output:?}");
                continue;
            }
            Call::Comment => continue,
        };
        if let Some((_, name)) = line.split_once(" => ") {
            let id = answer["id"].as_str().unwrap_or_else(|| panic!("{line}: {answer}"));
            ids.push((format!("@{name}"), id.to_owned()));
        }
        outcome.extend(shape::of(&answer));
        recording += &frozen::print(&outcome, "  ");
        let mut faults = shape::broken(&released, &outcome);
        faults.retain(|fault| !corrected.contains(&format!("\n{line}: {fault}\n")));
        faults.extend(released.is_empty().then(|| "no answer is recorded".to_owned()));
        if !faults.is_empty() {
            let (file, error) = (path.display(), &answer["error"]);
            broken.push(format!("{file}: {line}\n  {}\n  error: {error}", faults.join("\n  ")));
        }
    }
    if frozen::is_recording() {
        fs::write(path, recording).unwrap();
        broken.clear();
    }
    broken
}

fn run_command(sandbox: &Sandbox, words: &[String]) -> (Facts, Value) {
    let mut command = client::baton(sandbox);
    command.args(words);
    let (exit, answer) = crate::json_of(command);
    (Facts::from([fact("exit", exit)]), answer)
}

/// A result's `isError` is recorded as exit 1.
fn call_tool(client: &mut McpClient, name: &str, input: &Value) -> (Facts, Value) {
    let result = client.call(name, input);
    let (answer, text) = (&result["structuredContent"], &result["content"][0]["text"]);
    let content = match serde_json::from_str::<Value>(text.as_str().unwrap()) {
        Ok(parsed) if parsed == *answer => "json",
        _ if *text == answer["text"] => "text",
        _ => "other",
    };
    let exit = i32::from(result["isError"] == true);
    (Facts::from([fact("exit", exit), fact("content", content)]), answer.clone())
}

fn fact(subject: &str, value: impl ToString) -> (String, BTreeSet<String>) {
    (subject.to_owned(), BTreeSet::from([value.to_string()]))
}
