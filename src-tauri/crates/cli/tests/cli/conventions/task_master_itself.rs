//! The real Task Master on Baton's result, and Baton on its result. It is too large to install for
//! every test run, so `scripts/test-task-master` runs this.

use serde_json::Value;

use super::task_master::{FILE, tags};
use super::{board, output_of, project, tool};
use crate::team::Team;

/// Each task of a tag as `ID status`, with its subtasks' statuses.
fn listed(team: &Team, tag: &str) -> Vec<String> {
    let said =
        output_of(tool(team, "task-master", &format!("list --json --with-subtasks --tag {tag}")));
    let mut values =
        serde_json::Deserializer::from_str(&said[said.find('{').unwrap()..]).into_iter::<Value>();
    let line = |task: &Value| {
        let parts = task["subtasks"].as_array().unwrap().iter();
        let words =
            [&task["id"], &task["status"]].into_iter().chain(parts.map(|part| &part["status"]));
        Vec::from_iter(words.map(|word| word.as_str().unwrap())).join(" ")
    };
    values.next().unwrap().unwrap()["tasks"].as_array().unwrap().iter().map(line).collect()
}

#[test]
#[ignore = "needs Task Master"]
fn each_reads_what_the_other_wrote() {
    let settings = r#"{ "global": { "anonymousTelemetry": false } }"#;
    // Its list refuses the older word for done.
    let tasks = format!("{:#}", tags()).replace("completed", "done");
    let team = project(&[(FILE, &tasks), (".taskmaster/config.json", settings)]);
    team.ok("item close login/2");
    assert_eq!(listed(&team, "login")[1], "2 done done cancelled");
    let line = team.ok("item show master/1")["boxes"][1]["line"].take();
    team.ok(&format!("item tick master/1 --line {line}"));
    team.ok("item start master/2");
    assert_eq!(
        listed(&team, "master"),
        ["1 in-progress done done", "2 in-progress", "3 cancelled"]
    );

    output_of(tool(&team, "task-master", "set-status --id 2 --status review"));
    output_of(tool(&team, "task-master", "set-status --id 1.2 --status pending"));
    assert_eq!(board(&team)[..2], ["1 in-progress 1/2", "2 review 0/0"]);
    assert_eq!(team.ok("item show login/2")["acceptance"]["has_changed_since"], false);
    team.ok("item send-back master/2 --note Again");
    assert_eq!(listed(&team, "master")[1], "2 in-progress");
}
