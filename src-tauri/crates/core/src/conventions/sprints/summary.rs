//! The sprints in a report and in a brief.

use baton_formats::markdown;
use baton_formats::sprint::{ItemState, Sprint};
use baton_formats::words::count;

use super::{Shelf, SprintRow};
use crate::base::environment::{day_of, instant};
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Audience, Bar};
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, in_own_words};
use crate::workspace::file::File;

pub(super) fn add(sources: &Sources, summary: &mut Contribution) {
    let readable = current(sources).into_iter().filter(|row| row.fault.is_none());
    for (position, row) in readable.enumerate() {
        let Some(sprint) = sources.snapshot.file(&row.path).and_then(File::reading::<Sprint>)
        else {
            continue;
        };
        let name = row.title.unwrap_or(row.id);
        if position < sources.room(6) && row.total > 0 {
            let detail = format!("{} of {}", row.done, count(row.total as usize, "milestone"));
            summary.bars.push(Bar::new(format!("Sprint: {name}"), row.done, row.total, detail));
        }
        let done = sprint.items.iter().filter(|item| item.state == ItemState::Done);
        let within = done
            .filter(|item| sources.period.covers_day(item.completed.and_then(instant).map(day_of)));
        let titles: Vec<_> = within.map(|item| markdown::plain(&item.title)).collect();
        summary.finished.extend(
            (!titles.is_empty()).then(|| bold(format!("{name}:")).then(Some(titles.join("; ")))),
        );
        summary.next.extend(
            row.next.map(|next| bold(format!("{name}:")).then(Some(markdown::plain(&next)))),
        );
        for item in sprint.all_items().filter(|item| item.state == ItemState::Failed) {
            summary.add_risk(
                name.clone(),
                format!("The milestone “{}” is failing", item.title),
                true,
            );
        }
    }
    if sources.audience != Audience::Stakeholder {
        summary.add_text(
            Slot::Schedules,
            "Sprints",
            sources.listed(0, states(sources)),
            "baton sprint list",
        );
    }
}

fn current(sources: &Sources) -> Vec<SprintRow> {
    let is_current = |row: &SprintRow| match row.shelf() {
        Shelf::Open => true,
        Shelf::Completed => {
            sources.period.covers_day(row.last_activity.and_then(instant).map(day_of))
        }
        Shelf::Archived => false,
    };
    super::list(sources.project).into_iter().filter(is_current).collect()
}

fn states(sources: &Sources) -> Vec<Line> {
    let rows = current(sources).into_iter().filter(|row| row.fault.is_none());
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
