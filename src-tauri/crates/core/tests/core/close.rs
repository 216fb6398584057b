use std::fs;

use baton_core::stage_plans::{self, CloseRequest, Outcome};
use baton_core::{ErrorKind, Mode};
use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::{Value, json};

use crate::{changed_lines, close, columns, findings, open};

const SUBJECT: &str = "[SP-002] close: Sort the shelf";

fn handoff(sandbox: &Sandbox) -> Value {
    serde_json::from_str(&sandbox.read(HANDOFF)).unwrap()
}

#[test]
fn a_close_commits_the_pass_and_nothing_else() {
    let sandbox = Sandbox::project();
    sandbox.write("artifacts/SP-002/rows.csv", "id\nB-21\n");
    sandbox.write("artifacts/SP-003/early.csv", "id\n");
    sandbox.write("workspace/blockers/domain/boxes.md", "# Which boxes?\n");
    sandbox.write("notes.txt", "staged");
    sandbox.git(&["add", "notes.txt"]);

    let moved = close(&sandbox, "SP-002").unwrap();

    assert_eq!(
        sandbox.last_commit(),
        format!("{SUBJECT}\n{HANDOFF}\nartifacts/SP-002/rows.csv\n{READY}")
    );
    assert_eq!(moved.saved.commit, Some(sandbox.head()));
    assert_eq!(
        sandbox.status(),
        "A  notes.txt\n?? artifacts/SP-003/early.csv\n?? workspace/blockers/domain/boxes.md"
    );
    let expected = json!({
        "schema_version": 1,
        "current_plan": "PLAN-v2",
        "last_session": { "sp_id": "SP-002", "closed_at": "2026-05-04", "scope": "shelf-2" },
        "next_session": { "expected_sp_id": "SP-003", "starting_stage": "S-01", "scope": "shelf-3", "notes": "Mind the ladder." },
        "open_blockers": { "domain": ["workspace/blockers/domain/boxes.md"], "agent_inbox": [] },
    });
    assert_eq!(handoff(&sandbox), expected);
    assert_eq!(close(&sandbox, "SP-002").unwrap_err().kind, ErrorKind::Conflict);
}

#[test]
fn front_matter_unknown_fields_comments_and_sections_survive() {
    let sandbox = Sandbox::project();
    let text =
        sandbox.read(READY).replace("**Status:**", "**Mood:** calm <!-- ours -->\n**Status:**");
    sandbox.write(
        READY,
        format!("---\nowner: ana\n# a comment\n---\n{text}\n## Extra\n\n*  odd   spacing"),
    );
    sandbox.commit_all("Edit");
    close(&sandbox, READY).unwrap();
    assert_eq!(
        changed_lines(&sandbox, READY),
        ["-**Status:** in-progress", "+**Status:** done", "+**Closed-at:** 2026-05-04"]
    );
}

#[test]
fn files_saved_on_windows_read_alike_and_keep_their_form() {
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let (clean, saved) = (Sandbox::project(), Sandbox::project());
    for path in saved.git(&["ls-files"]).lines() {
        saved.write(path, windows(saved.read(path)));
    }
    assert_eq!(json!(stage_plans::list(&open(&saved))), json!(stage_plans::list(&open(&clean))));
    close(&clean, "2").unwrap();
    close(&saved, "2").unwrap();
    assert_eq!(
        [READY, HANDOFF].map(|path| saved.read(path)),
        [READY, HANDOFF].map(|path| windows(clean.read(path)))
    );
}

#[test]
fn a_failed_check_stops_the_close_unless_a_reason_is_given() {
    let sandbox = Sandbox::project();
    sandbox.replace(READY_ARTIFACT, "Total items: 4", "Total items: 6");
    let force = |reason: &str| {
        let request =
            CloseRequest { force_because: Some(reason.into()), ..CloseRequest::default() };
        stage_plans::close(&open(&sandbox), "SP-002", &request, Mode::Save)
    };
    let refusal = close(&sandbox, "SP-002").unwrap_err();
    assert_eq!((refusal.kind, refusal.findings.len()), (ErrorKind::Refused, 1));
    assert_eq!(force(" \n").unwrap_err().code, "reason-needed");
    assert_eq!(sandbox.status(), format!(" M {READY_ARTIFACT}"));

    force("Two were *lent* out\n**Status:** open <!--").unwrap();

    assert_eq!(findings(&sandbox), [format!("Warning verify-mismatch {READY_ARTIFACT}:16")]);
    let details = stage_plans::show(&open(&sandbox), "SP-002").unwrap();
    assert_eq!((details.card.status.as_deref(), details.card.was_forced), (Some("done"), true));
    assert_eq!(
        details.findings[0].remedy,
        "It was closed anyway: Two were *lent* out **Status:** open <!--"
    );
    assert!(
        sandbox
            .git(&["log", "-1", "--format=%b"])
            .starts_with("Closed in spite of: verify-mismatch\nReason: Two were *lent* out")
    );

    sandbox.remove(READY_ARTIFACT);
    assert!(
        findings(&sandbox)[0].starts_with("Error"),
        "the waiver covers only the rule that it names"
    );
}

#[test]
fn an_edit_after_the_preview_is_a_conflict_and_both_edits_survive() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    let close_as_seen = |seen| {
        let request = CloseRequest {
            seen: Some(seen),
            note: Some("Thank you".into()),
            ..CloseRequest::default()
        };
        stage_plans::close(&project, READY, &request, Mode::Save)
    };
    let seen = stage_plans::preview_close(&project, READY, None).unwrap().version;
    sandbox.replace(READY, "is dusty.", "is dusty and high.");

    assert_eq!(close_as_seen(seen).unwrap_err().kind, ErrorKind::Conflict);
    close_as_seen(stage_plans::preview_close(&project, READY, None).unwrap().version).unwrap();
    assert!(sandbox.read(READY).ends_with("- Shelf 2 is dusty and high.\n- Thank you\n"));
    assert_eq!(sandbox.status(), "");
}

#[test]
fn the_preview_lists_the_checks_and_exactly_the_files_of_the_commit() {
    let sandbox = Sandbox::project();
    sandbox.write("artifacts/SP-002/more.csv", "id\n");
    sandbox.write("workspace/blockers/domain/q.md", "# Keep atlases?\n\n**Blocks:** SP-002\n");
    let preview = stage_plans::preview_close(&open(&sandbox), "SP-002", None).unwrap();
    let checks: Vec<_> =
        preview.checks.iter().map(|check| (check.outcome, check.text.as_str())).take(3).collect();
    assert_eq!(
        checks,
        [
            (Outcome::Warning, "A question is still open: Keep atlases?"),
            (Outcome::Unchecked, "No one has spot-checked a row yet"),
            (Outcome::Passed, "4 items, recounted")
        ]
    );
    assert_eq!(
        (preview.needs_reason, preview.exit_criteria.as_deref()),
        (false, Some("Every book has a bucket."))
    );

    close(&sandbox, "SP-002").unwrap();
    let mut files: Vec<_> = preview.saved.files.into_iter().map(|file| file.path).collect();
    files.sort();
    assert_eq!(sandbox.last_commit(), format!("{SUBJECT}\n{}", files.join("\n")));
}

#[test]
fn a_handoff_file_is_made_if_missing_and_left_if_foreign_or_broken() {
    let sandbox = Sandbox::project();
    sandbox.remove(HANDOFF);
    sandbox.remove(PLANNED);
    sandbox.commit_all("Remove");
    close(&sandbox, "SP-002").unwrap();
    assert_eq!(
        (&handoff(&sandbox)["next_session"]["expected_sp_id"], sandbox.status().as_str()),
        (&json!("SP-003"), "")
    );

    for (text, remark) in
        [(r#"{"phase": 2, "next_action": "go"}"#, "another tool"), ("{\n  oops", "at line 2")]
    {
        let sandbox = Sandbox::project();
        sandbox.write(HANDOFF, text);
        let saved = close(&sandbox, "SP-002").unwrap().saved;
        assert_eq!(
            (sandbox.read(HANDOFF).as_str(), sandbox.last_commit()),
            (text, format!("{SUBJECT}\n{READY}"))
        );
        assert!(saved.remarks[0].contains(remark), "{:?}", saved.remarks);
    }
}

#[test]
fn a_number_used_twice_cannot_be_closed_by_its_id() {
    let sandbox = Sandbox::project();
    sandbox.write("stage-plan/SP-2-twin.md", stage_plan(2, "Twin", "open"));
    assert_eq!(close(&sandbox, "SP-002").unwrap_err().code, "sp-duplicate-id");
    assert_eq!(close(&sandbox, READY).unwrap_err().code, "checks-failed");
}

#[test]
fn starting_and_superseding_edit_and_commit() {
    let sandbox = Sandbox::project();
    let project = open(&sandbox);
    stage_plans::start(&project, "SP-003", Mode::Save).unwrap();
    assert_eq!(sandbox.last_commit(), format!("[SP-003] start: Pack the boxes\n{PLANNED}"));
    assert_eq!(
        changed_lines(&sandbox, PLANNED),
        ["-**Status:** planned", "+**Status:** in-progress", "+**Opened-at:** 2026-05-04"]
    );
    assert_eq!(
        stage_plans::start(&project, "SP-003", Mode::Save).unwrap_err().kind,
        ErrorKind::Conflict
    );

    assert_eq!(
        stage_plans::supersede(&project, "SP-002", "SP-002", None, Mode::Save).unwrap_err().code,
        "bad-successor"
    );
    assert_eq!(
        stage_plans::supersede(&project, "SP-002", "SP-009", None, Mode::Save).unwrap_err().code,
        "not-found"
    );
    stage_plans::supersede(&project, "SP-002", "SP-003", None, Mode::Save).unwrap();
    assert_eq!(
        changed_lines(&sandbox, READY)[1..],
        ["+**Status:** superseded", "+**Closed-at:** 2026-05-04", "+**Closed-by:** SP-003"]
    );
    assert_eq!(handoff(&sandbox)["next_session"]["expected_sp_id"], "SP-003");
    assert_eq!(columns(&project), ["SP-001 Done", "SP-002 Superseded", "SP-003 InProgress"]);
}

#[test]
fn a_project_in_a_newer_format_is_not_written_to() {
    let sandbox = Sandbox::project();
    sandbox.write(".baton/config.json", r#"{"format": 2}"#);
    assert_eq!(close(&sandbox, "SP-002").unwrap_err().code, "newer-format");
}

#[test]
fn a_folder_without_git_reads_and_says_why_it_cannot_be_written() {
    let sandbox = Sandbox::project();
    fs::rename(sandbox.path(".git"), sandbox.beside("gone")).unwrap();
    assert_eq!(columns(&open(&sandbox)), ["SP-001 Done", "SP-002 Review", "SP-003 UpNext"]);
    assert_eq!(baton_core::access::access(&open(&sandbox)).obstacle.unwrap().code, "no-repository");
    assert_eq!(close(&sandbox, "SP-002").unwrap_err().code, "no-repository");
}

#[test]
fn a_worktree_and_a_sha256_repository_can_be_closed_in() {
    let sandbox = Sandbox::repository_with(&["--object-format=sha256"]).with_project();
    close(&sandbox, "SP-002").unwrap();
    assert_eq!(sandbox.last_commit(), format!("{SUBJECT}\n{HANDOFF}\n{READY}"));

    let mut sandbox = Sandbox::project();
    let other = sandbox.beside("other");
    sandbox.git(&["worktree", "add", "--quiet", other.to_str().unwrap()]);
    sandbox.root = other;
    close(&sandbox, "SP-002").unwrap();
    assert_eq!(sandbox.git(&["log", "--format=%s", "main..other"]), SUBJECT);
}
