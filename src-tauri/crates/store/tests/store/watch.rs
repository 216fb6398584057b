use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use baton_store::Folder;
use baton_store::watch::{watch, watch_with_git};
use baton_testkit::Sandbox;

#[test]
fn reading_and_unrelated_files_wake_nobody() {
    let sandbox = Sandbox::repository();
    sandbox.write("work/state/a", "one");
    sandbox.write("work/raw/a", "one");
    let (sender, bursts) = channel();
    let _watch = watch(
        Folder::open(&sandbox.root).unwrap(),
        || vec!["work/state".to_owned()],
        move |paths| drop(sender.send(paths.to_vec())),
    );
    let next = || bursts.recv_timeout(Duration::from_secs(30)).unwrap();
    assert_eq!(next(), ["work/state"]);

    sandbox.read("work/state/a");
    for path in ["build.log", "work/raw/a", "work/state/.a.swp", "node_modules/x/y"] {
        sandbox.write(path, "noise");
    }
    assert!(bursts.recv_timeout(Duration::from_millis(400)).is_err());

    sandbox.write("work/state/b", "two");
    assert_eq!(next(), ["work/state/b"]);
}

#[test]
fn a_delayed_watch_asks_for_a_look_at_everything_unless_it_is_dropped_first() {
    let sandbox = Sandbox::repository();
    let start = |delay| {
        let (sender, bursts) = channel();
        let tell = move |paths: &[String], _| drop(sender.send(paths.to_vec()));
        let folder = Folder::open(&sandbox.root).unwrap();
        (watch_with_git(folder, delay, || vec!["state".to_owned()], tell), bursts)
    };
    let (_watch, bursts) = start(Duration::from_millis(100));
    sandbox.write("state/a", "one");
    assert_eq!(bursts.recv_timeout(Duration::from_secs(30)).unwrap(), ["state"]);

    let (watch, bursts) = start(Duration::from_secs(3600));
    drop(watch);
    assert_eq!(bursts.recv_timeout(Duration::from_secs(30)), Err(RecvTimeoutError::Disconnected));
}
