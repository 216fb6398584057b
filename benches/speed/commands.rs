use std::process::Command;
use std::time::Instant;

use baton_testkit::Sandbox;

use crate::projects::{self, NEEDLE};
use crate::{Row, median, time};

const RUNS: u32 = 11;
/// Each of its runs takes seconds.
const PEER_RUNS: u32 = 3;

pub fn measure(project: &Sandbox, count: u32) -> Vec<Row> {
    let [baton, backlog] = ["BENCH_BATON", "BENCH_BACKLOG"]
        .map(|name| std::env::var(name).expect("scripts/bench sets this"));
    let (peer, last) = (projects::for_backlog(count), format!("shipment {count}"));
    let ours = |line: &str| command(project, &baton, line);
    let theirs = |line: &str| command(&peer, &backlog, line);
    let repeated = |runs, expected: &str, make: &dyn Fn(u32) -> Command| {
        median((0..runs).map(|run| seconds(make(run), expected)).collect())
    };

    let cold = repeated(5, &last, &|_| {
        let _ = std::fs::remove_dir_all(project.beside("cache"));
        ours("sp list")
    });
    let first_search = seconds(ours(&format!("search {NEEDLE}")), "SP-007");
    let first_check = seconds(ours("check"), "0 errors, 0 warnings");
    let git_log = seconds(command(project, "git", "log --raw --no-renames --format=%s"), "freeze");
    let git_status = repeated(RUNS, "", &|_| command(project, "git", "status --short"));
    let list = repeated(RUNS, &last, &|_| ours("sp list"));
    let list_json = repeated(RUNS, &last, &|_| ours("sp list --json"));
    let search = repeated(RUNS, "SP-007", &|_| ours(&format!("search {NEEDLE}")));
    let check = repeated(5, "0 errors", &|_| ours("check"));
    let open = projects::stage_plan_path(count);
    let check_after_edit = repeated(5, "0 errors", &|_| {
        project.replace(&open, "Judge each", "Judge each one,");
        ours("check")
    });
    let check_after_commit = repeated(5, "0 errors", &|_| {
        project.replace(&open, "Judge each", "Judge each one,");
        project.commit_all("Reword the goal");
        ours("check")
    });
    let start = repeated(RUNS, "baton", &|_| ours("--version"));
    let start_memory = peak_mebibytes(project, &baton, "--version");
    let memory = peak_mebibytes(project, &baton, "sp list --json");
    let close =
        repeated(7, "Committed", &|run| ours(&format!("sp close SP-{:03}", count - 1 - run)));
    let git_commit = repeated(7, "", &|run| {
        project.write("notes.txt", run.to_string());
        project.git(&["add", "notes.txt"]);
        command(project, "git", "commit --quiet --only --message Note notes.txt")
    });
    let peer_list = repeated(PEER_RUNS, &last, &|_| theirs("task list --plain"));
    let peer_search =
        repeated(PEER_RUNS, "TASK-7", &|_| theirs(&format!("search {NEEDLE} --plain")));
    let on_peers = |line: &str| command(&peer, &baton, line);
    let tasks_cold = seconds(on_peers("item list"), &last);
    let tasks_list = repeated(RUNS, &last, &|_| on_peers("item list"));
    let tasks_json = repeated(RUNS, &last, &|_| on_peers("item list --json"));
    let tasks_search = repeated(RUNS, "task-7 ", &|_| on_peers(&format!("search {NEEDLE}")));
    let before = peer.head();
    let peer_close =
        repeated(PEER_RUNS, "", &|run| theirs(&format!("task edit {} --status Done", count - run)));
    assert_ne!(peer.head(), before, "Backlog.md did not commit");
    let tasks_close = repeated(7, "Committed", &|run| {
        on_peers(&format!("item close {} --force --reason Shipped", count - PEER_RUNS - run))
    });
    let peer_memory = peak_mebibytes(&peer, &backlog, "task list --plain");

    let faster = |own: f64, peers: f64| format!("{}; {:.1}× as fast", time(own), peers / own);
    let with_git =
        |own, peers| format!("{}; {:.1}× `git status`", faster(own, peers), own / git_status);
    vec![
        (
            "Backlog.md: list, search, close",
            [peer_list, peer_search, peer_close].map(time).join(", "),
        ),
        (
            "`git status`, `git commit --only`, `git log --raw`",
            [git_status, git_commit, git_log].map(time).join(", "),
        ),
        ("`sp list`", with_git(list, peer_list)),
        ("`sp list --json`", with_git(list_json, peer_list)),
        ("`search`", with_git(search, peer_search)),
        ("`sp close`", faster(close, peer_close)),
        ("`sp list` with no index", faster(cold, peer_list)),
        (
            "Peak memory of `sp list --json`",
            format!(
                "{memory:.0} MiB; {:.0}% of {peer_memory:.0} MiB",
                100.0 * memory / peer_memory
            ),
        ),
        ("`--version`, and its memory", format!("{}; {start_memory:.0} MiB", time(start))),
        ("The first `search`, the first `check`", [first_search, first_check].map(time).join(", ")),
        ("A later `check`", format!("{}; {:.1}× `git status`", time(check), check / git_status)),
        (
            "`check` after an edit, and after a commit",
            [check_after_edit, check_after_commit].map(time).join(", "),
        ),
        ("On Backlog.md's own files: `item list`", faster(tasks_list, peer_list)),
        ("There, `item list --json`", faster(tasks_json, peer_list)),
        ("There, `search`", faster(tasks_search, peer_search)),
        ("There, `item close`", faster(tasks_close, peer_close)),
        ("There, `item list` with no index", faster(tasks_cold, peer_list)),
    ]
}

/// What an agent pays before each of its tool calls, in a project with a policy.
pub fn hook(project: &Sandbox, count: u32) -> Vec<Row> {
    let baton = std::env::var("BENCH_BATON").unwrap();
    let open = format!("SP-{count:03}");
    for line in ["policy set --needs-approval billing", &format!("--as claude lease claim {open}")]
    {
        seconds(command(project, &baton, line), "");
    }
    let usual =
        |make: &dyn Fn() -> Command| median((0..10 * RUNS).map(|_| seconds(make(), "")).collect());
    let version = usual(&|| command(project, &baton, "--version"));
    let passing = |tool: &str, key: &str, value: &str| {
        let input =
            serde_json::json!({ "tool_name": tool, "tool_input": { key: value, "content": "" } });
        project.write("../call.json", input.to_string());
        let hook = || {
            let mut hook = command(project, &baton, "hook before-tool --agent claude");
            hook.stdin(std::fs::File::open(project.beside("call.json")).unwrap());
            hook
        };
        assert_eq!(hook().output().unwrap().stdout, b"", "{input} did not pass");
        let own = usual(&hook);
        format!("{:.1} ms; {:.1}× `--version`", own * 1000.0, own / version)
    };
    vec![
        ("A hook lets a command pass in", passing("Bash", "command", "cargo test 2>&1 | tail")),
        ("A hook lets a write of code pass in", passing("Write", "file_path", "src/main.rs")),
        (
            "A hook lets a write of an open artifact pass in",
            passing("Write", "file_path", &format!("artifacts/{open}/new.md")),
        ),
    ]
}

/// It leaves the branches and worktrees behind, so it comes last.
pub fn with_branches(project: &Sandbox, count: u32) -> Vec<Row> {
    let (baton, last) = (std::env::var("BENCH_BATON").unwrap(), format!("shipment {count}"));
    let list = |expected: &str| {
        let runs = (0..2 * RUNS).map(|_| seconds(command(project, &baton, "item list"), expected));
        median(runs.collect())
    };
    let alone = list(&last);
    projects::add_branches(project, count);
    let first = seconds(command(project, &baton, "item list"), "on the branch agent-9");
    std::thread::sleep(std::time::Duration::from_secs(3));
    let with_branches = list("on the branch agent-9");
    vec![
        (
            "`item list` alone, and with 500 stale branches and 10 busy worktrees",
            format!(
                "{}, {}; {:.2}× as long",
                time(alone),
                time(with_branches),
                with_branches / alone
            ),
        ),
        ("The first `item list` with those", time(first)),
    ]
}

pub fn large_files() -> Vec<Row> {
    const LINE: &str = "verify A-01-parcels.md";
    let (baton, folder) = (std::env::var("BENCH_BATON").unwrap(), Sandbox::empty());
    folder.write("A-01-parcels.md", projects::long_artifact(100_000));
    let runs = (0..5).map(|_| seconds(command(&folder, &baton, LINE), "100,000 items, recounted"));
    let figure = format!(
        "{}; {:.0} MiB",
        time(median(runs.collect())),
        peak_mebibytes(&folder, &baton, LINE)
    );
    vec![("`verify` recounts a table of 100,000 rows in", figure)]
}

pub fn command(sandbox: &Sandbox, program: &str, line: &str) -> Command {
    let mut command = sandbox.command(program);
    command.args(line.split(' '));
    command
}

/// A run counts only if it gave the right answer.
pub fn seconds(mut command: Command, expected: &str) -> f64 {
    let start = Instant::now();
    let output = command.output().unwrap();
    let elapsed = start.elapsed().as_secs_f64();
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.success() && said.contains(expected),
        "{command:?}: {said:.500}{}",
        String::from_utf8_lossy(&output.stderr)
    );
    elapsed
}

fn peak_mebibytes(sandbox: &Sandbox, program: &str, line: &str) -> f64 {
    let output = sandbox
        .command("/usr/bin/time")
        .args(["--format=%M", program])
        .args(line.split(' '))
        .output()
        .unwrap();
    String::from_utf8_lossy(&output.stderr).lines().last().unwrap().parse::<f64>().unwrap() / 1024.0
}
