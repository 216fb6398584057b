use baton_core::Page;
use baton_core::board::{self, Column, Effect, Filter};
use baton_core::stage_plans;
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::{columns, open};

#[test]
fn each_status_has_its_column() {
    let sandbox = Sandbox::project();
    for (number, status) in (10..).zip([
        "To do",
        "🚧 WIP",
        "blocked",
        "partial (half)",
        "Superseded",
        "on ice",
        "<status>",
    ]) {
        sandbox.write(&format!("stage-plan/SP-{number}.md"), stage_plan(number, "T", status));
    }
    sandbox.write("stage-plan/SP-1000-broken.md", b"\0");
    let expected =
        "Done Review UpNext UpNext InProgress InProgress Done Superseded Other Other Other";
    assert_eq!(
        columns(&open(&sandbox))
            .iter()
            .map(|card| card.split(' ').nth(1).unwrap())
            .collect::<Vec<_>>()
            .join(" "),
        expected
    );
}

#[test]
fn a_question_blocks_the_stage_plans_that_it_names_or_that_name_it() {
    let sandbox = Sandbox::project();
    let blocked = || {
        stage_plans::list(&open(&sandbox))
            .iter()
            .filter(|card| card.is_blocked)
            .map(|card| card.id.number)
            .collect::<Vec<_>>()
    };
    sandbox.write(
        "workspace/blockers/domain/boxes.md",
        "# Which boxes?\n\nIt came up in SP-001 and holds up SP-003.",
    );
    assert_eq!(blocked(), [3]);
    sandbox.replace(READY, "dusty.", "dusty. See `workspace/blockers/domain/boxes.md`.");
    assert_eq!(blocked(), [2, 3]);
    sandbox.replace("workspace/blockers/domain/boxes.md", "It came", "Status: resolved\n\nIt came");
    assert_eq!(blocked(), [0; 0]);
}

#[test]
fn done_cards_come_in_pages_with_the_latest_first() {
    let sandbox = Sandbox::project();
    for (number, day) in [(4, "09"), (5, "03")] {
        sandbox.write(
            &format!("stage-plan/SP-{number}.md"),
            stage_plan(number, "T", &format!("done\n**Closed-at:** 2026-05-{day}")),
        );
    }
    let page = |offset| {
        board::cards(&open(&sandbox), &Filter::default(), Column::Done, Page { offset, limit: 2 })
            .iter()
            .map(|card| card.id.number)
            .collect::<Vec<_>>()
    };
    assert_eq!([page(0), page(2)], [vec![4, 5], vec![1]]);
}

#[test]
fn a_drop_starts_closes_supersedes_or_is_refused() {
    let lanes = board::lanes(&open(&Sandbox::project()), &Filter::default());
    let allowed = |from: Column| {
        let moves = &lanes.iter().find(|lane| lane.column == from).unwrap().moves;
        moves
            .iter()
            .filter(|one| !matches!(one.effect, Effect::Refused(_)))
            .map(|one| format!("{:?}:{:?}", one.to, one.effect))
            .collect::<Vec<_>>()
    };
    assert_eq!(allowed(Column::UpNext), ["InProgress:Start", "Done:Close", "Superseded:Supersede"]);
    assert_eq!(
        allowed(Column::Review),
        ["InProgress:SendBack", "Done:Close", "Superseded:Supersede"]
    );
    assert_eq!(allowed(Column::Done), [""; 0]);
}
