//! When a pass's time-box runs out.

use baton_formats::date::seconds_in;
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use jiff::Timestamp;

use crate::Project;
use crate::board::Column;
use crate::snapshot::{Pass, Snapshot};

/// Counted from the commit that started it. `None` while it waits for a person, or has no such commit.
pub(crate) fn due_at(project: &Project, snapshot: &Snapshot, pass: &Pass) -> Option<Timestamp> {
    let is_blocked = || {
        snapshot.questions_for(pass).next().is_some()
            || pass.plan.status.as_ref().is_some_and(|status| status.word == "blocked")
    };
    if pass.column != Column::InProgress || is_blocked() {
        return None;
    }
    let allowed = seconds_in(pass.plan.time_box.as_ref()?)? as i64;
    let history = project.history().ok()?;
    let revisions = history.of(&pass.file.path);
    let contents = project.contents(&revisions);
    let was_running = |blob: &Option<String>| {
        let status = blob.as_ref().and_then(|blob| Document::read(contents.get(blob)?).status());
        status.is_some_and(|status| status.phase() == Phase::Open && status.word != "blocked")
    };
    let started = revisions
        .iter()
        .rev()
        .take_while(|revision| was_running(&revision.file.after))
        .last()?
        .commit
        .at;

    // Between the agent's last commit and each send-back, the pass was waiting for review.
    let worked: Vec<_> = snapshot
        .files_of(pass)
        .flat_map(|file| history.of(&file.path))
        .map(|revision| revision.commit.at)
        .collect();
    let mut sent: Vec<_> = snapshot
        .reviews
        .send_backs(pass.id)
        .iter()
        .map(|sent| sent.at.as_second())
        .filter(|at| *at > started)
        .collect();
    sent.sort_unstable();
    let waited = sent.iter().map(|at| {
        at - worked
            .iter()
            .filter(|done| *done <= at)
            .chain(sent.iter().filter(|other| *other < at))
            .max()
            .unwrap_or(&started)
    });
    Timestamp::from_second(started + allowed + waited.sum::<i64>()).ok()
}
