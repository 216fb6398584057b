use std::fs::File;
use std::time::{Duration, SystemTime};

use baton_testkit::Sandbox;
use serde_json::json;

use crate::contract::assert_holds;
use crate::team::Team;

fn write(team: &Team, name: &str, inputs: &str, rest: &str) {
    team.write(
        &format!("artifacts/{name}.md"),
        format!("# {name}\n\n**Input:** {inputs}\n**Status:** complete\n\n{rest}"),
    );
}

fn workflow() -> Team {
    let team = Team(Sandbox::repository());
    team.write("src/a.ts", "one\n");
    write(&team, "plan", "src/a.ts", "- [ ] Do it\n");
    write(
        &team,
        "review",
        "artifacts/plan.md",
        "## Approval\n\n- [ ] Ready to proceed\n- [ ] Needs revision\n",
    );
    write(&team, "final", "review.md, plan.md", "");
    team.commit_all("Start");
    team
}

fn states(team: &Team) -> String {
    let steps = team.ok("step list")["steps"].take();
    let each = steps.as_array().unwrap().iter().map(|step| step["state"].as_str().unwrap());
    each.collect::<Vec<_>>().join(" ")
}

#[test]
fn a_step_is_stale_when_its_input_changed_and_not_when_a_box_was_ticked() {
    let team = workflow();
    team.ok("step tick plan 6");
    team.ok("step approve review");
    assert_eq!(states(&team), "source complete complete complete");

    team.ok("step revise review --note Again");
    team.replace("artifacts/review.md", "# review", "# Review");
    File::open(team.path("artifacts/review.md"))
        .unwrap()
        .set_modified(SystemTime::now() + Duration::from_secs(5))
        .unwrap();
    assert_eq!(states(&team), "source complete complete stale");
    team.write("src/a.ts", "two\n");
    team.commit_all("Change both");
    team.ok("step tick plan 6 --off");
    assert_eq!(states(&team), "source stale complete stale");
    assert_eq!(
        states(&team.cloned()),
        "source stale complete stale",
        "a checkout's times say nothing"
    );
    write(&team, "final", "review.md", "Again.");
    team.commit_all("Run it again");
    assert_eq!(states(&team), "source stale complete complete");
}

#[test]
fn a_decision_ticks_its_box_and_leaves_the_queue() {
    let team = workflow();
    let before = team.read("artifacts/review.md");
    assert_holds(
        &team.ok("approval list"),
        &json!({ "requests": [{ "kind": "step", "id": "artifacts/review.md" }] }),
    );
    assert_eq!(team.refusal("step tick review 8"), "2 not-found");
    team.ok("step revise review --note '- [x] Ready, not'");
    let note = "- Sent back by Lena Lead on 2026-05-04: - \\[x\\] Ready, not\n";
    assert_eq!(team.read("artifacts/review.md"), before.replace("[ ] Needs", "[x] Needs") + note);
    assert_eq!(
        (team.last_commit(), team.ok("approval list")["requests"].take()),
        ("[step] revise: review\nartifacts/review.md".into(), json!([]))
    );
}

#[test]
fn a_gate_passes_only_on_what_is_understood_and_holds() {
    let team = workflow();
    let conditions = [
        "plan.md: complete, not stale",
        "plan.md: all boxes ticked",
        "review.md: approved",
        "tests.md: all tests passing",
        "final.md: no failed tests",
        "final.md: reads well",
    ];
    team.write(
        ".baton/config.json",
        json!({ "gates": { "go": conditions, "ready": &conditions[..3], "empty": [] } })
            .to_string(),
    );
    let states = ["passed", "failed", "failed", "failed", "unchecked", "unchecked"]
        .map(|state| json!({ "state": state }));
    let (exit, gate) = team.run("gate go");
    assert_holds(&gate, &json!({ "passed": false, "conditions": states }));
    assert_holds(
        &gate["conditions"][3],
        &json!({ "path": "artifacts/tests.md", "next_step": "Run the step that writes it." }),
    );
    team.ok("step tick plan 6");
    team.ok("step approve review");
    assert_eq!(
        [exit, team.run("-C src gate ready").0, team.run("gate empty").0, team.run("gate other").0],
        [1, 0, 1, 2]
    );
}

#[test]
fn a_cycle_and_a_missing_input_show_for_what_they_are() {
    let team = workflow();
    write(&team, "plan", "review.md, artifacts/gone.md, the Node.js docs", "");
    let findings =
        [("plan", "step-input-missing"), ("plan", "step-cycle"), ("review", "step-cycle")];
    let findings = findings.map(
        |(name, rule)| json!({ "path": format!("artifacts/{name}.md"), "rule": rule, "line": 3 }),
    );
    assert_holds(&team.ok("check")["findings"], &json!(findings));
    assert_holds(
        &team.ok("step list")["steps"][0],
        &json!({ "path": "artifacts/gone.md", "state": "missing" }),
    );
}

#[test]
fn a_gate_has_the_conditions_of_config_and_skill_whatever_the_case() {
    let team = workflow();
    team.write(".baton/config.json", r#"{"gates": {"Go": ["plan.md: complete"]}}"#);
    team.write(
        ".claude/skills/go/SKILL.md",
        "## Prerequisites\n\n- `artifacts/review.md` is approved\n",
    );
    let conditions = json!([{ "state": "passed" }, { "state": "failed" }]);
    assert_holds(&team.run("gate go").1, &json!({ "passed": false, "conditions": conditions }));
}
