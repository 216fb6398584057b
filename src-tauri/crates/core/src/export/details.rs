//! What a colleague needs beyond the report, in order to take the work over.

use baton_formats::markdown::Block;
use baton_formats::stage_plan::HANDOFF_SECTION;
use baton_formats::words::{count, label, number};

use super::sources::{Sources, name_of};
use super::text::{Line, bold, bullets, heading, in_words, plain, table};
use super::{Section, pass, report};
use crate::Page;
use crate::blockers::{self, Blocker};
use crate::board::Column;
use crate::environment::day_of;
use crate::memory::decisions;
use crate::{approvals, clock_time, leases, steps, timeline};

/// Of the passes whose notes are given in full.
const MOST_PASSES: usize = 30;

pub(super) fn sections(sources: &Sources) -> Vec<Section> {
    vec![
        Section::new("The passes, one by one", passes(sources)),
        Section::new("Decisions in force", bullets(decisions_in_force(sources))),
        Section::new("Questions and notes", sources.listed(0, blockers(sources))),
        Section::new("Approvals", approvals(sources)),
        Section::new("Who holds what", sources.listed(0, leases(sources))),
        Section::new("Sprints", sources.listed(0, sprints(sources))),
        Section::new("Gates", sources.listed(0, gates(sources))),
        Section::new("Timeline", timeline(sources)),
    ]
}

pub(super) fn decisions_in_force(sources: &Sources) -> Vec<Line> {
    let log = decisions::list(sources.project).ok().filter(|log| !sources.is_withheld(&log.path));
    let binding = log.into_iter().flat_map(|log| log.decisions).filter(|one| !one.expired);
    let logged = binding.map(|decision| {
        let fields = decision.entry.fields.iter().map(|(label, value)| format!("{label}: {value}"));
        let expires = decision.entry.expires.iter().map(|when| format!("Expires: {when}"));
        let name = bold(super::text::ended(&decision.name));
        fields.chain(expires).fold(name, |line, field| line.then(Some(field)))
    });
    let context = crate::memory::context::show(sources.project);
    let is_shared = context.path.is_some_and(|path| !sources.is_withheld(&path));
    logged.chain(context.decisions.into_iter().filter(|_| is_shared).map(plain)).collect()
}

pub(super) fn leases(sources: &Sources) -> Vec<Line> {
    let held = leases::list(sources.project).unwrap_or_default();
    let line = |lease: leases::Lease| {
        let until = clock_time(lease.expires);
        plain(format!(
            "{} holds {} until {until} (fence {}).",
            lease.holder, lease.name, lease.fence
        ))
    };
    held.into_iter().map(line).collect()
}

pub(super) fn sprints(sources: &Sources) -> Vec<Line> {
    let rows = report::current_sprints(sources).into_iter().filter(|row| row.fault.is_none());
    let lines = rows.map(|row| {
        let title = row.title.map(|title| format!(" {title}")).unwrap_or_default();
        let milestones = count(row.total as usize, "milestone");
        bold(format!("{}{title}:", row.id))
            .then(Some(format!("{}, {} of {milestones}", in_own_words(row.state), row.done)))
            .then(row.checkpoint.map(|text| format!("Left off: {text}")))
            .then(row.next.map(|text| format!("Next: {text}")))
    });
    lines.collect()
}

pub(super) fn gates(sources: &Sources) -> Vec<Line> {
    let lines = steps::gates(sources.project).into_iter().map(|gate| {
        let unmet = gate.conditions.into_iter().filter(|one| one.state != steps::Verdict::Passed);
        let verdict = if gate.passed { "Open" } else { "Not open" };
        unmet.fold(bold(format!("{}:", gate.name)).then(Some(verdict)), |line, condition| {
            line.then(Some(match condition.path {
                Some(path) if sources.is_withheld(&path) => {
                    "A file that is not shared fails".to_owned()
                }
                Some(path) => format!("{path}: {}", condition.message),
                None => condition.message,
            }))
        })
    });
    lines.collect()
}

fn passes(sources: &Sources) -> Vec<Block> {
    let is_open = |column| matches!(column, Column::InProgress | Column::Review);
    let open = sources.snapshot.passes.iter().rev().filter(|pass| is_open(pass.column));
    let all: Vec<_> = open.chain(report::closed(sources)).collect();
    let mut blocks = Vec::new();
    for pass in all.iter().take(MOST_PASSES) {
        blocks.extend([heading(plain(name_of(pass))), pass::standing(sources, pass).paragraph()]);
        blocks.extend(sources.section_of(&pass.file.path, HANDOFF_SECTION, 3));
        blocks.extend(pass::results(sources, pass));
        blocks.extend(bullets(pass::remarks(sources, pass)));
    }
    blocks.extend(earlier(all.len().saturating_sub(MOST_PASSES), "passes"));
    blocks
}

fn blockers(sources: &Sources) -> Vec<Line> {
    let matters = |blocker: &Blocker| {
        blocker.is_open || (!blocker.is_for_agents && sources.period.covers_day(blocker.raised_at))
    };
    let lines = blockers::list(sources.project).into_iter().filter(matters).map(|blocker| {
        let state = match blocker {
            Blocker { is_for_agents: true, .. } => "Note for agents:",
            Blocker { is_open: true, .. } => "Open:",
            _ => "Answered:",
        };
        bold(state).then(Some(blocker.title)).then(blocker.answer)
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
    let mut events = timeline::events(sources.project, &filter, Page::ALL).unwrap_or_default();
    events.retain(|event| sources.period.covers_commit(&event.commit, event.day));
    let room = sources.room(0);
    let cells = events.iter().take(room).map(|event| {
        let id = event.id.map(|id| format!(" {id}")).unwrap_or_default();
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

fn earlier(how_many: usize, what: &str) -> Option<Block> {
    let text = format!("Earlier {what} not shown here: {}.", number(how_many as u64));
    (how_many > 0).then(|| plain(text).paragraph())
}

/// A state as people would write it: "Changes requested".
fn in_own_words(state: impl serde::Serialize) -> String {
    label(serde_json::json!(state).as_str().unwrap_or_default())
}
