use std::time::{Duration, SystemTime};

use serde_json::{Value, json};

use super::{board, changed, findings, project};
use crate::contract::assert_holds;
use crate::team::{Team, ended};

pub const FILE: &str = ".taskmaster/tasks/tasks.json";

pub fn task(id: Value, status: &str, dependencies: Value, subtasks: &[&str]) -> Value {
    let subtask = |(status, id): (&&str, u32)| json!({ "id": id, "title": format!("Step {id}"), "description": "", "status": status, "dependencies": [] });
    json!({
        "id": id, "title": format!("Task {}", id.to_string().replace('"', "")), "description": "Do it.",
        "details": "", "testStrategy": "", "priority": "high", "dependencies": dependencies, "status": status,
        "subtasks": Vec::from_iter(subtasks.iter().zip(1..).map(subtask)),
    })
}

pub fn tags() -> Value {
    json!({
        "master": { "tasks": [
            task(json!(1), "in-progress", json!([]), &["done", "pending"]),
            task(json!(2), "pending", json!(["1"]), &[]),
            task(json!(3), "cancelled", json!([]), &[]),
        ] },
        "login": { "tasks": [
            task(json!("1"), "completed", json!([]), &["pending"]),
            task(json!("2"), "review", json!([1]), &["done", "cancelled"]),
        ] },
    })
}

fn with(tags: &Value) -> Team {
    project(&[(FILE, &format!("{tags:#}"))])
}

#[test]
fn every_tag_is_on_the_board_and_its_ids_are_kept_apart() {
    let team = with(&tags());
    let expected = [
        "1 in-progress 1/2",
        "2 up-next 0/0",
        "3 superseded 0/0",
        "login/1 done 0/1",
        "login/2 review 1/2",
    ];
    assert_eq!(board(&team), expected);
    assert_eq!(team.ok("item show 2")["key"], "task-master:2");
    assert_holds(
        &team.ok("item show master/2"),
        &json!({ "waits_for": [{ "key": "task-master:1" }] }),
    );
    assert_holds(&team.ok("item show 3"), &json!({ "is_finished": false, "group": "master" }));
    assert_eq!(findings(&team.ok("check")), [""; 0]);
}

#[test]
fn an_old_file_has_no_tags_and_lies_elsewhere() {
    let team = project(&[("tasks/tasks.json", &tags()["master"].to_string())]);
    assert_eq!(team.ok("item start 2")["column"], "in-progress");
    assert_eq!(team.refusal("item tick 1 --line 1"), "2 no-box");
    team.write("tasks/tasks.json", r#"{ "tasks": [{ "label": "build" }] }"#);
    assert_eq!(team.refusal("item list"), "2 no-state");
}

#[test]
fn a_close_sets_one_status_and_one_time() {
    let team = with(&tags());
    team.ok("item close login/2");
    let time = "+        \"updatedAt\": \"2026-05-04T11:00:00.000Z\"";
    let statuses = ["-        \"status\": \"review\",", "+        \"status\": \"done\","];
    assert_eq!(changed(&team, FILE), [statuses[0], statuses[1], "-        ]", "+        ],", time]);
    team.ok("undo");
    assert_eq!(team.read(FILE), format!("{:#}", tags()));
}

#[test]
fn a_subtask_sets_its_parent_but_never_closes_it() {
    let team = with(&tags());
    assert_eq!(findings(&team.run("item close master/1").1), ["tasks-open 4"]);
    let tick = |name, flag| {
        team.ok(&format!("item tick master/1 --box {name} {flag}"));
        board(&team).remove(0)
    };
    assert_eq!(tick("1.2", ""), "1 review 2/2");
    assert_eq!(tick("1.1", "--untick"), "1 in-progress 1/2");
    assert_eq!(tick("2", "--untick"), "1 up-next 0/2");
}

#[test]
fn faults_among_dependencies_are_errors_and_a_broken_task_hides_no_other() {
    let mut tags = tags();
    let tasks = &mut tags["master"]["tasks"];
    tasks[0]["dependencies"] = json!([2]);
    tasks[0]["subtasks"][0]["dependencies"] = json!([3, "1.9"]);
    tasks[0]["subtasks"][1]["id"] = json!("1");
    tags["login"]["tasks"][1]["subtasks"] = json!("none");
    let team = with(&tags);
    let answer = team.run("check").1;
    let messages =
        answer["findings"].as_array().unwrap().iter().map(|one| one["message"].as_str().unwrap());
    let expected = [
        "Work cannot start, because 1 and 2 depend on each other",
        "Its subtask 1.1 depends on 1.9, which does not exist",
        "The subtask ID 1.1 is used twice: for “Step 1” and for “Step 2”",
        "login/2 cannot be read: a task's subtasks are not a list",
    ];
    assert_eq!(Vec::from_iter(messages), expected);
    assert_eq!(board(&team)[3..], ["login/1 done 0/1", "login/2 other 0/0"]);
}

#[test]
fn a_broken_file_is_on_the_board_and_in_the_brief() {
    let team = with(&tags());
    team.replace(FILE, "\"id\": 2,", "\"id\": 2");
    assert_eq!(board(&team), ["tasks.json other 0/0"]);
    // The missing comma shows on the line after it.
    let line =
        format!("{:#}", tags()).lines().position(|line| line.contains("\"id\": 2,")).unwrap() + 2;
    let hint = team.run("item show 3").1["error"]["hint"].to_string();
    assert!(hint.contains(&format!("at line {line}:")), "{hint}");
    let brief = team.ok("brief")["text"].to_string();
    assert!(brief.contains(&format!("tasks.json:{line}")), "{brief}");
}

#[test]
fn search_finds_the_one_task() {
    let mut tags = tags();
    tags["login"]["tasks"][1]["subtasks"][0]["details"] = json!("Ask the café\nabout it.");
    let expected = json!([{ "item": "task-master:login/2", "title": "Task 2" }]);
    assert_holds(&with(&tags).ok("search cafe")["results"], &expected);
}

#[test]
fn a_write_waits_for_task_masters_lock_and_keeps_what_it_wrote() {
    let team = with(&tags());
    let lock = team.path(&format!("{FILE}.lock"));
    std::fs::create_dir(&lock).unwrap();
    let mut close = team.start("item close login/2");
    std::thread::sleep(Duration::from_millis(500));
    assert!(close.try_wait().unwrap().is_none());
    team.replace(FILE, "Task 3", "Third task");
    std::fs::remove_dir(&lock).unwrap();
    assert_eq!(ended(close).0, 0);
    assert!(team.read(FILE).contains("Third task") && !lock.exists());

    std::fs::create_dir(&lock).unwrap();
    let long_ago = SystemTime::now() - Duration::from_secs(60);
    std::fs::File::open(&lock).unwrap().set_modified(long_ago).unwrap();
    assert_eq!(team.ok("item start master/2")["column"], "in-progress");
}
