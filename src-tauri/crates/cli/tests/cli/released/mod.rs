//! Holds the JSON, exit codes and MCP tools of every release, by making its recorded calls again.

pub mod client;
mod frozen;
mod shape;
mod transcript;

use std::fs;
use std::path::{Path, PathBuf};

use baton_testkit::Sandbox;

use self::transcript::Call;

#[test]
fn every_released_call_gets_the_released_answer() {
    let paths = Vec::from_iter(frozen::releases().iter().flat_map(|one| transcripts(one)));
    let broken: Vec<_> = std::thread::scope(|scope| {
        let runs =
            Vec::from_iter(paths.iter().map(|path| scope.spawn(|| transcript::replay(path))));
        runs.into_iter().flat_map(|run| run.join().unwrap()).collect()
    });
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn every_released_tool_takes_its_released_input() {
    let today = client::McpClient::start(&Sandbox::empty()).inputs();
    frozen::assert_accepts_released_input("tools.txt", &today);
}

#[test]
fn every_released_command_and_tool_has_a_call_that_succeeds() {
    for release in frozen::releases() {
        // `baton mcp` prints no object of its own. Every call of a tool runs it.
        let mut made = vec!["baton mcp ".to_owned()];
        let steps = transcripts(&release).into_iter().flat_map(|path| transcript::read(&path));
        for step in steps.filter(|step| step.answer.get("exit").is_some_and(|it| it.contains("0")))
        {
            made.extend(match Call::of(&step.line) {
                Call::Command(words) => Some(format!("baton {} ", words.join(" "))),
                Call::Tool(name, input) => {
                    Some(format!("{name} {} ", input["operation"].as_str().unwrap_or_default()))
                }
                Call::Shell(_) | Call::Comment => None,
            });
        }
        let listed = ["arguments.txt", "tools.txt"].map(|file| release.join(file));
        let listed =
            frozen::parse(listed.map(|path| fs::read_to_string(path).unwrap()).concat().lines());
        let runnable = listed.iter().filter(|(_, facts)| facts.contains("runs")).map(|one| one.0);
        let is_made =
            |name: &&String| made.iter().any(|call| call.starts_with(&format!("{name} ")));
        let missing = Vec::from_iter(runnable.filter(|name| !is_made(name)));
        assert!(missing.is_empty(), "Add calls of {missing:?} in {}.", release.display());
    }
}

fn transcripts(release: &Path) -> Vec<PathBuf> {
    fs::read_dir(release.join("calls")).unwrap().map(|entry| entry.unwrap().path()).collect()
}
