//! A command that is killed leaves the caches fit for the next.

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
