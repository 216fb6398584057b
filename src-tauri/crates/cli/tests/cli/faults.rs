use std::fs;
use std::process::Stdio;

use baton_testkit::Sandbox;
use baton_testkit::files::*;
use serde_json::json;

use crate::team::Team;
use crate::{BATON, baton, failure, json, json_of};

const CLOSE: &[&str] = &["sp", "close", "SP-002"];

#[test]
fn a_folder_without_state_says_what_baton_looks_for() {
    let (exit, json) = json(&Sandbox::repository(), &["status"]);
    assert_eq!(exit, 2);
    assert!(json["error"]["message"].as_str().unwrap().contains("stage-plan/SP-001"));
}

#[test]
fn without_a_name_or_without_git_nothing_is_written() {
    let sandbox = Sandbox::project();
    let without_git = |args| {
        let mut command = baton(&sandbox, args);
        command.env("PATH", sandbox.beside("nothing"));
        json_of(command)
    };
    assert_eq!(without_git(&["status"]).1["counts"]["review"], 1);
    assert_eq!(without_git(CLOSE).1["error"]["code"], "no-git");
    sandbox.git(&["config", "--remove-section", "user"]);
    assert_eq!(
        (failure(&sandbox, CLOSE), sandbox.status()),
        ((2, "no-identity".into()), String::new())
    );
}

#[test]
fn a_truncated_or_unwritable_index_does_not_matter() {
    let sandbox = Sandbox::project();
    let expected = json(&sandbox, &["sp", "list"]);
    for file in fs::read_dir(sandbox.beside("cache/baton"))
        .unwrap()
        .flat_map(|folder| fs::read_dir(folder.unwrap().path()).unwrap())
    {
        fs::File::options().write(true).open(file.unwrap().path()).unwrap().set_len(100).unwrap();
    }
    assert_eq!(json(&sandbox, &["sp", "list"]), expected);
    fs::remove_dir_all(sandbox.beside("cache")).unwrap();
    fs::write(sandbox.beside("cache"), "a file where the folder should be").unwrap();
    assert_eq!(json(&sandbox, &["sp", "list"]), expected);
}

#[test]
fn a_hook_may_read_but_not_write() {
    let sandbox = Sandbox::project();
    sandbox.hook("pre-commit", &format!("{BATON} check && {BATON} sp start SP-003"));
    let (exit, refusal) = json(&sandbox, CLOSE);
    assert!(
        refusal["error"]["output"]
            .as_str()
            .unwrap()
            .starts_with("0 errors, 0 warnings.\nerror: Baton cannot save changes from inside"),
        "{refusal}"
    );
    assert_eq!((exit, sandbox.status().as_str()), (2, ""));
}

/// The hook's parent is git, and git's is Baton.
#[cfg(target_os = "linux")]
const KILL_BATON: &str = "kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat)";

#[test]
#[cfg(target_os = "linux")]
fn a_close_that_is_killed_is_whole_or_absent_afterwards() {
    for (hook, script, is_committed) in [
        ("pre-commit", "exit 1", false),
        ("post-commit", "", true),
        ("pre-commit", "sleep 1", true),
    ] {
        let sandbox = Sandbox::project();
        sandbox.write("artifacts/SP-002/rows.csv", "id\n");
        sandbox.hook(hook, &format!("rm \"$0\"; {KILL_BATON}; {script}"));
        assert_eq!(baton(&sandbox, CLOSE).status().unwrap().code(), None);

        assert_eq!(json(&sandbox, &["sp", "start", "SP-003"]).0, 0);

        let expected = if is_committed {
            ("done", "", 3)
        } else {
            ("review", "?? artifacts/SP-002/rows.csv", 2)
        };
        let column = json(&sandbox, &["sp", "show", "SP-002"]).1["column"].clone();
        assert_eq!(
            (
                column.as_str().unwrap(),
                sandbox.status().as_str(),
                sandbox.git(&["log", "--oneline"]).lines().count()
            ),
            expected
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn after_a_crash_undo_takes_back_only_the_half_made_change() {
    let sandbox = Sandbox::project();
    json(&sandbox, &["sp", "start", "SP-003"]);
    let started = sandbox.head();
    sandbox.hook("pre-commit", &format!("rm \"$0\"; {KILL_BATON}; exit 1"));
    baton(&sandbox, CLOSE).status().unwrap();
    baton_testkit::eventually("it is reported", || {
        json(&sandbox, &["status"]).1["interrupted"] == "[SP-002] close: Sort the shelf"
    });
    assert_eq!(json(&sandbox, &["undo"]).0, 0);
    assert_eq!((sandbox.head(), sandbox.status()), (started, String::new()));
}

#[test]
fn racing_closes_all_land_and_only_one_wins_each_stage_plan() {
    let sandbox = Sandbox::project();
    for number in 4..7 {
        sandbox.write(&format!("stage-plan/SP-00{number}.md"), stage_plan(number, "More", "open"));
        sandbox.write(&format!("artifacts/SP-00{number}/A-01-apply-log.md"), artifact(number));
    }
    let racers = ["4", "5", "6", "4", "5", "6"].map(|id| {
        baton(&sandbox, &["--json", "sp", "close", id]).stdout(Stdio::null()).spawn().unwrap()
    });
    let mut exits = racers.map(|mut racer| racer.wait().unwrap().code().unwrap());
    exits.sort();
    assert_eq!(
        (exits, sandbox.status().as_str(), sandbox.git(&["log", "--oneline"]).lines().count()),
        ([0, 0, 0, 3, 3, 3], "", 4)
    );
}

#[test]
fn a_title_cannot_steer_the_terminal() {
    let sandbox = Sandbox::project();
    sandbox.replace(READY, "dusty", "\u{1b}]0;dusty\u{7}");
    let output = baton(&sandbox, &["sp", "show", "SP-002"]).output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("\u{FFFD}]0;dusty\u{FFFD}"));
}

#[test]
fn a_failure_keeps_the_keys_of_its_command() {
    let team = Team(Sandbox::project());
    let path = team.ok("blocker raise --title Tape")["path"].take();
    for (line, code, keys) in [
        ("sp close SP-001", "already-closed", json!({ "commit": null, "findings": [] })),
        ("sp wait SP-002 --timeout 0", "timeout", json!({ "column": "review", "note": null })),
        (&format!("blocker wait {path} --timeout 0"), "timeout", json!({ "path": path })),
    ] {
        let answer = team.run(line).1;
        assert_eq!(answer["error"]["code"], code);
        for (key, value) in keys.as_object().unwrap() {
            assert_eq!(answer.get(key), Some(value), "{line}");
        }
    }
}
