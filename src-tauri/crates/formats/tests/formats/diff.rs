use baton_formats::diff::{PlanDiff, diff_blocks, diff_plans};
use baton_formats::markdown::{Mark, for_each_run, text_of_blocks};

use crate::parse;

fn marked(old: &str, new: &str) -> String {
    let mut blocks = diff_blocks(&parse(old).blocks, &parse(new).blocks);
    for_each_run(&mut blocks, &mut |run| match run.mark {
        Some(Mark::Removed) => run.text = format!("[-{}]", run.text),
        Some(Mark::Added) => run.text = format!("[+{}]", run.text),
        None => {}
    });
    text_of_blocks(&blocks)
}

#[test]
fn only_the_changed_words_of_a_long_paragraph_are_marked() {
    let filler = "Each shelf is counted twice and the two counts are compared. ".repeat(30);
    let diff = marked(
        &format!("{filler}Move 95% by Friday. {filler}"),
        &format!("{filler}Move 99% by Monday.\n{filler}"),
    );
    assert_eq!(diff.replace(filler.trim(), "…"), "… Move [-95%][+99%] by [-Friday][+Monday]. …");
}

#[test]
fn lists_tables_and_scripts_are_compared_piece_by_piece() {
    assert_eq!(
        marked("- Budget: 10 passes\n- No overtime", "- Start in May\n- Budget: 12 passes"),
        "[+Start in May]\nBudget: [-10][+12] passes\n[-No overtime]"
    );
    assert_eq!(
        marked("|a|b|\n|-|-|\n|north|1,800|", "|a|b|\n|-|-|\n|north|1,900|\n|south|4|"),
        "a b\nnorth [-1,800][+1,900]\n[+south] [+4]"
    );
    assert_eq!(marked("迁移所有合同", "迁移部分合同"), "迁移[-所有][+部分]合同");
    assert_eq!(marked("See [it](a.md) now", "See [it](b.md) now"), "See [-it][+it] now");
    assert_eq!(marked("**Goal:** one\ntwo", "Goal: one two"), "Goal: one two");
}

#[test]
fn a_box_that_was_ticked_shows_as_a_change() {
    assert_eq!(marked("- [ ] Ready\n- [x] Read", "- [x] Ready\n- [x] Read"), "[+Ready]\nRead");
}

fn diff(old: &[(&str, &str)], new: &[(&str, &str)]) -> Vec<String> {
    let plan = |stages: &[(&str, &str)]| {
        let stages: String = stages
            .iter()
            .zip(1..)
            .map(|((title, body), n)| format!("### S-{n:02} — {title}\n{body}\n\n"))
            .collect();
        parse(&format!("# PLAN\n\n## Project goal\n\nMove 9 shelves.\n\n## Stages\n\n{stages}"))
    };
    let diff = diff_plans(&plan(old), &plan(new), "");
    assert!(!diff.goal_changed);
    diff.stages
        .iter()
        .map(|stage| format!("{} {} {:?}", stage.id, stage.title, stage.change))
        .collect()
}

const COUNT: (&str, &str) =
    ("Count", "**Status:** open\n**Goal:** List every shelf in the north room.");
const PACK: (&str, &str) = ("Pack", "**Goal:** Put books into numbered boxes.");
const SHIP: (&str, &str) = ("Ship", "**Goal:** Drive the van across town.");

#[test]
fn an_inserted_stage_is_one_addition() {
    assert_eq!(
        diff(&[COUNT, SHIP], &[COUNT, PACK, SHIP]),
        ["S-01 Count Same", "S-02 Pack Added", "S-03 Ship Moved"]
    );
    assert_eq!(
        diff(&[COUNT, PACK, SHIP], &[COUNT, SHIP]),
        ["S-01 Count Same", "S-02 Pack Removed", "S-02 Ship Moved"]
    );
}

#[test]
fn a_renamed_stage_is_known_by_its_content_and_then_by_its_id() {
    assert_eq!(
        diff(&[SHIP], &[PACK, ("Deliver", SHIP.1)]),
        ["S-01 Pack Added", "S-02 Deliver Changed"]
    );
    assert_eq!(diff(&[SHIP], &[PACK]), ["S-01 Pack Changed"]);
}

#[test]
fn a_status_line_or_a_followed_renumbering_is_no_change() {
    assert_eq!(
        diff(&[COUNT], &[("Count", "- Status: done\n\nGoal: List every shelf in the north room.")]),
        ["S-01 Count Same"]
    );
    let (before, after) = (("Sign", "After S-01."), ("Sign", "After S-02."));
    assert_eq!(
        diff(&[SHIP, before], &[PACK, SHIP, after]),
        ["S-01 Pack Added", "S-02 Ship Moved", "S-03 Sign Moved"]
    );
}

#[test]
fn the_summary_says_what_was_not_declared() {
    let plan = |version, share, budget| {
        parse(&format!(
            "# PLAN-v{version}\n\n**Version:** {version}\n\n## Goal\n\nMove {share}.\n\n## Constraints\n\n- Budget: {budget} passes\n- No overtime\n"
        ))
    };
    let points = |diff: PlanDiff| {
        diff.summary.into_iter().map(|point| (point.label, point.is_undeclared)).collect::<Vec<_>>()
    };
    let (old, new) = (plan(1, "95%", 10), plan(2, "99%", 12));
    assert_eq!(
        points(diff_plans(&old, &new, "Now 99 percent.")),
        [("Goal".into(), false), ("Budget".into(), true)]
    );
    assert_eq!(
        points(diff_plans(&old, &new, "Larger budgets")),
        [("Goal".into(), true), ("Budget".into(), false)]
    );
    assert!(diff_plans(&old, &new, "").goal_changed);
    let (old, new) = (plan(1, "all by 31 January", 10), plan(2, "all by 14 February", 10));
    assert_eq!(
        points(diff_plans(&old, &new, "The deadline moved two weeks.")),
        [("Goal".into(), false)]
    );
}
