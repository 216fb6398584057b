//! What programs rely on: JSON keys, flags and exit codes.

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::{Value, json};

use crate::{baton, failure, json, json_of};

/// Every key of `expected` is in `actual` with that value. More keys may be added at any time.
#[track_caller]
pub fn assert_holds(actual: &Value, expected: &Value) {
    match (actual, expected) {
        (_, Value::Object(members)) => members.iter().for_each(|(key, value)| {
            assert_holds(actual.get(key).unwrap_or_else(|| panic!("no {key} in {actual}")), value)
        }),
        (Value::Array(actual), Value::Array(expected)) if actual.len() == expected.len() => {
            actual.iter().zip(expected).for_each(|(a, b)| assert_holds(a, b))
        }
        _ => assert_eq!(actual, expected),
    }
}

#[track_caller]
pub fn check(sandbox: &Sandbox, args: &[&str], exit: i32, expected: Value) {
    let (actual_exit, actual) = json(sandbox, args);
    assert_eq!(actual_exit, exit, "{actual}");
    assert_holds(&actual, &expected);
    assert_eq!(actual.get("error").is_some(), exit != 0);
}

#[test]
fn reads_give_their_keys() {
    let sandbox = Sandbox::project();
    let counts = json!({ "up-next": 1, "in-progress": 0, "review": 1, "done": 1, "superseded": 0, "other": 0 });
    check(
        &sandbox,
        &["status"],
        0,
        json!({ "goal": "Move 95% of the books by 2026-06-30.", "plan": "PLAN-v2", "counts": counts }),
    );
    let ready = json!({ "id": "SP-002", "title": "Sort the shelf", "status": "in-progress", "column": "review", "stage": "S-01", "scope": "shelf-2", "path": READY });
    check(
        &sandbox,
        &["sp", "list"],
        0,
        json!({ "stage_plans": [{ "id": "SP-001" }, ready, { "id": "SP-003" }] }),
    );
    check(&sandbox, &["sp", "show", "sp-2"], 0, ready);
    check(
        &sandbox,
        &["plan", "list"],
        0,
        json!({ "plans": [{ "id": "PLAN-v1", "goal": "Move 90% of the books by 2026-06-30." }, { "id": "PLAN-v2" }] }),
    );
    let stages = json!([{ "id": "S-01", "title": "Sort", "change": "same" }, { "id": "S-02", "title": "Pack", "change": "added" }]);
    check(&sandbox, &["plan", "diff"], 0, json!({ "goal_changed": true, "stages": stages }));
    check(
        &sandbox,
        &["plan", "diff", "v2", "v1"],
        0,
        json!({ "stages": [{}, { "change": "removed" }] }),
    );
    check(&sandbox, &["check"], 0, json!({ "findings": [] }));
}

#[test]
fn verify_needs_no_project() {
    let sandbox = Sandbox::empty();
    sandbox.write("rows.csv", "id\nB-77\n");
    sandbox.write("good.md", artifact(2));
    sandbox.write("odd.md", artifact(2).replace(", B-22, B-24", ", B-77, B-99"));
    sandbox.write("bad.md", artifact(2).replace("keep 3", "keep 9"));
    sandbox.write("none.md", "# Nothing");
    let buckets = json!([{ "group": "By bucket", "name": "keep", "count": 3 }, { "name": "drop", "count": 1 }]);
    let samples = json!([{ "id": "B-21", "found": true }, { "id": "B-77", "found": true }, { "id": "B-99", "found": false }]);
    check(
        &sandbox,
        &["verify", "good.md"],
        0,
        json!({ "state": "ok", "total": 4, "buckets": buckets }),
    );
    check(&sandbox, &["verify", "odd.md"], 1, json!({ "state": "mismatch", "samples": samples }));
    check(&sandbox, &["verify", "bad.md"], 1, json!({ "state": "mismatch" }));
    check(
        &sandbox,
        &["verify", "none.md"],
        1,
        json!({ "state": "missing", "total": null, "buckets": [], "samples": [] }),
    );
    assert_eq!(failure(&sandbox, &["verify", "absent.md"]), (2, "not-found".into()));
}

#[test]
fn each_kind_of_no_has_its_exit_code() {
    let sandbox = Sandbox::project();
    sandbox.replace(READY_ARTIFACT, "keep 3", "keep 2");
    let message = "Counts don't add up: 1 item is unaccounted for";
    let findings = json!({ "findings": [{ "rule": "verify-mismatch", "level": "error", "path": READY_ARTIFACT, "line": 16, "message": message }] });
    check(&sandbox, &["check"], 1, findings.clone());
    check(&sandbox, &["sp", "close", "SP-002"], 1, findings);
    assert_eq!(failure(&sandbox, &["sp", "close", "SP-002", "--force"]), (2, "usage".into()));
    assert_eq!(failure(&sandbox, &["sp", "close", "SP-077"]), (2, "not-found".into()));
    assert_eq!(failure(&sandbox, &["sp", "close", "SP-001"]), (3, "already-closed".into()));

    let (exit, closed) =
        json(&sandbox, &["sp", "close", "SP-002", "--force", "--reason", "--one is lent"]);
    assert_holds(
        &closed,
        &json!({ "commit": sandbox.head(), "findings": [{ "level": "warning" }] }),
    );
    assert_eq!((exit, json(&sandbox, &["check"]).0), (0, 0));
}

#[test]
fn the_flags_work_on_either_side_and_from_a_subfolder() {
    let sandbox = Sandbox::project();
    let root = sandbox.root.to_str().unwrap();
    let actor = || sandbox.git(&["log", "-1", "--format=%(trailers:key=Baton-Actor,valueonly)"]);
    let mut start = baton(&sandbox, &["sp", "start", "SP-003", "-C", root]);
    start.current_dir("/").env("BATON_ACTOR", "packer");
    assert_holds(&json_of(start).1, &json!({ "id": "SP-003", "path": PLANNED }));
    assert_eq!(actor(), "packer");
    check(&sandbox, &["--as", "sorter", "-C", "artifacts/SP-002", "undo"], 0, json!({}));
    assert_eq!(actor(), "sorter");
}

#[test]
fn looking_and_dry_runs_change_nothing_and_run_nothing() {
    let sandbox = Sandbox::project();
    json(&sandbox, &["sp", "start", "SP-003"]);
    let tripwire = sandbox.beside("tripwire");
    baton_testkit::write_script(&tripwire, &format!("touch {}", sandbox.path("tripped").display()));
    sandbox.write(".gitattributes", "*.md filter=wire\n");
    sandbox.git(&["config", "filter.wire.clean", tripwire.to_str().unwrap()]);
    sandbox.git(&["config", "core.fsmonitor", tripwire.to_str().unwrap()]);
    sandbox.replace(READY_ARTIFACT, "Books", "Tomes");
    let listing = || sandbox.listing(".");
    let before = listing();
    for command in [
        "status",
        "check",
        "sp list",
        "sp show 2",
        "plan diff",
        "sp close 2 --dry-run",
        "sp supersede 2 --by 3 --dry-run",
        "undo --dry-run",
        "sample new --dry-run",
    ] {
        assert_eq!(json(&sandbox, &command.split(' ').collect::<Vec<_>>()).0, 0, "{command}");
    }
    assert_eq!(listing(), before);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "needs bash")]
fn bash_completes_commands_and_flags() {
    let sandbox = Sandbox::empty();
    let complete = r#"source <("$0" completions bash); COMP_WORDS=(baton "$@"); COMP_CWORD=$#
        _baton baton "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"; echo "${COMPREPLY[@]}""#;
    for (typed, offered) in [("sp su", "supersede\n"), ("sp close --fo", "--force\n")] {
        let mut bash = sandbox.command("bash");
        let output = bash.args(["-c", complete, crate::BATON]).args(typed.split(' ')).output();
        assert_eq!(String::from_utf8(output.unwrap().stdout).unwrap(), offered);
    }
}
