//! The stage-pass method as teams write it who have never seen Baton.

use baton_testkit::Sandbox;
use baton_testkit::job::{APPLY_LOG, FINAL, TRIAGE};

use crate::team::Team;

#[test]
fn stages_are_read_from_a_table_or_a_list() {
    let job = Team(Sandbox::job());
    let titles = || {
        let plan = job.ok("status");
        Vec::from_iter(
            plan["stages"].as_array().unwrap().iter().map(|stage| stage["title"].clone()),
        )
    };
    assert_eq!(titles(), ["Sort", "Mend"]);
    job.write(
        "plans/PLAN-v1.md",
        "# Plan\n\n## Stages\n\n1. **S-01 Sift**: each map.\n2. **S-02 Glue**: the torn ones.\n",
    );
    assert_eq!(titles(), ["Sift", "Glue"]);
}

#[test]
fn an_open_pass_that_nobody_has_begun_can_be_started_once_and_numbers_on() {
    let job = Team(Sandbox::job());
    assert!(job.ok("sp show SP-004")["due_at"].is_null());
    job.ok("item start SP-004");
    assert_eq!(job.refusal("sp start SP-004"), "3 already-started");
    assert_eq!(job.id("artifact new SP-004 --title Orders --lens orders"), "A-06");
    assert_eq!(job.ok("show A-03")["path"], TRIAGE);
}

#[test]
fn only_a_pass_that_changes_things_needs_an_apply_log() {
    let job = Team(Sandbox::job());
    job.remove(APPLY_LOG);
    let asks = || job.ok("sp show SP-003").to_string().contains("apply-log-missing");
    assert!(!asks());
    job.replace("stage-plan/SP-003-maps.md", "Look again", "Relabel the doubtful maps");
    assert!(asks());
}

#[test]
fn the_brief_has_the_frozen_labels_and_the_outcome_of_the_pass_before() {
    let job = Team(Sandbox::job());
    job.write(
        "CLAUDE.md",
        "# Rules\n\n## Label families\n\n- `verdict` (frozen after S-01): keep, mend\n",
    );
    let brief = job.ok("brief --sp SP-003").to_string();
    for part in [
        "The verdict labels are frozen after the stage “Sort”",
        "keep, mend",
        "The drawer of pass 2 sticks.",
    ] {
        assert!(brief.contains(part), "{part}: {brief}");
    }
}

#[test]
fn a_close_mentions_an_approval_that_is_pending_on_its_files() {
    let job = Team(Sandbox::job());
    let remarks = || job.ok("sp close SP-003 --dry-run").to_string();
    assert!(!remarks().contains("Publish the verdicts"));
    job.ok(&format!("propose --action 'Publish the verdicts' --reason Due --resource {FINAL}"));
    assert!(remarks().contains("Publish the verdicts"), "{}", remarks());
}
