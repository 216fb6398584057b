use baton_core::formats::markdown::text_of_blocks;
use baton_core::overview::{self, Need};
use baton_core::{Mode, plans, sample};
use baton_testkit::Sandbox;
use baton_testkit::files::*;
use jiff::civil::date;

use crate::{environment, findings, open};

#[test]
fn the_overview_has_the_goal_the_progress_and_the_last_handoff() {
    let overview = overview::overview(&open(&Sandbox::project()));
    assert_eq!(
        (overview.goal.as_deref(), overview.days_left),
        (Some("Move 95% of the books by 2026-06-30."), Some(57))
    );
    assert_eq!(
        overview.stages.iter().map(|stage| (stage.closed, stage.passes)).collect::<Vec<_>>(),
        [(1, 3), (0, 0)]
    );
    assert_eq!(
        (overview.progress.start, overview.progress.closed),
        (Some(date(2026, 5, 1)), vec![(date(2026, 5, 2), 1)])
    );
    let handoff = overview.last_handoff.unwrap();
    assert_eq!(
        (text_of_blocks(&handoff.blocks).as_str(), handoff.notes.as_deref()),
        ("Shelf 1 is dusty.", Some("Mind the ladder."))
    );
}

#[test]
fn a_pass_follows_its_stage_to_a_new_number() {
    let sandbox = Sandbox::project();
    let renumbered = sandbox
        .read("plans/PLAN-v2.md")
        .replace("S-02 —", "S-03 —")
        .replace("### S-01 —", "### S-01 — Dust\n### S-02 —");
    sandbox.write("plans/PLAN-v3.md", renumbered);
    sandbox.write("plans/PLAN-current.md", "Current plan: PLAN-v3");
    sandbox.replace(PLANNED, "PLAN-v2", "PLAN-v3");
    let stages = overview::overview(&open(&sandbox)).stages;
    assert_eq!(
        stages.iter().map(|stage| (stage.title.as_str(), stage.passes)).collect::<Vec<_>>(),
        [("Dust", 1), ("Sort", 2), ("Pack", 0)]
    );
}

#[test]
fn versions_are_compared_by_number_and_default_to_the_current_one() {
    let sandbox = Sandbox::project();
    for version in [9, 10] {
        sandbox.write(&format!("plans/PLAN-v{version}.md"), sandbox.read("plans/PLAN-v2.md"));
    }
    let project = open(&sandbox);
    let pair = |from, to| {
        plans::compare(&project, from, to)
            .map(|found| (found.from.number, found.to.number, found.steps.len()))
            .map_err(|error| error.code)
    };
    assert_eq!(pair(None, None), Ok((1, 2, 1)));
    assert_eq!(pair(None, Some("v10")), Ok((9, 10, 1)));
    assert_eq!(pair(Some("PLAN-v10"), Some("1")), Ok((10, 1, 3)));
    assert_eq!(
        [pair(None, Some("v1")), pair(Some("v4"), None)],
        [Err("one-version"), Err("not-found")]
    );
}

#[test]
fn the_sample_shows_every_column_and_one_of_each_need() {
    let sandbox = Sandbox::empty();
    sample::create(&sandbox.root, &environment(&sandbox), Mode::Save).unwrap();
    let overview = overview::overview(&open(&sandbox));
    assert_eq!(overview.counts.into_values().collect::<Vec<_>>(), [2, 2, 1, 5, 1, 1]);
    assert!(matches!(
        overview.needs_you[..],
        [
            Need::Request { .. },
            ..,
            Need::Review { .. },
            Need::Problem { .. },
            Need::Question { .. },
            Need::Message { .. }
        ]
    ));
    let errors: Vec<_> =
        findings(&sandbox).into_iter().filter(|finding| finding.starts_with("Error")).collect();
    assert_eq!(errors, ["Error verify-mismatch artifacts/SP-008/A-01-review.md:91"]);
    assert_eq!(
        (
            overview.days_left,
            sandbox.git(&["log", "-1", "--format=%cs"]).as_str(),
            sandbox.status().as_str()
        ),
        (Some(18), "2026-05-03", "")
    );
    assert_eq!(
        sample::create(&sandbox.root, &environment(&sandbox), Mode::Save).unwrap_err().code,
        "not-empty"
    );
}

#[test]
fn the_outline_has_the_progress_and_reads_no_history() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    let has_read_history =
        || sandbox.listing("../cache").keys().any(|path| path.ends_with("history-2.sqlite"));
    let outline = overview::outline(&project);
    assert!(!has_read_history());
    let whole = overview::overview(&project);
    assert!(has_read_history());
    assert_eq!((outline.goal, outline.counts), (whole.goal, whole.counts));
}

#[test]
fn a_pass_follows_a_renamed_stage_by_its_former_title() {
    let sandbox = Sandbox::project();
    let stages = "### S-01 — Dust\n\n### S-02 — Tidy\n\n**Formerly:** Sort\n";
    sandbox.write("plans/PLAN-v3.md", format!("# PLAN-v3\n\n## Stages\n\n{stages}"));
    sandbox.write("plans/PLAN-current.md", "Current plan: PLAN-v3");
    let project = open(&sandbox);
    let stages = overview::overview(&project).stages;
    let passes = Vec::from_iter(stages.iter().map(|stage| (stage.title.as_str(), stage.passes)));
    assert_eq!(passes, [("Dust", 0), ("Tidy", 3)]);
}
