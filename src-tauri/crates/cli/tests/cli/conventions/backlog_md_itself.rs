//! The real Backlog.md on Baton's result, and Baton on its result.

use serde_json::Value;

use super::{board, output_of, project, tool};
use crate::team::Team;

const SETTINGS: &str = "project_name: \"Depot\"\ndefault_status: \"To Do\"\n\
    statuses: [\"To Do\", \"In Progress\", \"Shipped\"]\nremote_operations: false\n\
    check_active_branches: false\ntask_prefix: \"job\"\n";

fn backlog(team: &Team, line: &str) -> String {
    output_of(tool(team, "backlog", line))
}

fn status_of(team: &Team, id: &str) -> Value {
    let list: Value = serde_json::from_str(&backlog(team, "task list --json")).unwrap();
    list["tasks"].as_array().unwrap().iter().find(|task| task["id"] == id).unwrap()["status"]
        .clone()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn each_reads_what_the_other_wrote() {
    let team = project(&[("backlog/config.yml", SETTINGS)]);
    backlog(&team, "task create 'Pack: \"tea\" & 茶' --ac Boxed --ac Weighed -a @codex -l dock");
    backlog(&team, "task create Ship --dep JOB-1 --priority high");
    backlog(&team, "task create Label --parent JOB-2");
    team.commit_all("Plan the work");
    assert_eq!(board(&team), ["JOB-1 up-next 0/2", "JOB-2 up-next 0/0", "JOB-2.1 up-next 0/0"]);
    assert_eq!(team.ok("item show JOB-1")["title"], "Pack: \"tea\" & 茶");
    assert_eq!(team.ok("item show JOB-2")["waits_for"][0]["id"], "JOB-1");
    assert_eq!(team.ok("item show JOB-2.1")["parent"], "backlog-md:JOB-2");

    team.ok("item start JOB-1");
    assert_eq!(status_of(&team, "JOB-1"), "In Progress");
    team.ok(&format!("item tick JOB-1 --line {}", team.ok("item show JOB-1")["boxes"][0]["line"]));
    assert!(backlog(&team, "task JOB-1 --plain").contains("- [x] #1 Boxed"));
    backlog(&team, "task edit JOB-1 --check-ac 2 --notes 'Twelve boxes'");
    assert_eq!(board(&team)[0], "JOB-1 review 2/2");

    team.ok("item close JOB-1");
    assert_eq!(status_of(&team, "JOB-1"), "Shipped");
    backlog(&team, "task edit JOB-1 --add-label late");
    assert_eq!(team.ok("item show JOB-1")["acceptance"]["has_changed_since"], false);
    assert_eq!(team.ok("item show JOB-2")["waits_for"], Value::Array(Vec::new()));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn backlog_md_writes_nothing_while_baton_holds_its_lock() {
    let team = project(&[("backlog/config.yml", SETTINGS)]);
    backlog(&team, "task create Pack");
    team.commit_all("Plan the work");
    // The hook runs in the middle of Baton's write, which is when the lock is held.
    team.hook(
        "pre-commit",
        "#!/bin/sh\ntouch ../held\nwhile [ ! -e ../go ]; do sleep 0.05; done\n",
    );
    let mut start = team.start("item start JOB-1");
    baton_testkit::eventually("the hook runs", || team.beside("held").exists());
    let edit = tool(&team, "backlog", "task edit JOB-1 --title Unpack").output().unwrap();
    std::fs::write(team.beside("go"), "").unwrap();
    assert!(start.wait().unwrap().success());
    assert!(!edit.status.success(), "{edit:?}");
    assert_eq!(team.ok("item show JOB-1")["title"], "Pack");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn both_count_criteria_alike_in_odd_files() {
    let [heading, begin, end] =
        ["## Acceptance Criteria\n", "<!-- AC:BEGIN -->\n", "<!-- AC:END -->\n"];
    let boxes = "- [x] #1 One\n- [ ] Two\n- [X] #3 Three\n  - [ ] Four\n* [ ] Five\n";
    let bodies = [
        [heading, begin, boxes, end].concat(),
        [heading, "\n", begin, boxes, end, "\n", heading, begin, boxes, end].concat(),
        [heading, boxes, "\n## Notes\n", boxes].concat(),
        [heading, begin, boxes].concat(),
        ["## Critères\n", begin, boxes, end].concat(),
        [heading, "Some words.\n", begin, boxes, end].concat(),
    ];
    let team = project(&[("backlog/config.yml", SETTINGS)]);
    for (body, number) in bodies.iter().zip(1..) {
        let text = format!("---\nid: JOB-{number}\ntitle: Odd\nstatus: To Do\n---\n\n{body}");
        team.write(&format!("backlog/tasks/job-{number} - Odd.md"), text);
    }
    let list: Value = serde_json::from_str(&backlog(&team, "task list --json")).unwrap();
    let line = |task: &Value| {
        format!(
            "{} up-next {}/{}",
            task["id"].as_str().unwrap(),
            task["acceptanceCriteriaCompleted"],
            task["acceptanceCriteriaCount"]
        )
    };
    assert_eq!(board(&team), Vec::from_iter(list["tasks"].as_array().unwrap().iter().map(line)));
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs a tool from npm")]
fn backlog_md_reads_the_fields_that_baton_sets_and_clears() {
    let team = project(&[("backlog/config.yml", SETTINGS)]);
    backlog(&team, "task create Pack --assignee @bo");
    team.commit_all("Plan the work");
    let seen = || backlog(&team, "task view JOB-1 --plain");
    team.ok("item edit JOB-1 --title 'Pack: #all' --priority high --due 2027-04-03 --owner Ada");
    assert!(
        ["Pack: #all", "High", "2027-04-03", "@Ada"].iter().all(|text| seen().contains(text)),
        "{}",
        seen()
    );
    team.ok("item edit JOB-1 --priority none --due none --owner none");
    assert!(
        ["High", "2027-04-03", "Assignee"].iter().all(|text| !seen().contains(text)),
        "{}",
        seen()
    );
}
