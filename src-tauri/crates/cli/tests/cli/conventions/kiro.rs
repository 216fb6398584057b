//! Kiro's specs, and cc-sdd's approvals.

use baton_testkit::Sandbox;
use baton_testkit::planners::KIRO_TASKS;
use serde_json::json;

use super::{board, changed, findings, order, project};
use crate::contract::assert_holds;
use crate::team::Team;

#[test]
fn a_parent_follows_its_required_children_and_an_optional_task_holds_nothing_back() {
    let team = Team(Sandbox::repository().with_kiro());
    assert_eq!(board(&team), ["gift-cards in-progress 1/5"]);
    assert_eq!(order(&team, "gift-cards"), ["1.1 finished", "1.2 under-way", "2 waiting"]);
    assert_eq!(findings(&team.ok("check")), ["requirement-uncited 9"]);
    assert_eq!(team.refusal("item close gift-cards"), "1 checks-failed");

    team.ok("item tick gift-cards --box 1.2");
    let ticked = [
        "-- [ ] 1. Sell cards",
        "+- [x] 1. Sell cards",
        "-  - [-] 1.2 Redeem the code",
        "+  - [x] 1.2 Redeem the code",
    ];
    assert_eq!(changed(&team, KIRO_TASKS), ticked);
    let traced = json!([{ "id": "1.1", "commits": [] }, { "tasks": [{ "id": "1.2" }], "commits": [{ "commit": team.head() }] }, { "tasks": [] }]);
    assert_holds(&team.ok("item trace gift-cards")["requirements"], &traced);
    team.ok("item tick gift-cards --box 2");
    assert_eq!(board(&team), ["gift-cards review 4/5"]);
    assert_eq!(team.ok("item close gift-cards")["column"], "done");
    team.ok("item tick gift-cards --box 1.3");
    assert!(team.read(KIRO_TASKS).contains("- [x]* 1.3"));
}

#[test]
fn a_bug_fix_is_traced_by_its_written_numbers_and_waves_give_the_order() {
    let bug = "## Current Behavior (Defect)\n\n1.1 It rounds down\n\n## Expected Behavior\n\n2.1\u{a0}It rounds to the nearest cent\n\n## Unchanged Behavior\n\n3.1 Whole sums stay\n";
    let tasks = "- [ ] 1. Test it\n  - _Requirements: 2.1, 3.1_\n- [ ] 2. Mend it\n- [ ] 3. Tell people\n\n## Task Dependency Graph\n\n```json\n{\"waves\": [{\"id\": 0, \"tasks\": [\"1\", \"3\"]}, {\"id\": 1, \"tasks\": [\"2\"]}]}\n```\n";
    let team = project(&[
        (".kiro/specs/rounding/bugfix.md", bug),
        (".kiro/specs/rounding/tasks.md", tasks),
    ]);
    assert_holds(
        &team.ok("item trace rounding")["requirements"],
        &json!([{ "id": "2.1", "tasks": [{}] }, { "id": "3.1", "tasks": [{}] }]),
    );
    assert_eq!(order(&team, "rounding"), ["1 ready", "2 waiting", "3 ready"]);
}

#[test]
fn a_document_that_cc_sdd_has_generated_waits_for_a_persons_approval() {
    let flags = |is_approved| json!({ "generated": true, "approved": is_approved });
    let approvals =
        json!({ "requirements": flags(true), "design": flags(true), "tasks": flags(false) });
    let spec = format!(
        "{:#}\n",
        json!({ "updated_at": "x", "approvals": approvals, "ready_for_implementation": false })
    );
    let team = project(&[
        (".kiro/specs/tax/spec.json", &spec),
        (".kiro/specs/tax/tasks.md", "- [ ] 1. Add tax\n"),
    ]);
    assert_holds(&team.ok("status")["needs"], &json!([{ "kind": "checklist" }]));
    team.ok("item judge tax 3 --issue 'Split the task'");
    assert_eq!(
        (team.ok("item wait tax")["note"].take(), team.ok("status")["needs"].take()),
        (json!("Tasks: Split the task"), json!([]))
    );
    team.write(".kiro/specs/tax/tasks.md", "- [ ] 1. Add tax\n- [ ] 2. Show it\n");
    assert_holds(&team.ok("status")["needs"], &json!([{ "kind": "checklist" }]));
    team.ok("item judge tax 3");
    let written = team.read(".kiro/specs/tax/spec.json");
    assert!(!written.contains("false") && team.status().is_empty(), "{written}");
}

#[test]
fn a_citation_after_the_children_is_their_parents() {
    let team = Team(Sandbox::repository().with_kiro());
    team.write(KIRO_TASKS, "- [ ] 1. Sell\n  - [ ] 1.1 Mail\n  - _Requirements: 1.1-1.2_\n- [ ] 2. Check\n  - _Requirements: All_\n");
    let both = json!({ "tasks": [{ "line": 1 }, { "line": 4 }] });
    assert_holds(
        &team.ok("item trace gift-cards")["requirements"],
        &json!([both, both, { "tasks": [{ "line": 4 }] }]),
    );
}
