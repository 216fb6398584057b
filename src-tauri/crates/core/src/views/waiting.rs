//! Waiting for a person, asleep until the files change.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use baton_store::presence::Presence;

use crate::base::cancellation;
use crate::base::error::{Error, Result};
use crate::ledger::approvals::Approval;
use crate::ledger::{approvals, elsewhere};
use crate::views::sync;
use crate::views::unsent::{self, Subject};
use crate::workspace::project::Project;

/// Nothing tells a clone that the remote has changed, so with team sync it has to ask.
const ASK_REMOTE: Duration = Duration::from_secs(3);

/// Returns as soon as it is no longer pending, or else at the time limit.
pub fn for_approval(project: &Arc<Project>, id: &str, limit: Duration) -> Result<Approval> {
    let id = approvals::check(project, id)?.id;
    // Tells the window that somebody is held up. Waiting works without it.
    let _waiting = project.repo().ok().and_then(|repo| Presence::announce(&repo, &id).ok());
    let answer = until(project, limit, "decided", Subject::Proposal(&id), || {
        Ok((approvals::last_known(project, &id)?.state != approvals::State::Pending).then_some(()))
    });
    answer.or_else(|error| if error.code == "timeout" { Ok(()) } else { Err(error) })?;
    approvals::check(project, &id)
}

/// Waits for a person's word on an item, which is given wherever the item's newest state is.
pub(crate) fn until_said<T>(
    project: &Arc<Project>,
    target: &str,
    limit: Duration,
    verdict_on: impl Fn(&Project, &str) -> Result<Option<T>>,
) -> Result<T> {
    until(
        project,
        limit,
        &format!("closed {target} or sent it back"),
        Subject::Work(target),
        || match (
            verdict_on(project, target),
            elsewhere::with_newest(project, target).unwrap_or_default(),
        ) {
            (Ok(None) | Err(_), Some(there)) => verdict_on(&there, target),
            (own, _) => own,
        },
    )
}

/// Looks at once, so that an answer given before anybody waited is found too.
pub(crate) fn until<T>(
    project: &Arc<Project>,
    limit: Duration,
    what: &str,
    subject: Subject,
    look: impl Fn() -> Result<Option<T>>,
) -> Result<T> {
    let (wake, woken) = channel();
    let _watch = project.watch(move |_| {
        let _ = wake.send(());
    });
    let (start, mut asked, mut has_told) = (Instant::now(), None::<Instant>, false);
    let mut unsent = unsent::without_team_sync(project, subject);
    loop {
        let is_shared = sync::coordination(project) == sync::Coordination::Remote;
        // A long wait asks less often.
        let pause = (start.elapsed() / 60).clamp(ASK_REMOTE, ASK_REMOTE * 10);
        if is_shared && asked.is_none_or(|asked| asked.elapsed() >= pause) {
            unsent = unsent::send(project, subject);
            asked = Some(Instant::now());
        }
        // A file says "done" before its commit is made, and the commit may yet be refused.
        let is_saving = project.repo().is_ok_and(|repo| baton_store::change::is_under_way(&repo));
        if !is_saving && look()?.is_some() {
            project.refresh();
            if let Some(answer) = look()? {
                return Ok(answer);
            }
        }
        if let Some(unsent) = unsent.as_ref().filter(|unsent| !has_told || unsent.is_final) {
            unsent.tell(project)?;
            has_told = true;
        }
        let Some(left) = limit.checked_sub(start.elapsed()) else {
            if let Some(unsent) = unsent {
                return Err(unsent.at_time_limit(what));
            }
            return Err(Error::refused(
                "timeout",
                format!("No one has {what} yet."),
                "Wait again, or stop here, and the next agent will find the answer.",
            ));
        };
        let left = if is_shared { left.min(pause) } else { left };
        sleep(&woken, if is_saving { left.min(Duration::from_millis(50)) } else { left })?;
    }
}

fn sleep(woken: &Receiver<()>, limit: Duration) -> Result<()> {
    const GLANCE: Duration = Duration::from_millis(100);
    let (start, flag) = (Instant::now(), cancellation::flag());
    let step = if flag.is_some() { limit.min(GLANCE) } else { limit };
    while !flag.as_ref().is_some_and(|flag| flag.load(Ordering::Relaxed)) {
        if woken.recv_timeout(step).is_ok() || start.elapsed() >= limit {
            return Ok(());
        }
    }
    Err(Error::refused(
        "cancelled",
        "The wait was cancelled.",
        "The answer will still be there later.",
    ))
}
