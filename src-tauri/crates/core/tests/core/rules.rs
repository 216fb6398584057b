//! Each rule with a case that fires it, and near misses that must not.

use std::os::unix::fs::symlink;

use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::findings;

const DONE: &str = "stage-plan/SP-001-count-the-shelf.md";
const DONE_ARTIFACT: &str = "artifacts/SP-001/A-01-apply-log.md";

#[track_caller]
pub fn check(edit: impl FnOnce(&Sandbox), expected: &[&str]) {
    let sandbox = Sandbox::project();
    edit(&sandbox);
    let found: Vec<_> = findings(&sandbox)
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
    check(
        |project| symlink(project.beside("."), project.path("plans/PLAN-v9.md")).unwrap(),
        &["Error unreadable plans/PLAN-v9.md:1"],
    );
    check(|project| project.write("artifacts/SP-001/big.csv", vec![0; 17 << 20]), &[]);
}

#[test]
fn plan_pointer() {
    let link_to = |target| {
        move |project: &Sandbox| {
            project.remove("plans/PLAN-current.md");
            symlink(target, project.path("plans/PLAN-current.md")).unwrap();
        }
    };
    check(
        |project| project.write("plans/PLAN-current.md", "\nCurrent plan: PLAN-v3"),
        &["Error plan-pointer plans/PLAN-current.md:2"],
    );
    check(link_to("PLAN-v3.md"), &["Error plan-pointer plans/PLAN-current.md:1"]);
    check(link_to("PLAN-v2.md"), &[]);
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
            project.commit_all("Add");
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
        |project| project.replace(DONE_ARTIFACT, "## Verify block", "## Notes"),
        &["Error verify-missing SP:1", "Warning verify-incomplete ARTIFACT:1"],
    );
    check(
        |project| project.replace(DONE_ARTIFACT, ", B-14", ""),
        &["Error verify-missing SP:1", "Warning verify-incomplete ARTIFACT:16"],
    );
    check(|project| project.replace(DONE_ARTIFACT, "- By bucket: keep 3, drop 1\n", ""), &[]);
    check(
        |project| project.replace(DONE, "## Outputs", "## Verify block\n\nSee A-01.\n\n## Outputs"),
        &[],
    );
}

#[test]
fn verify_sample_unknown() {
    let quote = |id: &'static str| {
        move |project: &Sandbox| project.replace(READY_ARTIFACT, ", B-24\n", &format!(", {id}\n"))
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
    let rename = |lens: &'static str| {
        move |project: &Sandbox| {
            project.write(
                "artifacts/SP-001/A-01.md",
                project.read(DONE_ARTIFACT).replace("apply-log", lens),
            );
            project.remove(DONE_ARTIFACT);
            project.replace(DONE, "-apply-log", "");
        }
    };
    check(rename("audit"), &["Warning apply-log-missing SP:1"]);
    check(rename("Apply log"), &[]);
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
