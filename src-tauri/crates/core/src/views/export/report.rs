//! The page or two that a stakeholder reads.

use baton_formats::words::{capitalised, number};

use super::problems::{self, Problems};
use crate::ledger::questions;
use crate::model::about::{About, Noun};
use crate::model::column::Column;
use crate::model::goal::Goal;
use crate::model::request::RequestKind;
use crate::registry;
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Bar, Figure, Part, Section};
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, ended, in_words, plain, table};
use crate::views::overview::{ConventionProgress, GroupProgress, ProjectOverview};
use crate::views::{needs, overview, queue};

pub(super) fn sections(sources: &Sources, summary: &mut Contribution) -> Vec<Section> {
    let overview = overview::project_outline(sources.project);
    let (problems, decisions) = (problems::of_project(sources, summary), decisions_needed(sources));
    let figures = figures(&overview, &problems, decisions.len());
    let nothing = || plain("Nothing waits for a decision.").paragraph();
    let first = [
        goal(sources, summary).with(Some(Part::Figures { figures })),
        progress(sources, &overview, summary),
        finished(sources, &overview, summary),
    ];
    let last = [
        problems.section(sources),
        Section::new("Decisions needed", [sources.listed(8, decisions).unwrap_or_else(nothing)]),
        Section::new("What comes next", sources.listed(5, next(sources, summary))),
    ];
    first.into_iter().chain(summary.take(Slot::PlanChanges)).chain(last).collect()
}

pub(super) fn goal(sources: &Sources, summary: &Contribution) -> Section {
    let Goal { text, deadline, met, .. } = &sources.goal;
    let Some(goal) = text.as_ref().or(summary.task.as_ref()) else {
        return Section::new("At a glance", []);
    };
    let unsaid = deadline.filter(|day| !goal.contains(&day.strftime("%-d %B").to_string()));
    let deadline = unsaid.map(|day| format!("The deadline is {}", in_words(day)));
    let met = met
        .as_ref()
        .map(|met| format!("{} confirmed on {} that it is met", met.by, in_words(met.day)));
    Section::new("Goal", [plain(ended(goal)).then(deadline).then(met).paragraph()])
}

/// What the project's items are called, if they are all called the same.
fn noun(overview: &ProjectOverview) -> Noun {
    let mut nouns = overview.work.iter().map(|work| work.convention.item);
    nouns.next().filter(|first| nouns.all(|other| other == *first)).unwrap_or(About::PLAIN.item)
}

fn figures(overview: &ProjectOverview, problems: &Problems, decisions: usize) -> Vec<Figure> {
    let figure =
        |value: String, label: &str, is_bad| Figure { value, label: label.to_owned(), is_bad };
    let tally = |value: usize, [one, many]: [&str; 2], is_bad| {
        figure(number(value as u64), if value == 1 { one } else { many }, is_bad)
    };
    let (closed, expected) = (overview.counts[&Column::Done], overview.progress.expected);
    let items = (expected > 0).then(|| {
        let value = format!("{} of {}", number(closed.into()), number(expected.into()));
        figure(value, &format!("{} finished", noun(overview).many), false)
    });
    let time = overview.days_left.filter(|_| overview.goal.met.is_none()).map(|left| match left {
        0.. => tally(left as usize, ["day left", "days left"], false),
        _ => tally(left.unsigned_abs() as usize, ["day overdue", "days overdue"], true),
    });
    let open = problems.count();
    let rest = [
        tally(open, ["open problem", "open problems"], open > 0),
        tally(decisions, ["decision needed", "decisions needed"], false),
    ];
    items.into_iter().chain(time).chain(rest).collect()
}

fn progress(sources: &Sources, overview: &ProjectOverview, summary: &mut Contribution) -> Section {
    let of_convention = |work: &ConventionProgress| {
        let room = if work.convention.is_foreign { sources.room(8) } else { usize::MAX };
        let named = |bar: Bar| match work.convention.is_foreign && overview.work.len() > 1 {
            true => Bar { label: format!("{}: {}", work.convention.title, bar.label), ..bar },
            false => bar,
        };
        Vec::from_iter(work.groups.iter().take(room).map(|group| named(bar(work, group))))
    };
    let mut bars: Vec<_> = overview.work.iter().flat_map(of_convention).collect();
    bars.append(&mut summary.bars);
    let chart = overview.chart.clone().map(|chart| Part::Chart {
        from: in_words(chart.start),
        to: in_words(chart.end),
        caption: format!(
            "{} finished over time.{}",
            capitalised(noun(overview).many),
            chart.pace.map_or("", |_| " The dashed line is the pace that meets the deadline.")
        ),
        chart,
    });
    Section::new("Progress", pace(overview).map(|text| plain(text).paragraph()))
        .with((!bars.is_empty()).then_some(Part::Bars { bars }))
        .with(chart)
}

/// What the chart's two lines say together.
fn pace(overview: &ProjectOverview) -> Option<String> {
    let (start, deadline) = (overview.chart.as_ref()?.start, overview.goal.deadline?);
    let (all, left) = ((deadline - start).get_days(), overview.days_left?);
    let due = i64::from(overview.progress.expected) * i64::from(all - left.max(0))
        / i64::from(all.max(1));
    let closed = i64::from(overview.counts[&Column::Done]);
    (all > 0 && overview.goal.met.is_none()).then(|| match closed < due {
        true => format!(
            "The work is behind an even pace to the deadline: {closed} finished, {due} due by now."
        ),
        false => "The work is keeping pace with the deadline.".to_owned(),
    })
}

fn bar(work: &ConventionProgress, progress: &GroupProgress) -> Bar {
    let (About { item, group, .. }, closed) = (work.convention, progress.items.done);
    let title = match progress.group.key.as_str() {
        "" if work.groups.len() == 1 => format!("All {}", item.many),
        "" => format!("In no {}", group.one),
        _ => progress.group.title.clone(),
    };
    match progress.expected() {
        _ if progress.group.is_complete => Bar::new(title, 1, 1, "Complete".to_owned()),
        0 => Bar::new(title, 0, 1, "Not started".to_owned()),
        expected => Bar::new(
            title,
            closed,
            expected,
            format!("{} of {}", number(closed.into()), item.count(expected)),
        ),
    }
}

fn finished(sources: &Sources, overview: &ProjectOverview, summary: &mut Contribution) -> Section {
    let (closed, room) = (sources.closed(), sources.room(8));
    let rows = closed.iter().take(room).map(|item| {
        let day = item.closed_on.map(|day| day.strftime("%-d\u{a0}%b").to_string());
        [
            plain(item.full_name()),
            plain(day.unwrap_or_default()),
            plain(match item.location {
                Some(_) => "Finished, and not merged yet".to_owned(),
                None => registry::of(item).result_of(sources, item),
            }),
        ]
    });
    let earlier = closed.len().saturating_sub(room);
    let earlier =
        (earlier > 0).then(|| plain(format!("And {} before these.", number(earlier as u64))));
    let mut blocks: Vec<_> =
        table([&capitalised(noun(overview).one), "Closed", "Result"], rows.collect())
            .into_iter()
            .chain(earlier.map(Line::paragraph))
            .chain(sources.listed(5, summary.finished.drain(..)))
            .collect();
    if blocks.is_empty() {
        let when = if sources.period.label().is_some() {
            "was finished in this period"
        } else {
            "has been finished yet"
        };
        blocks.push(plain(format!("Nothing {when}.")).paragraph());
    }
    Section::new("What was finished", blocks)
}

fn decisions_needed(sources: &Sources) -> Vec<Line> {
    let questions = needs::open_questions(sources.project).into_iter().map(|(file, _)| {
        let file = &file;
        let held: Vec<_> =
            needs::held_up_by(&sources.items, file).map(|item| item.id.as_str()).collect();
        let addressee = questions::facts_of(file).and_then(|blocker| blocker.addressee.as_ref());
        bold(addressee.map_or("Question:".to_owned(), |name| format!("Question for {name}:")))
            .then(Some(file.title()))
            .then((!held.is_empty()).then(|| format!("It holds up {}", held.join(", "))))
    });
    let requests =
        queue::queue(sources.project).unwrap_or_default().into_iter().filter_map(|request| {
            let (label, title) = match request.kind {
                RequestKind::Proposal => ("Approval:", request.title),
                RequestKind::Step => ("Approval:", sources.title_of(&request.id)),
                RequestKind::Join => ("Access:", request.title),
                // These are among the problems, or the reviews.
                RequestKind::Trust | RequestKind::Action | RequestKind::SignOff => return None,
            };
            Some(bold(label).then(Some(title)))
        });
    let asking = needs::notices(sources.project)
        .into_iter()
        .filter(|one| !one.is_elsewhere && one.title.contains('?'));
    let messages = asking.map(|notice| bold("Question:").then(Some(notice.title)));
    questions
        .chain(messages)
        .chain(requests)
        .chain(in_column(sources, Column::Review, "Review:"))
        .collect()
}

fn next(sources: &Sources, summary: &mut Contribution) -> Vec<Line> {
    let under_way = in_column(sources, Column::InProgress, "Under way:");
    under_way
        .chain(in_column(sources, Column::UpNext, "Planned:"))
        .chain(summary.next.drain(..))
        .collect()
}

fn in_column(sources: &Sources, column: Column, label: &str) -> impl Iterator<Item = Line> {
    let items = sources.items.all.iter().filter(move |item| item.column == column);
    items.map(move |item| bold(label).then(Some(item.full_name())))
}
