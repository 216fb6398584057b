//! When a pass's time-box runs out.

use baton_formats::date::seconds_in;
use baton_formats::markdown::Document;
use baton_formats::status::{Phase, Status};
use baton_store::git::history::History;
use jiff::Timestamp;

use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::{leases, questions};
use crate::model::column::Column;
use crate::model::role::Role;
use crate::workspace::project::Project;

/// Counted from the commit that started it, or else from its lease. `None` while it waits for a person.
pub(crate) fn due_at(project: &Project, work: &Work, pass: &Pass) -> Option<Timestamp> {
    let is_blocked = || {
        work.questions_for(pass).next().is_some()
            || pass.plan().status.as_ref().is_some_and(Status::is_blocked)
    };
    if pass.column != Column::InProgress || is_blocked() || work.is_untouched(pass) {
        return None;
    }
    let allowed = seconds_in(pass.plan().time_box.as_ref()?)? as i64;
    let history = project.history().ok()?;
    let revisions = history.of(&pass.file.path);
    let contents = project.contents(&revisions);
    let is_called_open = |status: &Status| status.word == "open";
    let was_started_since = !pass.plan().status.as_ref().is_some_and(is_called_open);
    let was_running = |blob: &Option<String>| {
        let status = blob.as_ref().and_then(|blob| Document::read(contents.get(blob)?).status());
        // It is open now, so any close was undone, and did not stop its time.
        status.is_some_and(|status| {
            matches!(status.phase(), Phase::Open | Phase::Done | Phase::Superseded)
                && !status.is_blocked()
                && !(is_called_open(&status) && was_started_since)
        })
    };
    let started = revisions
        .iter()
        .rev()
        .take_while(|revision| was_running(&revision.file.after))
        .last()
        .map(|revision| revision.commit.at);
    let leased = leases::held(project, &pass.id.to_string()).map(|lease| lease.since.as_second());
    let started = started.or(leased)?;

    let mut waits = waits(work, &history, pass);
    waits.sort_unstable();
    // Waits may overlap each other, or reach back before the start.
    let (_, waited) = waits.into_iter().fold((started, 0), |(counted_to, waited), (from, to)| {
        (counted_to.max(to), waited + (to - from.max(counted_to)).max(0))
    });
    Timestamp::from_second(started + allowed + waited).ok()
}

/// From when to when the pass waited for a person: for each send-back since the agent's last commit
/// before it, and for each answer since its question.
fn waits(work: &Work, history: &History, pass: &Pass) -> Vec<(i64, i64)> {
    let times =
        |path: &str| history.of(path).iter().map(|revision| revision.commit.at).collect::<Vec<_>>();
    let worked: Vec<_> = work.files_of(pass).flat_map(|file| times(&file.path)).collect();
    let reviews = work.reviews.send_backs(pass.id).iter().filter_map(|sent| {
        let at = sent.at.as_second();
        Some((*worked.iter().filter(|done| **done <= at).max()?, at))
    });
    let answered = questions::all(work)
        .filter(|(file, _)| file.role() == Role::Question && pass.is_held_up_by(file));
    let questions = answered.filter_map(|(file, _)| {
        let times = times(&file.path);
        Some((*times.first()?, *times.last()?))
    });
    reviews.chain(questions).collect()
}
