use serde_json::json;

use super::{board, changed, findings, project};
use crate::contract::assert_holds;
use crate::team::Team;

pub const FIRST: &str = "backlog/tasks/task-1 - Pack.md";
const SECOND: &str = "backlog/tasks/task-2 - Ship.md";

/// `keys` are more lines of front matter, and each mark makes one criterion.
pub fn task(id: &str, status: &str, keys: &str, marks: &str) -> String {
    let line = |(mark, number)| format!("- [{mark}] #{number} Point {number}\n");
    let criteria: String = marks.chars().zip(1..).map(line).collect();
    format!(
        "---\nid: {id}\ntitle: 'Work on {id}'\nstatus: {status}\nassignee: @codex\n\
         created_date: '2026-04-01 09:00'\n{keys}---\n\n\
         ## Acceptance Criteria\n<!-- AC:BEGIN -->\n{criteria}<!-- AC:END -->\n"
    )
}

fn depot() -> Team {
    project(&[
        ("backlog/config.yml", "project_name: \"Depot\"\nonStatusChange: 'touch ran'\n"),
        (FIRST, &task("task-1", "In Progress", "", "xx")),
        (SECOND, &task("TASK-2", "To Do", "dependencies: [old-1]\n", "x ")),
        ("backlog/completed/task-10 - Buy.md", &task("TASK-10", "Done", "", " ")),
        ("backlog/archive/tasks/task-4 - Drop.md", &task("TASK-4", "To Do", "", "")),
        ("backlog/drafts/draft-1 - Idea.md", &task("DRAFT-1", "Draft", "", "")),
        ("backlog/tasks/readme.md", "# Tasks\n"),
    ])
}

#[test]
fn the_board_has_the_tasks_and_the_completed_ones() {
    let team = depot();
    assert_eq!(board(&team), ["TASK-1 review 2/2", "TASK-2 up-next 1/2", "TASK-10 done 0/1"]);
    let expected = json!({ "owner": "codex", "depends_on": ["backlog-md:TASK-1"] });
    assert_holds(&team.ok("item show task-2"), &expected);
    assert_eq!(findings(&team.ok("check")), [""; 0]);
    assert_eq!(findings(&team.ok("item show 10")), ["done-with-open-criteria 1"]);
    assert_eq!(team.refusal("item send-back 10 --note Again"), "1 already-closed");
}

#[test]
fn a_close_changes_two_values_runs_nothing_and_can_be_undone() {
    let team = depot();
    let before = team.read(FIRST);
    team.ok("item close TASK-1");
    let lines = ["-status: In Progress", "+status: Done", "+updated_date: '2026-05-04 11:00'"];
    assert_eq!(changed(&team, FIRST), lines);
    assert_eq!(team.status(), "");
    assert_eq!(team.refusal("item close TASK-1"), "3 already-closed");
    team.ok("undo");
    assert_eq!(team.read(FIRST), before);
    assert_eq!(board(&team)[0], "TASK-1 review 2/2");
}

#[test]
fn open_criteria_and_dependencies_stop_a_close_unless_a_reason_is_given() {
    let team = depot();
    let (exit, answer) = team.run("item close TASK-2");
    assert_eq!(
        (exit, findings(&answer)),
        (1, ["tasks-open 1", "dependency-open 1"].map(String::from).into())
    );
    assert_eq!(team.status(), "");
    team.ok("item close TASK-2 --force --reason '2. Shipped \"as is\"'");
    let expected =
        json!({ "column": "done", "acceptance": { "forced_because": "2. Shipped \"as is\"" } });
    assert_holds(&team.ok("item show TASK-2"), &expected);
    assert!(team.read(SECOND).contains("- [ ] #2"));
}

#[test]
fn a_teams_own_folder_and_statuses_are_followed() {
    let settings = "backlog_directory: ./work/board/\nstatuses: [Ideas, Ready, Bauen, In Review, Won't do, Live]\n";
    let team = project(&[("backlog.config.yml", settings)]);
    for (number, status) in (1..).zip(["Ready", "Bauen", "in review", "Won't do", "LIVE", "Done"]) {
        let text = task(&format!("JOB-{number}"), status, "", " ");
        team.write(&format!("work/board/tasks/job-{number} - Job.md"), text);
    }
    let columns = ["up-next", "in-progress", "review", "superseded", "done", "other"];
    let expected = (1..).zip(columns).map(|(number, column)| format!("JOB-{number} {column} 0/1"));
    assert_eq!(board(&team), Vec::from_iter(expected));
    assert_eq!(team.ok("item start JOB-1")["column"], "in-progress");
    assert_eq!(team.ok("item send-back JOB-3 --note Again")["column"], "in-progress");
    team.ok("item close JOB-2 --force --reason 'It is live'");
    let status = |id| team.ok(&format!("item show {id}"))["status"].take();
    assert_eq!(["JOB-1", "JOB-3", "JOB-2"].map(status), ["Bauen", "Bauen", "Live"]);
}

#[test]
fn accepted_work_is_never_written_down_as_cancelled() {
    let team = depot();
    team.write("backlog/config.yml", "statuses: [To Do, In Progress, Done, Cancelled]\n");
    team.replace(SECOND, "To Do", "Cancelled");
    team.ok("item close TASK-1");
    assert_eq!(team.ok("item show TASK-1")["status"], "Done");
    assert_eq!(board(&team)[..2], ["TASK-1 done 2/2", "TASK-2 superseded 1/2"]);
}

#[test]
fn a_box_keeps_its_name_when_a_start_moves_its_line() {
    let team = depot();
    team.ok("item start TASK-2");
    assert_eq!(team.ok("item tick TASK-2 --box '#2'")["remarks"], json!(["Ticked: Point 2"]));
    assert_eq!(team.refusal("item tick TASK-2 --box 3"), "2 no-box");
    assert_eq!(team.refusal("item wait TASK-10 --timeout 1s"), "1 timeout");
}

#[test]
fn criteria_are_counted_as_backlog_md_counts_them() {
    let quoted = "<!-- SECTION:DESCRIPTION:BEGIN -->\n<!-- AC:BEGIN -->\n- [x] #1 Quoted\n<!-- AC:END -->\n<!-- SECTION:DESCRIPTION:END -->\n";
    let marked = "<!-- AC:BEGIN -->\n- [x] #1 One\n- [X] #2 Two\n- [ ] Three\n  - [ ] #4 Four\n<!-- AC:END -->\n";
    let done = "## Definition of Done\n<!-- DOD:BEGIN -->\n- [ ] #1 Lint\n<!-- DOD:END -->\n";
    for (body, expected) in [
        ("## Acceptance Criteria\n\n- [x] One\n- [ ] Two\n\n## Plan\n\n- [ ] Step\n", "1/2"),
        ("## Acceptance Criteria Mapping\n\n- [x] One\n", "0/0"),
        (&quoted.replace("<!-- AC:B", "## Acceptance Criteria\n<!-- AC:B"), "1/1"),
        (quoted, "0/0"),
        (&format!("{quoted}## Acceptance Criteria\n{marked}{done}"), "1/2"),
        (&format!("## Acceptance Criteria\n{marked}\n## Acceptance Criteria\n{marked}"), "2/4"),
        (&format!("## Critères\n{marked}"), "0/0"),
        ("## Acceptance Criteria\n<!-- AC:BEGIN -->\n- [ ] #1 One\n", "0/0"),
    ] {
        let text = format!("---\nid: TASK-1\ntitle: Pack\nstatus: To Do\n---\n{body}");
        assert_eq!(board(&project(&[(FIRST, &text)])), [format!("TASK-1 up-next {expected}")]);
    }
    let text = format!(
        "---\nid: TASK-1\ntitle: Pack\nstatus: To Do\n---\n## Acceptance Criteria\n{marked}"
    );
    assert_eq!(findings(&project(&[(FIRST, &text)]).ok("item show 1")), ["criterion-uncounted 9"]);
}

#[test]
fn a_broken_task_shows_its_line_and_hides_no_other() {
    let team = depot();
    team.replace(FIRST, "'Work on task-1'", "Pack: the boxes");
    team.write("backlog/tasks/task-5 - Bare.md", "No front matter\n");
    assert_eq!(board(&team)[..3], ["TASK-1 other 2/2", "TASK-2 up-next 1/2", "TASK-5 other 0/0"]);
    assert_eq!(findings(&team.run("check").1), ["unreadable 3", "unreadable 1"]);
    assert_eq!(team.refusal("item close TASK-1 --force --reason Anyway"), "1 unreadable");
}
