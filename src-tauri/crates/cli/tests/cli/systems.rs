//! What differs between Linux, macOS and Windows, and between colleagues who use them.

use std::fs::File;
use std::time::Duration;

use baton_testkit::files::*;
use baton_testkit::{Sandbox, eventually};
use serde_json::json;

use crate::json_of;
use crate::team::{PRICES, Team};

#[test]
fn an_edit_that_keeps_the_size_and_the_time_is_noticed() {
    let team = Team(Sandbox::project());
    let title = || team.ok("sp show SP-003")["title"].take();
    team.write(PLANNED, stage_plan(3, "Before", "planned"));
    // Only then does the index trust a file's stamp.
    std::thread::sleep(Duration::from_millis(2100));
    assert_eq!(title(), "Before");
    let time = team.path(PLANNED).metadata().unwrap().modified().unwrap();
    team.replace(PLANNED, "Before", "Behind");
    File::options().write(true).open(team.path(PLANNED)).unwrap().set_modified(time).unwrap();
    assert_eq!(title(), "Behind");
}

#[test]
fn a_path_of_more_than_260_characters_is_read() {
    let team = Team(Sandbox::project());
    let path = format!("artifacts/SP-002/{}/notes.md", vec!["deep".repeat(20); 4].join("/"));
    team.write(&path, "# Zebra\n");
    assert!(team.ok("search zebra").to_string().contains(&path));
    assert_eq!(team.rules("check"), [""; 0]);
}

#[test]
fn a_commit_may_name_more_than_fits_on_a_command_line() {
    let team = Team(Sandbox::project());
    for number in 0..190 {
        team.write(&format!("artifacts/SP-002/{number}-{}.txt", "long".repeat(40)), "x");
    }
    team.ok("sp close SP-002");
    assert_eq!(
        (team.last_commit().matches("longlong.txt").count(), team.status()),
        (190, String::new())
    );
}

#[test]
fn a_clone_with_windows_line_ends_takes_records_and_approvals_as_they_are() {
    let team = Team::new();
    let approval = team.granted();
    let windows = team.cloned();
    windows.git(&["config", "core.autocrlf", "true"]);
    windows.git(&["rm", "-r", "--quiet", "."]);
    windows.git(&["reset", "--hard", "--quiet"]);
    assert_eq!(windows.read(PRICES), "tea,3\r\n");
    assert_eq!((windows.rules("check"), windows.state(&approval)), (vec![], "valid".to_owned()));
    windows.write(PRICES, "tea,4\r\n");
    assert_ne!(windows.state(&approval), "valid");
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_a_colleague_could_not_check_out_are_warned_of() {
    let team = Team(Sandbox::project());
    for name in [
        "aux.txt",
        "why?.txt",
        "Rows.csv",
        "rows.csv",
        "caf\u{e9}.txt",
        "cafe\u{301}.txt",
        "auxiliary.txt",
    ] {
        team.write(&format!("artifacts/SP-002/{name}"), "x");
    }
    let (exit, answer) = team.run("check");
    assert_eq!((exit, team.rules("check")), (0, vec!["unportable-name".to_owned(); 4]));
    assert!(answer.to_string().contains("“aux” is the name of a device"), "{answer}");
}

#[test]
#[cfg(target_os = "linux")]
fn baton_makes_no_file_that_differs_from_another_only_in_case() {
    let team = Team(Sandbox::project());
    team.remove(HANDOFF);
    team.write(".planning/handoff.JSON", "theirs");
    team.commit_all("Rename");
    assert_eq!(team.refusal("sp close SP-002 --next More"), "2 unportable-name");
    assert_eq!(team.status(), "");
}

#[test]
#[cfg(any(windows, target_os = "macos"))]
fn a_folder_in_another_case_is_neither_read_nor_written_to() {
    let team = Team(Sandbox::project());
    // Under Wine, a rename that changes only the case does nothing.
    std::fs::rename(team.path("stage-plan"), team.path("aside")).unwrap();
    std::fs::rename(team.path("aside"), team.path("Stage-Plan")).unwrap();
    assert_eq!(team.refusal("sp show SP-002"), "2 not-found");
    assert_eq!(team.refusal("sp new --title More"), "2 unportable-name");
}

#[test]
#[cfg(unix)]
fn the_git_that_macos_has_before_its_developer_tools_counts_as_none() {
    let sandbox = Sandbox::project();
    sandbox.lose_git();
    let run = |args| {
        let mut command = crate::baton(&sandbox, args);
        command.env("PATH", sandbox.beside("bin"));
        json_of(command).1
    };
    assert_eq!(run(&["status"])["counts"]["review"], 1);
    assert_eq!(run(&["sp", "close", "SP-002"])["error"]["code"], "no-git");
}

#[test]
#[cfg(unix)]
fn the_command_goes_onto_the_path_and_off_it_again() {
    let team = Team(Sandbox::empty());
    let link = team.beside("home/.local/bin/baton");
    assert!(team.ok("path add")["next_step"].as_str().unwrap().contains(".local/bin"));
    assert!(team.command(&link).args(["path", "remove"]).output().unwrap().status.success());
    assert!(!link.is_symlink());
    std::fs::write(&link, "somebody else's").unwrap();
    team.ok("path remove");
    assert_eq!((team.refusal("path add"), link.is_file()), ("2 disk".to_owned(), true));
}

#[test]
#[cfg(windows)]
fn a_cmd_program_is_found_by_its_name_alone() {
    let team = Team::new();
    team.write("../bin/greet", "#!/bin/sh\nexit 9\n");
    team.write("../bin/greet.cmd", "@echo %1> said.txt\r\n");
    team.write("tools/near.cmd", "@echo near> said.txt\r\n");
    let path = format!("{};{}", team.beside("bin").display(), std::env::var("PATH").unwrap());
    for (line, said) in [("one -- greet hello", "hello"), ("two -- tools/near", "near")] {
        let mut command = team.baton(&format!("action run {line}"));
        command.env("PATH", &path);
        assert_eq!((json_of(command).0, team.read("said.txt").trim()), (0, said));
    }
}

/// It keeps adding to `../beats` from a program that it has started.
const BEATING: &str = r#"sh -c 'while true; do echo . >> ../beats; sleep 0.1; done'; true"#;

fn assert_the_beats_stop(team: &Team) {
    eventually("the beats stop", || {
        let before = team.read("../beats");
        std::thread::sleep(Duration::from_secs(2));
        before == team.read("../beats")
    });
}

#[test]
fn a_test_command_that_runs_out_of_time_is_stopped_with_what_it_started() {
    let team = Team(Sandbox::project());
    team.write("../beat.sh", BEATING);
    let slow = json!({ "run": ["sh", "../beat.sh"], "timeout": "5s" });
    team.write(".baton/config.json", json!({ "format": 1, "tests": { "slow": slow } }).to_string());
    assert_eq!(team.refusal("test run slow"), "2 test-timeout");
    assert_the_beats_stop(&team);
}

#[test]
fn an_agent_and_what_it_started_end_with_a_killed_baton() {
    let team = Team(Sandbox::project());
    team.write("../beat.sh", BEATING);
    let mut run = team.start("run SP-003 -- sh ../beat.sh");
    eventually("the agent is at work", || team.beside("beats").exists());
    run.kill().and_then(|()| run.wait()).unwrap();
    assert_the_beats_stop(&team);
}

#[test]
fn a_git_that_outlives_a_killed_baton_keeps_the_next_one_waiting() {
    let team = Team(Sandbox::project());
    team.hook("pre-commit", "[ -e ../began ] || { echo > ../began; sleep 4; }");
    let mut first = team.start("sp new --title First");
    eventually("the hook runs", || team.beside("began").exists());
    first.kill().and_then(|()| first.wait()).unwrap();
    team.ok("sp new --title Second");
    let subjects = team.git(&["log", "-2", "--reverse", "--format=%s"]);
    let ends = Vec::from_iter(subjects.lines().filter_map(|line| line.rsplit(' ').next()));
    assert_eq!((ends, team.status()), (vec!["First", "Second"], String::new()));
}

#[test]
fn a_command_that_outlives_a_killed_baton_is_warned_of() {
    let team = Team::new();
    team.write("../load.sh", "echo > ../began; until [ -e ../enough ]; do sleep 0.2; done");
    let mut runner = team.start("action run load -- sh ../load.sh");
    eventually("the command runs", || team.beside("began").exists());
    runner.kill().and_then(|()| runner.wait()).unwrap();
    let is_warned_of = || {
        let answer = team.ok("action reconcile load --outcome failed --dry-run");
        answer["remarks"].to_string().contains("still running as process")
    };
    let was_warned_of = is_warned_of();
    team.write("../enough", "");
    assert!(was_warned_of);
    eventually("the warning ends", || !is_warned_of());
}

#[test]
fn a_report_is_set_as_a_pdf() {
    let team = Team(Sandbox::project());
    team.ok("export --out ../out.pdf");
    assert!(std::fs::read(team.beside("out.pdf")).unwrap().starts_with(b"%PDF-"));
}
