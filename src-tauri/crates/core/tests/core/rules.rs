//! Each rule with a case that fires it, and near misses that must not.

use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::findings;

pub const DONE: &str = "stage-plan/SP-001-count-the-shelf.md";
pub const DONE_ARTIFACT: &str = "artifacts/SP-001/A-01-apply-log.md";

#[track_caller]
pub fn check(edit: impl FnOnce(&Sandbox), expected: &[&str]) {
    let sandbox = Sandbox::project();
    edit(&sandbox);
    // Folded into the first commit, so that the rules about the past have nothing to say.
    sandbox.git(&["add", "--all", "--sparse"]);
    sandbox.git(&["commit", "--quiet", "--amend", "--no-edit"]);
    assert_findings(&sandbox, expected);
}

#[track_caller]
pub fn assert_findings(sandbox: &Sandbox, expected: &[&str]) {
    let found: Vec<_> = findings(sandbox)
        .iter()
        .map(|found| found.replace(DONE_ARTIFACT, "ARTIFACT").replace(DONE, "SP"))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn a_sound_project_has_no_findings() {
    check(
        |project| project.write("stage-plan/_template.md", "# SP-<NNN>\n<<<<<<< a\n=======\n"),
        &[],
    );
    check(|project| project.write("artifacts/README.md", "# What goes here\n"), &[]);
}

#[test]
fn unreadable() {
    check(
        |project| project.replace(DONE, "## Outputs", "<<<<<<< a\n=======\n>>>>>>> b\n## Outputs"),
        &["Error unreadable SP:9"],
    );
    check(
        |project| project.write(HANDOFF, "{\n  \"a\": oops\n}"),
        &["Error unreadable .planning/HANDOFF.json:2"],
    );
    check(
        |project| project.write(DONE_ARTIFACT, vec![b'x'; 17 << 20]),
        &["Error unreadable ARTIFACT:1"],
    );

    check(|project| project.write("artifacts/SP-001/big.csv", vec![0; 17 << 20]), &[]);
}

#[test]
#[cfg(unix)]
fn links() {
    use std::os::unix::fs::symlink;
    check(
        |project| symlink(project.beside("."), project.path("plans/PLAN-v9.md")).unwrap(),
        &["Error unreadable plans/PLAN-v9.md:1"],
    );
    let link_to = |target| {
        move |project: &Sandbox| {
            project.remove("plans/PLAN-current.md");
            symlink(target, project.path("plans/PLAN-current.md")).unwrap();
        }
    };
    check(link_to("PLAN-v3.md"), &["Error plan-pointer plans/PLAN-current.md:1"]);
    check(link_to("PLAN-v2.md"), &[]);
}

#[test]
fn plan_pointer() {
    check(
        |project| project.write("plans/PLAN-current.md", "\nCurrent plan: PLAN-v3"),
        &["Error plan-pointer plans/PLAN-current.md:2"],
    );
    check(
        |project| {
            project.write("plans/PLAN-current.md", "Active plan: none yet\n\nActive plan: PLAN-v7")
        },
        &[],
    );
}

#[test]
fn sp_duplicate_id() {
    let expected = [
        "Error sp-duplicate-id stage-plan/SP-003-pack-the-boxes.md:1",
        "Error sp-duplicate-id stage-plan/SP-3-twin.md:1",
    ];
    check(
        |project| project.write("stage-plan/SP-3-twin.md", stage_plan(3, "Twin", "planned")),
        &expected,
    );
    check(
        |project| project.write("stage-plan/SP-030-other.md", stage_plan(30, "Other", "planned")),
        &[],
    );
}

#[test]
fn output_missing() {
    let promise = |project: &Sandbox| {
        project.replace(DONE, "## Outputs\n\n", "## Outputs\n\n- `out/list.csv`\n")
    };
    check(promise, &["Error output-missing SP:11"]);
    let excuses: [fn(&Sandbox); 3] = [
        |project| project.write("out/list.csv", "id"),
        |project| project.write(".gitignore", "/out/\n"),
        |project| {
            project.write("out/list.csv", "id");
            project.git(&["add", "out"]);
            project.git(&["commit", "--quiet", "--all", "--amend", "--no-edit"]);
            project.git(&[
                "sparse-checkout",
                "set",
                "plans",
                "stage-plan",
                "artifacts",
                ".planning",
            ]);
            assert!(!project.path("out").exists());
        },
    ];
    for excuse in excuses {
        check(|project| [promise, excuse].iter().for_each(|edit| edit(project)), &[]);
    }
    check(|project| project.replace(DONE, "`artifacts/SP-001/", "`"), &[]);
}

#[test]
fn verify_mismatch() {
    let short =
        |project: &Sandbox| project.replace(DONE_ARTIFACT, "Total items: 4", "Processed 4 of 9");
    check(
        |project| project.replace(DONE_ARTIFACT, "keep 3", "keep 2"),
        &["Error verify-mismatch ARTIFACT:16"],
    );
    check(short, &["Error verify-mismatch ARTIFACT:16"]);
    check(
        |project| {
            short(project);
            project.replace(DONE_ARTIFACT, "complete", "partial");
        },
        &["Warning verify-mismatch ARTIFACT:16"],
    );
}

#[test]
fn verify_missing_and_incomplete() {
    check(
        |project| {
            let text = project.read(DONE_ARTIFACT);
            project.write(DONE_ARTIFACT, text.split("## Verify block").next().unwrap());
        },
        &["Error verify-missing SP:1", "Warning verify-incomplete ARTIFACT:1"],
    );
    check(
        |project| project.replace(DONE_ARTIFACT, ", B-14", ""),
        &["Error verify-missing SP:1", "Warning verify-incomplete ARTIFACT:16"],
    );
    check(|project| project.replace(DONE_ARTIFACT, "## Verify block", "## Notes"), &[]);
    check(|project| project.replace(DONE_ARTIFACT, "- By bucket: keep 3, drop 1\n", ""), &[]);
    check(
        |project| project.replace(DONE, "## Outputs", "## Verify block\n\nSee A-01.\n\n## Outputs"),
        &[],
    );
}

#[test]
fn verify_sample_unknown() {
    let quote = |id: &'static str| {
        move |project: &Sandbox| {
            project.replace(READY_ARTIFACT, ", B-24\n", &format!(", {id}\n"));
            // With every item listed, the recount would settle it.
            project.replace(READY_ARTIFACT, "| B-23 | keep |", "| … | |");
        }
    };
    let unknown = format!("Warning verify-sample-unknown {READY_ARTIFACT}:20");
    check(quote("B-2"), &[&unknown]);
    check(quote("B-11"), &[]);
    for (sibling, text, expected) in [
        ("rows.csv", "id\nB-99\n", &[][..]),
        ("rows.xlsx", "", &[]),
        (
            "A-02.md",
            "## Verify\nSamples: B-99",
            &[&*unknown, "Warning verify-sample-unknown artifacts/SP-002/A-02.md:2"],
        ),
    ] {
        let edit = |project: &Sandbox| {
            quote("B-99")(project);
            project.write(&format!("artifacts/SP-002/{sibling}"), text);
        };
        check(edit, expected);
    }
}

#[test]
fn apply_log_missing() {
    let rename = |lens: &'static str, bucket: &'static str| {
        move |project: &Sandbox| {
            project.write(
                "artifacts/SP-001/A-01.md",
                project.read(DONE_ARTIFACT).replace("apply-log", lens).replace("drop", bucket),
            );
            project.remove(DONE_ARTIFACT);
            project.replace(DONE, "-apply-log", "");
        }
    };
    check(rename("audit", "deleted"), &["Warning apply-log-missing SP:1"]);
    check(rename("audit", "worn"), &[]);
    check(rename("Apply log", "deleted"), &[]);
}

#[test]
fn reference_unknown_and_date_ambiguous() {
    check(
        |project| project.replace(PLANNED, "S-01", "S-09"),
        &[&format!("Warning reference-unknown {PLANNED}:4")],
    );
    check(
        |project| project.replace(PLANNED, "**Scope:** shelf-3", "**Prev:** SP-8"),
        &[&format!("Warning reference-unknown {PLANNED}:5")],
    );
    check(
        |project| project.replace(PLANNED, "**Scope:** shelf-3", "**Prev:** none (the first)"),
        &[],
    );
    check(
        |project| project.replace(DONE, "2026-05-02", "05/02/2026"),
        &["Warning date-ambiguous SP:7"],
    );
    check(|project| project.replace(DONE, "2026-05-02", "2 May 2026"), &[]);
}

#[test]
fn the_config_changes_a_level() {
    for (level, expected) in
        [("warning", &["Warning verify-mismatch ARTIFACT:16"][..]), ("off", &[])]
    {
        let edit = |project: &Sandbox| {
            project.replace(DONE_ARTIFACT, "keep 3", "keep 2");
            project.write(
                ".baton/config.json",
                format!(r#"{{"format": 1, "rules": {{"verify-mismatch": "{level}"}}}}"#),
            );
        };
        check(edit, expected);
    }
}

#[test]
fn a_waiver_written_in_advance_counts_for_nothing() {
    let edit = |project: &Sandbox| {
        project.replace(READY_ARTIFACT, "keep 3", "keep 2");
        project.replace(READY, "**Scope:**", "**Waived:** verify-mismatch\n**Scope:**");
    };
    check(edit, &[&format!("Error verify-mismatch {READY_ARTIFACT}:16")]);
}

const PLAN: &str = "plans/PLAN-v2.md";

#[test]
fn plan_diff_undeclared() {
    check(
        |project| project.replace(PLAN, "Goal raised; added S-02.", "Added S-02."),
        &["Warning plan-diff-undeclared plans/PLAN-v2.md:4"],
    );
    check(
        |project| project.replace(PLAN, "**Diff vs prev:** Goal raised; added S-02.\n", ""),
        &["Warning plan-diff-undeclared plans/PLAN-v2.md:1"],
    );
    check(
        |project| project.replace(PLAN, "Goal raised; added S-02.", "Now 95%, and we pack too."),
        &[],
    );
}

#[test]
fn plan_goal_unmeasurable() {
    let goal = |words: &'static str| {
        move |project: &Sandbox| {
            project.replace(PLAN, "Move 95% of the books by 2026-06-30.", words)
        }
    };
    check(goal("Make the library nicer."), &["Warning plan-goal-unmeasurable plans/PLAN-v2.md:6"]);
    check(goal("Tidy the S3 shelf."), &["Warning plan-goal-unmeasurable plans/PLAN-v2.md:6"]);
    check(goal("Make the library nicer by the end of June."), &[]);
    check(
        |project| project.replace("plans/PLAN-v1.md", "90% of the books by 2026-06-30", "books"),
        &[],
    );
}

#[test]
fn plan_hyperlink_and_plan_substage() {
    check(
        |project| {
            project.replace(
                PLAN,
                "Fill the boxes.",
                "As in [it](../stage-plan/SP-001-count-the-shelf.md).",
            )
        },
        &["Warning plan-hyperlink plans/PLAN-v2.md:16"],
    );
    check(
        |project| project.replace(PLAN, "Fill the boxes.", "As in SP-001 and [v1](PLAN-v1.md)."),
        &[],
    );
    check(
        |project| project.write(PLAN, project.read(PLAN).replace("S-02", "S-02a")),
        &["Warning plan-substage plans/PLAN-v2.md:15"],
    );
    check(
        |project| project.write(PLAN, project.read(PLAN).replace("S-02", "S-01.1")),
        &["Warning plan-substage plans/PLAN-v2.md:15"],
    );
    check(|project| project.replace(PLAN, "S-02 — Pack", "S-02 a packing day"), &[]);
}

#[test]
fn sp_context_length() {
    let context = |path: &'static str, text: String| {
        move |project: &Sandbox| {
            project.replace(path, "## Outputs", &format!("## Context\n\n{text}\n## Outputs"))
        }
    };
    let finding = format!("Warning sp-context-length {READY}:8");
    check(context(READY, "<!-- fill in -->\n...\n".into()), &[&finding]);
    check(context(READY, "A line.\n".repeat(40)), &[&finding]);
    check(context(READY, "A line.\n\n".repeat(18)), &[]);
    check(context(DONE, String::new()), &[]);
    check(context(PLANNED, String::new()), &[]);
    check(
        context(PLANNED, "A line.\n".repeat(40)),
        &[&format!("Warning sp-context-length {PLANNED}:8")],
    );
}

#[test]
fn lens_mixed() {
    let lens = |lens: &'static str| {
        move |project: &Sandbox| {
            project.replace(DONE_ARTIFACT, "**Lens:** apply-log", &format!("**Lens:** {lens}"))
        }
    };
    for mixed in ["security + style", "pricing, dates", "spelling and grammar", "security/style"] {
        check(lens(mixed), &["Warning lens-mixed ARTIFACT:4"]);
    }
    for single in [
        "classification (keep, fix or drop)",
        "I/O errors",
        "read/write access",
        "whether the stated price and the billed one agree",
        "dates — formats and zones",
    ] {
        check(lens(single), &[]);
    }
}

#[test]
fn handoff_stale() {
    let stale = ["Warning handoff-stale .planning/HANDOFF.json:1"];
    check(|project| project.replace(HANDOFF, "PLAN-v2", "PLAN-v1"), &stale);
    check(|project| project.replace(HANDOFF, r#"id": "SP-002"#, r#"id": "SP-001"#), &stale);
    check(|project| project.replace(HANDOFF, r#"id": "SP-002"#, r#"id": "SP-009"#), &[]);
    for (status, expected) in [("resolved", &stale[..]), ("open", &[])] {
        let edit = |project: &Sandbox| {
            project.write(
                "workspace/blockers/domain/boxes.md",
                format!("# Boxes?\n\nStatus: {status}"),
            );
            project.replace(HANDOFF, r#""domain": []"#, r#""domain": ["boxes.md"]"#);
        };
        check(edit, expected);
    }
}

#[test]
fn family_relabel() {
    let relabel = |later: &'static str, explain: fn(&Sandbox)| {
        move |project: &Sandbox| {
            project.write("CLAUDE.md", "| Family | Values | Owner | Frozen after |\n|-|-|-|-|\n| `size-*` | s, l | Ana | S-01 |\n| `mood-*` | a, b | Ana | — |\n");
            project.write(
                "artifacts/SP-001/A-02-sizes.md",
                "| ID | Labels |\n|-|-|\n| X-1 | size-s, mood-a |\n| X-2 | size-l |\n",
            );
            project.write("artifacts/SP-002/sizes.csv", "id,size\nX-2,s\n");
            project.replace(PLANNED, "S-01", "S-02");
            project.write("artifacts/SP-003/packed.csv", later);
            explain(project);
        }
    };
    check(
        relabel("id,size\nX-2,s\nX-1,l\n", |_| {}),
        &["Warning family-relabel artifacts/SP-003/packed.csv:3"],
    );
    check(
        relabel("#,book,size\n1,X-1,l\n2,X-2,not measured this time\n", |_| {}),
        &["Warning family-relabel artifacts/SP-003/packed.csv:2"],
    );
    check(relabel("id,size,mood\nX-2,S,b\nX-1,size-s,b\nX-3,l,a\n", |_| {}), &[]);
    check(
        relabel("id,size\nX-1,l\n", |project| {
            project.write("artifacts/SP-003/A-01-apply-log.md", "X-1 was measured again.")
        }),
        &[],
    );
    check(
        relabel("id,size\nX-1,l\n", |project| project.write("DECISION_LOG.md", "## X-1 is large")),
        &[],
    );
}

#[test]
fn a_deadline_that_can_be_read_in_two_ways_is_pointed_out() {
    let sandbox = Sandbox::repository();
    let plan = "# PLAN-v1\n\n## Project goal\n\nSort 90 books.\n\n## Constraints\n\n- Deadline: 03/04/2027\n";
    sandbox.write("plans/PLAN-v1.md", plan);
    assert_eq!(findings(&sandbox), ["Warning date-ambiguous plans/PLAN-v1.md:9"]);
}

#[test]
fn an_unclear_date_in_a_blocker_or_a_decision_is_pointed_out_until_that_is_settled() {
    let sandbox = Sandbox::repository();
    let blocker = "# Which shelf?\n\nStatus: open\nRaised-at: 03/04/2026\n";
    sandbox.write("workspace/blockers/domain/shelf.md", blocker);
    let log =
        "## D1: No loans\n\n- Expires: 03/04/2027\n\n## D2: No gifts\n\n- Expires: 13/04/2027\n";
    sandbox.write("DECISION_LOG.md", log);
    assert_eq!(
        findings(&sandbox),
        [
            "Warning date-ambiguous DECISION_LOG.md:1",
            "Warning date-ambiguous workspace/blockers/domain/shelf.md:4"
        ]
    );

    sandbox.replace("workspace/blockers/domain/shelf.md", "open", "resolved");
    sandbox.replace("DECISION_LOG.md", "No loans", "No loans (retired)");
    assert!(findings(&sandbox).is_empty());
}
