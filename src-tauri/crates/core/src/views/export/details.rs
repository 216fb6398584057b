//! What a colleague needs beyond the report, in order to take the work over.

use baton_formats::markdown::Block;

use crate::base::environment::{clock_time, day_of};
use crate::base::page::Page;
use crate::ledger::questions::Blocker;
use crate::ledger::{approvals, leases, questions};
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::Section;
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, earlier, in_own_words, in_words, plain, table};
use crate::views::timeline;
use crate::views::timeline::TimelineEntry;

pub(super) fn sections(sources: &Sources, summary: &mut Contribution) -> Vec<Section> {
    let batons_own = vec![
        Section::new("Questions and notes", sources.listed(0, blockers(sources))),
        Section::new("Approvals", approvals(sources)),
        Section::new("Who is working on what", sources.listed(0, leases(sources))),
    ];
    let story = vec![Section::new("Timeline", timeline(sources))];
    [
        summary.take(Slot::OneByOne),
        summary.take(Slot::Decisions),
        batons_own,
        summary.take(Slot::Schedules),
        story,
    ]
    .concat()
}

pub(super) fn leases(sources: &Sources) -> Vec<Line> {
    let held = leases::list(sources.project).unwrap_or_default();
    let line = |lease: leases::Lease| {
        let until = clock_time(lease.expires);
        plain(format!(
            "{} has reserved {} until {until} (fence {}).",
            lease.holder, lease.name, lease.fence
        ))
    };
    held.into_iter().map(line).collect()
}

fn blockers(sources: &Sources) -> Vec<Line> {
    let matters = |blocker: &Blocker| {
        blocker.is_open || (!blocker.is_for_agents && sources.period.covers_day(blocker.raised_at))
    };
    let lines = questions::list(sources.project).into_iter().filter(matters).map(|blocker| {
        let state = match blocker {
            Blocker { is_for_agents: true, .. } => "Note for agents:",
            Blocker { is_open: true, .. } => "Open:",
            _ => "Answered:",
        };
        bold(state).then(Some(blocker.title)).quoting(blocker.answer)
    });
    lines.collect()
}

fn approvals(sources: &Sources) -> Vec<Block> {
    let mut rows = approvals::list(sources.project, Page::ALL).unwrap_or_default();
    rows.retain(|row| {
        matches!(row.state, approvals::State::Pending | approvals::State::Valid)
            || sources.period.covers_day(Some(day_of(row.at)))
    });
    let room = sources.room(0);
    let cells = rows.iter().take(room).map(|row| {
        [
            plain(&row.action),
            plain(&row.by),
            plain(in_words(day_of(row.at))),
            plain(in_own_words(row.state)),
        ]
    });
    let table = table(["Request", "By", "Asked", "State"], cells.collect());
    table.into_iter().chain(earlier(rows.len().saturating_sub(room), "requests")).collect()
}

fn timeline(sources: &Sources) -> Vec<Block> {
    let filter = timeline::Filter::default();
    let mut events = timeline::entries(sources.project, &filter, Page::ALL).unwrap_or_default();
    events.retain(|TimelineEntry { event, .. }| {
        sources.period.covers_commit(&event.commit, event.day)
    });
    let room = sources.room(0);
    let cells = events.iter().take(room).map(|TimelineEntry { event, item, .. }| {
        let id = event.id.map(|id| id.to_string()).or(item.as_ref().map(|item| item.id.clone()));
        let id = id.map(|id| format!(" {id}")).unwrap_or_default();
        // The subject of a commit about an artifact holds that artifact's title.
        let is_private = event.paths.iter().any(|path| sources.is_withheld(path));
        let what = plain(format!("{}{id}", event.verb)).plain(match is_private {
            true => String::new(),
            false => format!(": {}", event.text),
        });
        [plain(event.day.to_string()), what, plain(&event.author)]
    });
    let table = table(["Day", "What happened", "Who"], cells.collect());
    table.into_iter().chain(earlier(events.len().saturating_sub(room), "changes")).collect()
}
