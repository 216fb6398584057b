//! Waiting for a person, asleep until the files change.

use std::sync::Arc;
use std::sync::mpsc::channel;
use std::time::{Duration, Instant};

use crate::{Error, Project, Result};

/// Looks at once, so that an answer given before anybody waited is found too.
pub(crate) fn until<T>(
    project: &Arc<Project>,
    limit: Duration,
    what: &str,
    look: impl Fn() -> Result<Option<T>>,
) -> Result<T> {
    let (wake, woken) = channel();
    let _watch = project.watch(move |_| {
        let _ = wake.send(());
    });
    let start = Instant::now();
    loop {
        // A file says "done" before its commit is made, and the commit may yet be refused.
        let is_saving = project.repo().is_ok_and(|repo| baton_store::change::is_under_way(&repo));
        if !is_saving && look()?.is_some() {
            project.refresh();
            if let Some(answer) = look()? {
                return Ok(answer);
            }
        }
        let Some(left) = limit.checked_sub(start.elapsed()) else {
            return Err(Error::refused(
                "timeout",
                format!("Nobody has {what} yet."),
                "Wait again, or stop: the next agent will find the answer.",
            ));
        };
        let _ =
            woken.recv_timeout(if is_saving { left.min(Duration::from_millis(50)) } else { left });
    }
}
