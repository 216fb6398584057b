//! A kill, of a command or of its git, and a damaged cache cost the next command only time.

use std::process::Stdio;
use std::time::Instant;

use baton_testkit::edits::{change, project_with_closed_passes};
use fastrand::Rng;

const READS: [&[&str]; 3] = [&["check"], &["sp", "list"], &["search", "w1"]];

#[test]
fn after_edits_and_kills_every_answer_equals_a_fresh_one() {
    let (sandbox, mut dice) = (project_with_closed_passes(), Rng::with_seed(7));
    let command = |words: &[&str], cache: &str| {
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_baton"));
        command.arg("--json").args(words).env("XDG_CACHE_HOME", sandbox.beside(cache));
        command
    };
    let answer =
        |words, cache| String::from_utf8(command(words, cache).output().unwrap().stdout).unwrap();
    let (mut commits, mut kills) = (vec![sandbox.head()], 0);
    for step in 0..18 {
        change(&sandbox, &mut dice, step, &mut commits);
        let (words, start) = (READS[step % 3], Instant::now());
        let _ = std::fs::remove_dir_all(sandbox.beside("fresh"));
        let fresh = answer(words, "fresh");
        let usual = start.elapsed();
        if step % 5 == 0 {
            let _ = std::fs::remove_dir_all(sandbox.beside("kept"));
        }
        for share in [dice.f32() / 2.0, dice.f32()] {
            let mut victim = command(words, "kept").stdout(Stdio::null()).spawn().unwrap();
            std::thread::sleep(usual.mul_f32(share));
            kills += u32::from(victim.try_wait().unwrap().is_none());
            victim.kill().unwrap();
            victim.wait().unwrap();
        }
        assert_eq!(answer(words, "kept"), fresh, "{words:?} at step {step}");
    }
    assert!(kills > 0 && sandbox.beside("kept").exists());
}

#[test]
#[cfg(unix)]
fn what_was_worked_out_while_git_was_killed_is_not_kept() {
    let sandbox = project_with_closed_passes();
    sandbox.replace("plans/PLAN-v2.md", "95%", "99%");
    sandbox.git(&["checkout", "--quiet", "-b", "feature"]);
    sandbox
        .write("stage-plan/SP-020-x.md", baton_testkit::files::stage_plan(20, "Elsewhere", "open"));
    sandbox.git(&["add", "stage-plan"]);
    sandbox.git(&["commit", "--quiet", "--message", "Open another"]);
    sandbox.git(&["checkout", "--quiet", "main"]);
    // The list of branches is cached only once the refs have been still for a moment.
    std::thread::sleep(std::time::Duration::from_millis(100));
    let path = std::env::var("PATH").unwrap();
    let dying = format!(
        "case \"$*\" in *cat-file*|*for-each-ref*) kill -9 $$;; esac\nPATH='{path}' exec git \"$@\""
    );
    std::fs::create_dir(sandbox.beside("dying")).unwrap();
    baton_testkit::write_script(&sandbox.beside("dying/git"), &dying);
    let said = |words: &[&str], path: &str| {
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_baton"));
        String::from_utf8(command.args(words).env("PATH", path).output().unwrap().stdout).unwrap()
    };
    let with_dying = format!("{}:{path}", sandbox.beside("dying").display());
    assert!(said(&["check"], &with_dying).contains("git stopped unexpectedly"));
    assert!(!said(&["item", "list"], &with_dying).contains("Elsewhere"));
    assert!(said(&["check"], &path).contains("[plan-edited]"));
    assert!(said(&["item", "list"], &path).contains("Elsewhere"));
}

#[test]
fn a_search_finds_everything_whichever_part_of_its_cache_is_overwritten() {
    let sandbox = project_with_closed_passes();
    let search = || {
        let mut command = sandbox.command(env!("CARGO_BIN_EXE_baton"));
        String::from_utf8(command.args(["search", "keep"]).output().unwrap().stdout).unwrap()
    };
    let expected = search();
    assert!(expected.contains("SP-005"));
    let mut caches = sandbox.listing("../cache").into_keys();
    let file = caches.find(|path| path.ends_with("text-3.sqlite")).unwrap();
    let sound = std::fs::read(&file).unwrap();
    let words = sound.windows(4).enumerate().filter(|(_, word)| word == b"keep").map(|(at, _)| at);
    let mut altered = sound.clone();
    words.for_each(|at| altered[at] = b'x');
    let zeroed = (0..sound.len()).step_by(4096).filter(|at| sound[*at..at + 4096] != [0; 4096]);
    let zeroed = zeroed.map(|at| [&sound[..at], &[0; 4096], &sound[at + 4096..]].concat());
    for (case, damaged) in [altered].into_iter().chain(zeroed.step_by(2)).enumerate() {
        std::fs::write(&file, damaged).unwrap();
        assert_eq!(search(), expected, "in case {case}");
    }
}
