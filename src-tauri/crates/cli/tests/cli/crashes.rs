//! Whatever happens to the process or the disk, an operation is whole or absent afterwards.

#[cfg(unix)]
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, Stdio};
use std::time::Duration;

use baton_core::formats::version::digest;
use baton_testkit::eventually;

use crate::BATON;
use crate::team::Team;

/// Between them they replace, create and move files, and take an agent's own work along.
const OPERATIONS: [&str; 3] = [
    "sp close SP-002 --next More --context Go",
    "agent ack m1",
    "plan bump --file ../draft.md --summary Goal",
];

fn project() -> Team {
    let team = Team(baton_testkit::Sandbox::project());
    team.write(".ailang/state/messages/bob/m1.pending.json", r#"{"type": "hello"}"#);
    team.write("staged.txt", "old");
    team.commit_all("More");
    team.write("staged.txt", "new");
    team.git(&["add", "staged.txt"]);
    team.write("artifacts/SP-002/rows.csv", "id\n");
    team.write("../draft.md", team.read("plans/PLAN-v2.md").replace("95%", "99%"));
    team
}

/// Every file's content, and what git makes of the files, after the next write has run.
fn state(team: &Team) -> String {
    team.ok("comment plans/PLAN-v1.md --text Next");
    let files = team.git(&["ls-files", "--cached", "--others", ":!.baton/records"]);
    let files: std::collections::BTreeSet<_> = files.lines().collect();
    let each = files.iter().map(|path| {
        format!("{path}: {:.8}\n", digest(&std::fs::read(team.path(path)).unwrap_or_default()))
    });
    each.collect::<String>() + &team.status()
}

/// The states without the operation and with it.
fn outcomes(operation: &str) -> [String; 2] {
    let done = project();
    done.ok(operation);
    [state(&project()), state(&done)]
}

/// Like `state`, after an agent has gone on with a plain commit of other work.
fn state_after_other_work(team: &Team) -> String {
    team.write("other.txt", "work");
    // Git outlives a kill, and has its lock until its own commit is made.
    eventually("the agent can commit", || {
        let git = |args: &[&str]| team.command("git").args(args).output().unwrap().status.success();
        git(&["add", "other.txt"]) && git(&["commit", "--quiet", "--message", "Other"])
    });
    state(team)
}

fn outcomes_after_other_work(operation: &str) -> [String; 2] {
    let done = project();
    done.ok(operation);
    [state_after_other_work(&project()), state_after_other_work(&done)]
}

fn in_own_group(team: &Team, operation: &str) -> Command {
    let mut command = team.baton(operation);
    #[cfg(unix)]
    command.process_group(0);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    command
}

#[test]
fn a_kill_at_any_step_leaves_an_operation_whole_or_absent() {
    for operation in OPERATIONS {
        let (outcomes, mut seen) = (outcomes_after_other_work(operation), [false; 2]);
        for step in 0.. {
            let team = project();
            let exit = in_own_group(&team, operation)
                .env("BATON_DIE_AT", step.to_string())
                .status()
                .unwrap();
            if exit.success() {
                break;
            }
            #[cfg(unix)]
            assert_eq!(exit.signal(), Some(9));
            #[cfg(windows)]
            assert_eq!(exit.code(), Some(137));
            let now = state_after_other_work(&team);
            let outcome = outcomes.iter().position(|one| *one == now);
            seen[outcome.unwrap_or_else(|| panic!("{operation}, step {step}:\n{now}"))] = true;
        }
        assert_eq!(seen, [true; 2], "{operation}");
    }
}

/// `scripts/kills` sets `KILLS`, and prints the count.
#[test]
fn a_kill_at_a_random_moment_leaves_an_operation_whole_or_absent() {
    let kills: usize = std::env::var("KILLS").map_or(24, |kills| kills.parse().unwrap());
    let (template, mut dice) = (project(), fastrand::Rng::with_seed(9));
    let copy = || {
        let team = Team(baton_testkit::Sandbox::empty());
        assert!(
            template
                .command("cp")
                .args(["-a", "../."])
                .arg(team.beside(""))
                .status()
                .unwrap()
                .success()
        );
        team
    };
    let outcomes = OPERATIONS.map(outcomes_after_other_work);
    let (mut lengths, mut counts) = ([Duration::from_millis(200); 3], [0; 2]);
    while counts[0] + counts[1] < kills {
        let (team, at) = (copy(), dice.usize(..OPERATIONS.len()));
        let mut process = in_own_group(&team, OPERATIONS[at]).spawn().unwrap();
        std::thread::sleep(lengths[at].mul_f64(0.3 + 0.7 * dice.f64()));
        #[cfg(windows)]
        let _ = process.kill();
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&process),
            rustix::process::Signal::KILL,
        );
        let was_too_late = process.wait().unwrap().success();
        // This keeps the kills spread over the operation, however busy the machine is.
        lengths[at] = lengths[at].mul_f64(if was_too_late { 0.85 } else { 1.02 });
        if !was_too_late {
            let now = state_after_other_work(&team);
            let outcome = outcomes[at].iter().position(|one| *one == now);
            counts[outcome.unwrap_or_else(|| panic!("{}:\n{now}", OPERATIONS[at]))] += 1;
        }
    }
    println!(
        "Of {kills} kills, {} left the operation absent and {} left it whole.",
        counts[0], counts[1]
    );
}

#[cfg(target_os = "linux")]
const BRANCH_HAS_MOVED: &str = "[ $1 = committed ] && grep -q refs/heads";

/// The hook's parent is git, and git's is Baton.
#[cfg(target_os = "linux")]
fn killed_with_git(hook: &str, condition: &str) -> Team {
    let team = project();
    let kill = "kill -KILL $(cut -d' ' -f4 /proc/$PPID/stat) $PPID";
    team.hook(hook, &format!("{condition} || exit 0; rm \"$0\"; {kill}"));
    assert_eq!(in_own_group(&team, OPERATIONS[0]).status().unwrap().signal(), Some(9));
    assert!(team.path(".git/index.lock").exists());
    team
}

#[test]
#[cfg(target_os = "linux")]
fn the_locks_of_a_git_that_is_killed_too_stop_no_later_write() {
    let [absent, whole] = outcomes(OPERATIONS[0]);
    assert_eq!(state(&killed_with_git("pre-commit", "true")), absent);
    assert_eq!(
        state(&killed_with_git("reference-transaction", "[ $1 = prepared ] && grep -q refs/heads")),
        absent
    );
    assert_eq!(state(&killed_with_git("reference-transaction", BRANCH_HAS_MOVED)), whole);
}

#[test]
#[cfg(target_os = "linux")]
fn an_index_that_would_revert_a_close_is_shown_and_mended() {
    let [_, whole] = outcomes_after_other_work(OPERATIONS[0]);
    for is_fixed_first in [true, false] {
        let team = killed_with_git("reference-transaction", BRANCH_HAS_MOVED);
        team.remove(".git/index.lock");
        let is_shown = || team.run("check").1["findings"].to_string().contains("commit-cut-off");
        eventually("check shows the danger", is_shown);
        if is_fixed_first {
            team.ok("fix .git/index");
            assert!(!is_shown());
        }
        assert_eq!(state_after_other_work(&team), whole);
        assert!(
            team.git(&["show", &format!("HEAD:{}", baton_testkit::files::READY)])
                .contains("**Status:** done")
        );
    }
}

#[test]
#[ignore = "needs a mount namespace; scripts/test runs it where there is one"]
fn a_disk_that_fills_at_any_point_leaves_an_operation_whole_or_absent() {
    // In a mount namespace of its own, the project is copied to a small disk and back.
    let script = r#"set -e; mkdir ../small; mount -t tmpfs -o size=2m none ../small; cp -a . ../small/p; cd ../small/p
        head -c $(( ($(df --output=avail -k . | tail -1) - $1) * 1024 )) /dev/zero > ../filler; shift
        set +e; "$@"; code=$?; cd ../..; rm -rf project; cp -a small/p project; exit $code"#;
    let (outcomes, mut seen) = (outcomes(OPERATIONS[0]), [false; 2]);
    for free in (0..400).step_by(4) {
        let team = project();
        let mut command = team.command("unshare");
        command.args([
            "--map-root-user",
            "--mount",
            "sh",
            "-c",
            script,
            "sh",
            &free.to_string(),
            BATON,
            "--json",
        ]);
        let output =
            command.args(OPERATIONS[0].split(' ')).env("BATON_NOW", crate::NOW).output().unwrap();
        let is_done = output.status.success();
        assert!(is_done || output.status.code() == Some(2), "{output:?}");
        assert_eq!(
            state(&team),
            outcomes[usize::from(is_done)],
            "with {free} KiB free: {output:?}"
        );
        seen[usize::from(is_done)] = true;
        if is_done {
            break;
        }
    }
    assert_eq!(seen, [true; 2]);
}

#[test]
#[cfg(unix)]
fn a_read_only_folder_is_named_and_nothing_changes() {
    let [untouched, _] = outcomes(OPERATIONS[0]);
    for folder in [".planning", "stage-plan", ".git/objects", ".git"] {
        let team = project();
        let shell =
            |line: &str| assert!(team.command("sh").args(["-c", line]).status().unwrap().success());
        let mut close = team.command(team.beside("baton"));
        close.arg("--json").args(OPERATIONS[0].split(' '));
        shell(&format!("ln {BATON} ../baton 2>/dev/null || cp {BATON} ../baton"));
        // Root may write anywhere.
        let is_root = team.command("id").arg("-u").output().unwrap().stdout == b"0\n";
        if is_root {
            shell("chown -R 65534 . && chmod 777 ..");
            close.uid(65534);
        }
        shell(&format!("chmod -R a-w {folder}"));
        let (exit, answer) = crate::json_of(close);
        assert!(exit == 2 && answer["error"].to_string().contains(folder), "{folder}: {answer}");
        shell(&format!("chmod -R u+w {folder} && chown -R $(id -u) ."));
        assert_eq!(state(&team), untouched, "{folder}");
    }
}

#[test]
fn a_held_index_lock_stops_an_operation_and_stays() {
    let ([untouched, _], team) = (outcomes(OPERATIONS[0]), project());
    team.write(".git/index.lock", "");
    let (exit, answer) = team.run(OPERATIONS[0]);
    assert!(
        exit == 2 && answer["error"]["output"].as_str().unwrap().contains("index.lock"),
        "{answer}"
    );
    team.remove(".git/index.lock");
    assert_eq!(state(&team), untouched);
}
