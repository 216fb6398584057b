//! Sending to webhooks and by mail, in the background.

use std::sync::Weak;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::Duration;

use baton_core::notify::Courier;

use crate::Projects;

/// What an agent does in one go is then told in one message.
const PAUSE: Duration = Duration::from_secs(1);
/// A timer stands still while a laptop sleeps, so the clock is looked at again this often.
const LONGEST_WAIT: Duration = Duration::from_secs(600);

/// Each message says that something has changed. It stops when the projects are dropped.
pub fn follow(courier: Courier, projects: Weak<Projects>) -> Sender<()> {
    let (sender, changes) = channel();
    std::thread::spawn(move || run(courier, &projects, &changes));
    sender
}

fn run(mut courier: Courier, projects: &Weak<Projects>, changes: &Receiver<()>) -> Option<()> {
    loop {
        std::thread::sleep(PAUSE);
        changes.try_iter().for_each(drop);
        let due =
            courier.round(|root| projects.upgrade()?.open(root).ok()).unwrap_or_else(|error| {
                log::warn!("No notifications were sent: {error}");
                None
            });
        match due {
            None => changes.recv().ok()?,
            Some(due) => (changes.recv_timeout(due.min(LONGEST_WAIT))
                != Err(RecvTimeoutError::Disconnected))
            .then_some(())?,
        }
    }
}
