use baton_testkit::Sandbox;
use serde_json::json;

use crate::contract::assert_holds;
use crate::team::Team;

const FILE: &str = ".ailang/state/sprints/sprint_M-A.json";
const TEXT: &str = r#"{"sprint_id": "M-A", "status": "not_started", "own": 1.50, "features": [
  {"id": "M1_PARSE", "description": "Parse", "passes": null},
  {"id": "M2", "description": "Print", "dependencies": ["M1_PARSE"], "passes": null}]}"#;

fn team() -> Team {
    let team = Team(Sandbox::repository());
    team.write(FILE, TEXT);
    team.commit_all("Start");
    team
}

#[test]
fn a_sprint_goes_from_its_first_milestone_to_the_archive() {
    let team = team();
    team.ok("sprint milestone M-A m1 --passes true");
    assert_eq!(
        team.read(FILE),
        TEXT.replacen("null", "true", 1).replace("not_started", "in_progress")
    );
    assert_eq!(team.last_commit(), format!("[sprint] pass: M-A M1_PARSE Parse\n{FILE}"));
    team.ok("sprint pause M-A --note 'Half way'");
    assert_eq!(team.refusal("sprint pause M-A"), "3 already-so");
    let paused = json!({ "id": "M-A", "status": "paused", "done": 1, "total": 2, "checkpoint": "Half way", "next": "Print", "items": [{}, { "id": "M2" }] });
    assert_holds(&team.ok(&format!("sprint show {FILE}")), &paused);
    team.ok("sprint resume M-A");
    team.ok("sprint milestone M-A M2 --passes true");
    let finished = team.read(FILE);
    team.ok("sprint archive M-A");
    assert_eq!(team.read(&FILE.replace("sprint_", "archive/sprint_")), finished);
    assert_holds(
        &team.ok("sprint list"),
        &json!({ "sprints": [{ "status": "completed", "is_archived": true }] }),
    );
    assert_eq!(
        (team.status(), team.refusal("sprint milestone M-A M3 --passes null")),
        (String::new(), "2 not-found".into())
    );
}

#[test]
fn racing_marks_all_land() {
    let team = Team(Sandbox::repository());
    let milestones: String =
        (0..16).map(|number| format!(" --milestone 'Part {number} | 10 | It works'")).collect();
    team.ok(&format!(
        "sprint new --title 'Many parts' --plan docs/plan.md --to builder {milestones}"
    ));
    let payload = json!({ "type": "plan_ready", "sprint_id": "M-MANY-PARTS", "plan_path": "docs/plan.md", "progress_path": ".ailang/state/sprints/sprint_M-MANY-PARTS.json" });
    assert_holds(&team.ok("agent inbox builder"), &json!({ "messages": [{ "payload": payload }] }));
    assert_eq!(
        team.race(|number| format!("sprint milestone M-MANY-PARTS M{} --passes true", number + 1)),
        [0; 16]
    );
    assert_holds(
        &team.ok("sprint show M-MANY-PARTS"),
        &json!({ "done": 16, "status": "completed", "velocity": { "estimated_total_loc": 160.0 } }),
    );
    assert_eq!(team.refusal("sprint new ../x --milestone A"), "2 bad-name");
    assert_eq!(team.refusal("sprint new m-many-parts --milestone A"), "3 exists");
}

#[test]
fn other_folders_broken_files_and_contradictions_are_found() {
    let team = team();
    team.write(".ailang/state/sprints/notes.json", "not a sprint");
    team.write("sprints/sprint_cut.json", &TEXT[..50]);
    team.write(
        "work/now/sprint_B.json",
        TEXT.replace("M-A", "B").replace("not_started", "completed"),
    );
    assert_eq!(team.refusal("sprint show B"), "2 not-found");
    team.write(".baton/config.json", r#"{"sprint_folders": ["./work/now/"]}"#);
    let sprints =
        json!([{ "id": "M-A" }, { "id": "cut", "fault": { "code": "unreadable" } }, { "id": "B" }]);
    assert_holds(&team.ok("sprint list")["sprints"], &sprints);
    let findings = json!([{ "rule": "unreadable", "path": "sprints/sprint_cut.json" }, { "rule": "sprint-status" }]);
    assert_holds(&team.run("check").1["findings"], &findings);
    assert_eq!(team.refusal("sprint pause cut"), "2 unreadable");
    team.remove(".baton/config.json");
    assert_eq!(team.refusal("sprint show B"), "2 not-found");
}

#[test]
fn any_file_that_holds_a_sprint_can_be_shown() {
    let team = Team(Sandbox::empty());
    std::fs::write(team.beside("draft.json"), TEXT.replace("M-A", "")).unwrap();
    assert_holds(
        &team.ok("sprint show draft.json"),
        &json!({ "id": "draft", "done": 0, "total": 2 }),
    );
    std::fs::write(team.beside("draft.json"), "{").unwrap();
    assert_eq!(team.refusal("sprint show draft.json"), "2 unreadable");
}
