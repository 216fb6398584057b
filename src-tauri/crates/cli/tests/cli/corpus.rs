//! Other people's projects, read where they are. `BATON_CORPUS` names the folder that holds them.

use std::path::PathBuf;

use baton_testkit::Sandbox;
use serde_json::{Value, json};

use crate::contract::assert_holds;
use crate::team::Team;

fn project(name: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("BATON_CORPUS").unwrap()).join(name)
}

fn ask(name: &str, line: &str) -> Value {
    Team(Sandbox::empty()).ok(&format!("-C '{}' {line}", project(name).display()))
}

#[test]
#[ignore = "needs BATON_CORPUS"]
fn every_real_sprint_opens_with_the_right_counts() {
    let files: Vec<_> =
        std::fs::read_dir(project("ailang/.ailang/state/sprints")).unwrap().collect();
    assert_eq!(
        ask("ailang", "sprint list")["sprints"].as_array().unwrap().len(),
        files.len().max(1)
    );
    for file in files {
        let sprint: Value =
            serde_json::from_slice(&std::fs::read(file.unwrap().path()).unwrap()).unwrap();
        let items = sprint["features"].as_array().or(sprint["milestones"].as_array()).unwrap();
        let done = items.iter().filter(|item| item["passes"] == true).count();
        let expected = json!({ "status": sprint["status"], "done": done, "total": items.len() });
        assert_holds(&ask("ailang", &format!("sprint show {}", sprint["sprint_id"])), &expected);
    }
    assert_eq!(ask("ailang", "check")["findings"], json!([]));
}

#[test]
#[ignore = "needs BATON_CORPUS"]
fn the_looping_agents_projects_open() {
    for (name, start) in [("aegis", "Implement #3900"), ("my-wiki", "Wiki lint check")] {
        let task = ask(name, "current-task show");
        assert!(
            task["title"].as_str().unwrap().starts_with(start) && task["time"].is_string(),
            "{task}"
        );
    }
    assert_holds(
        &ask("openclaw-workspace-template", "memory"),
        &json!({ "files": [{ "path": "MEMORY.md" }], "warning": null }),
    );
    for name in ["aegis", "my-wiki", "openclaw-workspace-template"] {
        assert_eq!(ask(name, "check")["findings"], json!([]));
    }
}

/// `expected.json` lists each project's folder, its convention and what that convention's tool counts.
#[test]
#[ignore = "needs BATON_CORPUS"]
fn the_projects_of_other_tools_give_their_own_counts() {
    let expected: Vec<Value> =
        serde_json::from_slice(&std::fs::read(project("expected.json")).unwrap()).unwrap();
    assert!(expected.len() >= 10);
    for one in &expected {
        let items = ask(one["folder"].as_str().unwrap(), "item list")["items"].take();
        let items = items.as_array().unwrap();
        let sum =
            |key: &str| items.iter().map(|item| item["tasks"][key].as_u64().unwrap()).sum::<u64>();
        let counted = json!({
            "items": items.len(),
            "items_done": items.iter().filter(|item| item["is_finished"] == true).count(),
            "tasks": sum("total"),
            "tasks_done": sum("done"),
        });
        assert_holds(one, &counted);
    }
}
