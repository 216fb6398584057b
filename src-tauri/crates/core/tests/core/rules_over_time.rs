//! The rules that read history or the clock, and the remedies that Baton carries out.

use baton_core::reviews::{self, NewComment};
use baton_core::{Mode, Project, fixes, rules, stage_plans};
use baton_testkit::Sandbox;
use baton_testkit::files::*;

use crate::rules::{DONE, DONE_ARTIFACT, assert_findings};
use crate::{close, environment, findings, open};

const FIRST: &str = "plans/PLAN-v1.md";

/// The findings are the same whether or not the edit is committed.
#[track_caller]
fn check(edit: impl FnOnce(&Sandbox), expected: &[&str]) -> Sandbox {
    let sandbox = Sandbox::project();
    edit(&sandbox);
    assert_findings(&sandbox, expected);
    sandbox.commit_all("Later");
    assert_findings(&sandbox, expected);
    sandbox
}

#[track_caller]
fn fix(sandbox: &Sandbox, path: &str) {
    fixes::apply(&open(sandbox), path, Mode::Save).unwrap();
    assert_eq!((findings(sandbox), sandbox.status()), (Vec::new(), String::new()));
}

#[test]
fn plan_edited() {
    fix(
        &check(
            |project| project.replace(FIRST, "90%", "80%"),
            &["Error plan-edited plans/PLAN-v1.md:8"],
        ),
        FIRST,
    );
    fix(&check(|project| project.remove(FIRST), &["Error plan-edited plans/PLAN-v1.md:1"]), FIRST);
    check(
        |project| project.replace(FIRST, "Sort\n", "Sort\n**Status:** done\n"),
        &["Warning plan-edited plans/PLAN-v1.md:13"],
    );
    check(
        |project| {
            project.write(FIRST, format!("\u{feff}{}", project.read(FIRST).replace('\n', "\r\n")))
        },
        &[],
    );
}

#[test]
fn a_plan_may_change_until_it_is_frozen() {
    let draft = |project: &Sandbox| {
        project.write(
            "plans/PLAN-v3.md",
            project
                .read("plans/PLAN-v2.md")
                .replace("2026-05-01", "YYYY-MM-DD")
                .replace("95%", "96%"),
        );
        project.commit_all("Draft");
        project.replace("plans/PLAN-v3.md", "96%", "97%");
        project.replace("plans/PLAN-v3.md", "YYYY-MM-DD", "2026-05-03");
    };
    check(draft, &[]);
}

#[test]
fn an_edit_cannot_hide_in_a_merge() {
    let sandbox = Sandbox::project();
    sandbox.write("workspace/raw/list.csv", "a");
    sandbox.commit_all("Add");
    sandbox.git(&["switch", "--quiet", "--create", "side"]);
    sandbox.write("workspace/raw/more.csv", "b");
    sandbox.commit_all("Side");
    sandbox.git(&["switch", "--quiet", "main"]);
    sandbox.commit_all("Main");
    sandbox.git(&["merge", "--quiet", "--no-commit", "side"]);
    sandbox.write("workspace/raw/list.csv", "edited");
    sandbox.replace(DONE_ARTIFACT, "Books", "Tomes");
    sandbox.commit_all("Merge");
    assert_findings(
        &sandbox,
        &[
            "Warning raw-edited workspace/raw/list.csv:1",
            "Warning sp-edited-after-close ARTIFACT:1",
        ],
    );
}

#[test]
fn raw_inputs_may_be_added_and_put_back() {
    let sandbox = Sandbox::project();
    for text in ["a", "edited", "a"] {
        sandbox.write("workspace/raw/list.csv", text);
        sandbox.commit_all(text);
    }
    assert_findings(&sandbox, &[]);
    sandbox.remove("workspace/raw/list.csv");
    sandbox.commit_all("Delete");
    assert_findings(&sandbox, &["Warning raw-edited workspace/raw/list.csv:1"]);
    sandbox.write(".gitignore", "workspace/raw/\n");
    assert_findings(&sandbox, &[]);
}

#[test]
fn sp_edited_after_close() {
    check(
        |project| project.replace(DONE, "dusty", "clean"),
        &["Warning sp-edited-after-close SP:1"],
    );
    check(
        |project| project.replace(DONE_ARTIFACT, "Books", "Tomes"),
        &["Warning sp-edited-after-close ARTIFACT:1"],
    );
    check(|project| project.replace(READY_ARTIFACT, "Books", "Tomes"), &[]);
    check(
        |project| project.write("artifacts/SP-001/more.csv", "id"),
        &["Warning sp-edited-after-close artifacts/SP-001/more.csv:1"],
    );
    check(|project| project.replace(DONE, "done", "open"), &["Warning sp-edited-after-close SP:1"]);
    check(
        |project| project.remove(DONE),
        &["Warning reference-unknown ARTIFACT:3", "Warning sp-edited-after-close SP:1"],
    );
    for (addition, expected) in
        [("", &[][..]), ("More.\n", &["Warning sp-edited-after-close stage-plan/SP-001.md:1"])]
    {
        let rename = |project: &Sandbox| {
            project.write("stage-plan/SP-001.md", project.read(DONE) + addition);
            project.remove(DONE);
        };
        check(rename, expected);
    }
    let by_hand = |project: &Sandbox| {
        project.replace(READY, "in-progress", "done");
        project.replace(READY_ARTIFACT, "Books", "Tomes");
        project.replace(HANDOFF, r#"id": "SP-002"#, r#"id": "SP-003"#);
    };
    check(by_hand, &[]);
    let reopened = |project: &Sandbox| {
        close(project, "SP-002").unwrap();
        baton_core::undo::undo(&open(project), None, Mode::Save).unwrap();
        project.replace(READY_ARTIFACT, "Books", "Tomes");
        close(project, "SP-002").unwrap();
    };
    check(reopened, &[]);
}

#[test]
fn record_altered_is_an_error_that_no_config_lowers() {
    type Edit = fn(&Sandbox, &str);
    let edits: [(Edit, bool); 3] = [
        (|project, path| project.replace(path, "Too few", "Fine"), true),
        (|project, path| project.remove(path), true),
        (|project, path| project.write(path, project.read(path).replace("\n  ", "\r\n\t")), false),
    ];
    for (edit, is_altered) in edits {
        let sandbox = Sandbox::project();
        sandbox.write(".baton/config.json", r#"{"rules": {"record-altered": "off"}}"#);
        sandbox.commit_all("Configure");
        let written = reviews::comment(
            &open(&sandbox),
            READY,
            &NewComment { text: "Too few".into(), quote: None },
            Mode::Save,
        )
        .unwrap();
        let path = &written.saved.files[0].path;
        edit(&sandbox, path);
        assert_eq!(
            findings(&sandbox),
            Vec::from_iter(is_altered.then(|| format!("Error record-altered {path}:1")))
        );
        if is_altered {
            fix(&sandbox, path);
        }
    }
}

#[test]
fn time_box_overrun() {
    let sandbox = Sandbox::project();
    sandbox.replace(PLANNED, "**Scope:**", "**Time-box:** 1h 30m\n**Scope:**");
    stage_plans::start(&open(&sandbox), "SP-003", Mode::Save).unwrap();
    let started: i64 = sandbox.git(&["log", "-1", "--format=%at"]).parse().unwrap();
    let after = |minutes: i64| {
        let now = jiff::Timestamp::from_second(started + minutes * 60).ok();
        Project::open(&sandbox.root, baton_core::Environment { now, ..environment(&sandbox) })
            .unwrap()
    };
    let messages = |minutes| {
        rules::check(&after(minutes))
            .findings
            .into_iter()
            .map(|finding| finding.message)
            .collect::<Vec<_>>()
    };
    assert_eq!(
        stage_plans::show(&after(0), "SP-003").unwrap().card.due_at.unwrap().as_second(),
        started + 90 * 60
    );
    assert_eq!(
        [messages(89), messages(100)],
        [vec![], vec!["This stage-plan has run 10 minutes past its time limit of 1h 30m"]]
    );

    for (status, minutes) in [("open", 10), ("resolved", 70)] {
        sandbox.write(
            "workspace/blockers/domain/q.md",
            format!("# Q\n\nStatus: {status}\nBlocks: SP-003\n"),
        );
        sandbox.git(&["add", "workspace"]);
        sandbox.git(&[
            "commit",
            "--quiet",
            "--message=Q",
            &format!("--date=@{} +0000", started + minutes * 60),
        ]);
    }
    assert_eq!(
        [messages(149).len(), messages(160).len()],
        [0, 1],
        "waiting for an answer does not count"
    );

    sandbox.write("artifacts/SP-003/A-01-apply-log.md", artifact(3));
    assert_eq!(messages(600), [""; 0], "waiting for review does not count");
    stage_plans::send_back(&after(600), "SP-003", "Again", Mode::Save).unwrap();
    assert_eq!([messages(680).len(), messages(700).len()], [0, 1]);
}

#[test]
fn what_history_cannot_show_is_unchecked() {
    let mut sandbox = Sandbox::project();
    sandbox.replace(FIRST, "90%", "80%");
    sandbox.commit_all("Edit");
    let clone = sandbox.beside("clone");
    sandbox.git(&[
        "clone",
        "--quiet",
        "--depth=1",
        &format!("file://{}", sandbox.root.display()),
        clone.to_str().unwrap(),
    ]);
    assert_eq!(rules::check(&open(&sandbox)).unchecked.len(), 0);
    sandbox.root = clone;
    let report = rules::check(&open(&sandbox));
    assert_eq!((report.findings.len(), report.unchecked.len()), (0, 1));
    sandbox.git(&["fetch", "--quiet", "--unshallow"]);
    assert_findings(&sandbox, &["Error plan-edited plans/PLAN-v1.md:8"]);
}

#[test]
fn a_stale_handoff_and_a_wrong_pointer_can_be_fixed() {
    let stale = |project: &Sandbox| {
        project
            .write(HANDOFF, project.read(HANDOFF).replace("v2", "v1").replace("SP-002", "SP-001"))
    };
    let sandbox = check(stale, &["Warning handoff-stale .planning/HANDOFF.json:1"; 2]);
    fix(&sandbox, HANDOFF);
    assert!(sandbox.read(HANDOFF).contains("Mind the ladder."));
    let pointer = "plans/PLAN-current.md";
    fix(
        &check(
            |project| project.write(pointer, "Active: PLAN-v7"),
            &["Error plan-pointer plans/PLAN-current.md:1"],
        ),
        pointer,
    );
    assert_eq!(
        fixes::apply(&open(&sandbox), READY, Mode::Save).unwrap_err().code,
        "nothing-to-fix"
    );
}
