//! Syncing in the background, for a project whose person has turned that on.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::sync::{Arc, Weak};
use std::time::Instant;

use baton_core::sync::{self, Request, Schedule};
use baton_core::{Mode, Project, access};

/// Each message says that something has changed. It stops when the sender is dropped.
pub fn follow(project: &Arc<Project>, after_each: impl Fn() + Send + 'static) -> Sender<()> {
    let (sender, changes) = channel();
    let project = Arc::downgrade(project);
    std::thread::spawn(move || run(&project, &changes, after_each));
    sender
}

fn run(project: &Weak<Project>, changes: &Receiver<()>, after_each: impl Fn()) -> Option<()> {
    let (mut schedule, mut last) = (Schedule::default(), None::<Instant>);
    loop {
        changes.try_iter().for_each(drop);
        let open = project.upgrade()?;
        if !sync::is_automatic(&open)
            || access::require_trust(&open).is_err()
            || access::access(&open).needs_identity
        {
            drop(open);
            (schedule, last) = (Schedule::default(), None);
            changes.recv().ok()?;
            continue;
        }
        let status = sync::status(&open);
        // The person's own sync may have worked where ours did not.
        if status.is_sound() {
            schedule.note(true);
        }
        match last.and_then(|last| schedule.pause(status.ahead > 0).checked_sub(last.elapsed())) {
            Some(left) => {
                drop(open);
                (changes.recv_timeout(left) != Err(RecvTimeoutError::Disconnected)).then_some(())?;
            }
            None => {
                // The status tells how it went.
                let _ = sync::sync(
                    &open,
                    &Request { is_unattended: true, ..Request::default() },
                    Mode::Save,
                );
                schedule.note(sync::status(&open).is_sound());
                last = Some(Instant::now());
                after_each();
            }
        }
    }
}
