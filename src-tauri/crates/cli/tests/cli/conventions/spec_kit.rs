use serde_json::json;

use super::{board, changed, findings, project};
use crate::contract::assert_holds;
use crate::team::Team;

pub const SPEC: &str = "\
# Feature Specification: Gift cards

**Status**: Draft

## Requirements

- **FR-001**: A customer MUST be able to buy a card.
- **FR-002**: A card MUST show its balance.
- **FR-003**: A card MUST expire.
";
pub const TASKS: &str = "\
# Tasks: Gift cards

- [P] marks work that can run in parallel

## Phase 1: Cards

- [X] T001 [P] Add the model in src/card.py (FR-001)
- [ ] T002 Show the balance (FR-002)
  - [x] T002a Round it

```
- [ ] T099 An example
```
";
const LIST: &str = "specs/001-gift-cards/tasks.md";

fn shop() -> Team {
    project(&[
        ("specs/001-gift-cards/spec.md", SPEC),
        (LIST, TASKS),
        ("specs/001-gift-cards/checklists/wording.md", "- [ ] CHK001 Is it clear?\n"),
        ("specs/001-wish_list/plan.md", "Ask [NEEDS CLARIFICATION: is a list public?] first.\n"),
        ("specs/helpers/user_spec.rb", "describe User\n"),
    ])
}

#[test]
fn a_feature_is_a_folder_and_only_its_tasks_are_counted() {
    let team = shop();
    assert_eq!(board(&team), ["001-gift-cards in-progress 2/3", "001-wish_list up-next 0/0"]);
    let expected = json!([
        { "key": "spec-kit:001-gift-cards", "title": "Gift cards", "path": "specs/001-gift-cards" },
        { "title": "Wish list", "status": "Planned", "is_finished": false },
    ]);
    assert_holds(&team.ok("item list")["items"], &expected);
    assert_eq!(team.refusal("item show 001"), "2 ambiguous");
    team.write("specs/helpers/notes.md", "We describe users.\n");
    let found = json!([{ "path": "specs/helpers/notes.md", "item": null }]);
    assert_holds(&team.ok("search describe")["results"], &found);
    let brief = team.ok("brief")["text"].take();
    assert!(brief.as_str().unwrap().contains("T002 Show the balance (FR-002) (line 8)"), "{brief}");
}

#[test]
fn hints_stay_on_the_features_own_page() {
    let team = shop();
    assert_eq!(findings(&team.ok("check")), ["requirement-uncited 9"]);
    let own = ["requirement-uncited 9", "checklist-open 1", "named-file-missing 7"];
    assert_eq!(findings(&team.ok("item show 001-gift-cards")), own);
    assert_eq!(findings(&team.ok("item show 001-wish_list")), ["needs-clarification 1"]);
    team.write("src/card.py", "");
    team.replace(LIST, " (FR-002)", "");
    assert_eq!(findings(&team.ok("item show 001-gift-cards")), ["checklist-open 1"]);
}

#[test]
fn the_last_tick_asks_for_a_review_and_a_close_touches_no_file_of_the_feature() {
    let team = shop();
    assert_eq!(team.refusal("item close 001-gift-cards"), "1 checks-failed");
    assert_eq!(team.refusal("item tick 001-gift-cards --line 12"), "2 no-box");
    assert_eq!(team.ok("item tick 001-gift-cards --line 8")["column"], "review");
    let ticked = ["-- [ ] T002 Show the balance (FR-002)", "+- [x] T002 Show the balance (FR-002)"];
    assert_eq!(changed(&team, LIST), ticked);

    assert_eq!(team.ok("item send-back 001-gift-cards --note Cents")["column"], "in-progress");
    team.replace(LIST, "Round it", "Round it to cents");
    team.commit_all("Round to cents");
    assert_eq!(board(&team)[0], "001-gift-cards review 3/3");

    assert_eq!(team.ok("item close 001-gift-cards")["column"], "done");
    let log = ".baton/items/spec-kit/001-gift-cards.json";
    assert_eq!(team.last_commit(), format!("[001-gift-cards] close: Gift cards\n{log}"));
    team.write(LIST, format!("{}- [ ] T003 Fill a gap\n", team.read(LIST)));
    assert_eq!(board(&team)[0], "001-gift-cards in-progress 3/4");
}

#[test]
fn a_feature_without_tasks_closes_only_with_a_reason() {
    let team = shop();
    assert_eq!(team.ok("item start 001-wish_list")["column"], "in-progress");
    assert_eq!(findings(&team.run("item close 001-wish_list").1)[0], "tasks-missing 1");
    let closed = team.ok("item close 001-wish_list --force --reason 'Built by hand'");
    assert_eq!(closed["column"], "done");
}

#[test]
fn work_that_was_finished_long_ago_is_done_and_not_reviewed() {
    let team = shop();
    team.replace(LIST, "[ ] T002", "[x] T002");
    let mut commit = team.command("git");
    commit.envs(["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"].map(|name| (name, "2026-01-05T10:00Z")));
    assert!(commit.args(["commit", "-qam", "Finish"]).status().unwrap().success());
    let expected = json!({ "column": "done", "is_unreviewed": true, "closed_on": "2026-01-05" });
    assert_holds(&team.ok("item show 001-gift-cards"), &expected);
    team.ok("item close 001-gift-cards");
    assert_eq!(team.ok("item show 001-gift-cards")["is_unreviewed"], false);
}

#[test]
fn boxes_that_a_fence_hides_stop_a_close() {
    let team = shop();
    team.write(LIST, "- [x] T001 One\n\n```sh\nmake\n\n- [ ] T002 Two\n");
    let (exit, answer) = team.run("item close 001-gift-cards");
    assert_eq!((exit, findings(&answer)), (1, vec!["tasks-hidden 3".to_owned()]));
}

#[test]
fn a_task_may_be_a_heading() {
    let team = shop();
    team.write(LIST, "### [X] T001 One\n\n### [ ] T002: Two\n");
    assert_eq!(board(&team)[0], "001-gift-cards in-progress 1/2");
    team.ok("item tick 001-gift-cards --box t002");
    assert_eq!(team.read(LIST), "### [X] T001 One\n\n### [x] T002: Two\n");
}
