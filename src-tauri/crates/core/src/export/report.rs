//! The page or two that a stakeholder reads.

use baton_formats::markdown;
use baton_formats::sprint::ItemState;
use baton_formats::words::{count, number};

use super::problems::{self, Problems};
use super::sources::{Sources, name_of};
use super::text::{Line, bold, ended, in_words, plain, table};
use super::{Bar, Figure, Part, Section, plans};
use crate::approvals::{self, RequestKind};
use crate::board::Column;
use crate::environment::{day_of, instant};
use crate::overview::{Need, StageProgress};
use crate::snapshot::Pass;
use crate::sprints::{self, Shelf, SprintRow};
use crate::{memory, steps};

pub(super) fn sections(sources: &Sources) -> Vec<Section> {
    let (problems, decisions) = (problems::of_project(sources), decisions_needed(sources));
    let figures = figures(sources, &problems, decisions.len());
    let nothing = || plain("Nothing waits for a decision.").paragraph();
    vec![
        goal(sources).with(Some(Part::Figures { figures })),
        progress(sources),
        finished(sources),
        plans::changes(sources),
        problems.section(sources),
        Section::new("Decisions needed", [sources.listed(8, decisions).unwrap_or_else(nothing)]),
        Section::new("What comes next", sources.listed(5, next(sources))),
    ]
}

/// The passes closed within the period, the latest first.
pub(super) fn closed<'a>(sources: &'a Sources) -> Vec<&'a Pass> {
    let mut passes: Vec<_> = (sources.snapshot.passes.iter())
        .filter(|pass| pass.column == Column::Done)
        .filter(|pass| sources.period.covers(pass.id, pass.closed_on()))
        .collect();
    passes.sort_by_key(|pass| std::cmp::Reverse((pass.closed_on(), pass.id)));
    passes
}

pub(super) fn current_sprints(sources: &Sources) -> Vec<SprintRow> {
    let is_current = |row: &SprintRow| match row.shelf() {
        Shelf::Open => true,
        Shelf::Completed => {
            sources.period.covers_day(row.last_activity.and_then(instant).map(day_of))
        }
        Shelf::Archived => false,
    };
    sprints::list(sources.project).into_iter().filter(is_current).collect()
}

pub(super) fn goal(sources: &Sources) -> Section {
    let overview = &sources.overview;
    let context = memory::context::show(sources.project);
    let task =
        context.task.filter(|_| context.path.is_some_and(|path| !sources.is_withheld(&path)));
    let Some(goal) = overview.goal.clone().or(task) else { return Section::new("At a glance", []) };
    let deadline = overview.deadline.map(|day| format!("The deadline is {}", in_words(day)));
    let deadline = deadline.filter(|_| {
        overview.deadline.is_some_and(|day| !goal.contains(&day.strftime("%-d %B").to_string()))
    });
    let met = overview
        .goal_met
        .as_ref()
        .map(|met| format!("{} confirmed on {} that it is met", met.by, in_words(met.day)));
    Section::new("Goal", [plain(ended(&goal)).then(deadline).then(met).paragraph()])
}

fn figures(sources: &Sources, problems: &Problems, decisions: usize) -> Vec<Figure> {
    let overview = &sources.overview;
    let figure =
        |value: String, label: &str, is_bad| Figure { value, label: label.to_owned(), is_bad };
    let tally = |value: usize, [one, many]: [&str; 2], is_bad| {
        figure(number(value as u64), if value == 1 { one } else { many }, is_bad)
    };
    let (closed, expected) = (overview.counts[&Column::Done], overview.progress.expected);
    let passes = (expected > 0).then(|| {
        let value = format!("{} of {}", number(closed.into()), number(expected.into()));
        figure(value, "passes finished", false)
    });
    let time = overview.days_left.filter(|_| overview.goal_met.is_none()).map(|left| match left {
        0.. => tally(left as usize, ["day left", "days left"], false),
        _ => tally(left.unsigned_abs() as usize, ["day overdue", "days overdue"], true),
    });
    let open = problems.count();
    let rest = [
        tally(open, ["open problem", "open problems"], open > 0),
        tally(decisions, ["decision needed", "decisions needed"], false),
    ];
    passes.into_iter().chain(time).chain(rest).collect()
}

fn progress(sources: &Sources) -> Section {
    let overview = &sources.overview;
    let mut bars: Vec<_> = overview.stages.iter().map(stage_bar).collect();
    let sprints = current_sprints(sources).into_iter().filter(|row| row.fault.is_none());
    bars.extend(sprints.take(sources.room(6)).map(|row| {
        let detail = format!("{} of {}", row.done, count(row.total as usize, "milestone"));
        Bar::new(format!("Sprint: {}", row.title.unwrap_or(row.id)), row.done, row.total, detail)
    }));
    let workflow = steps::workflow(sources.project);
    let states =
        workflow.iter().map(|node| node.state).filter(|state| *state != steps::State::Source);
    let (total, complete) =
        (states.clone().count(), states.filter(|state| *state == steps::State::Complete).count());
    bars.extend((total > 0 && steps::is_used(&sources.snapshot)).then(|| {
        let detail = format!("{complete} of {}", count(total, "step"));
        Bar::new("Workflow".to_owned(), complete as u32, total as u32, detail)
    }));
    let chart = overview.chart.clone().map(|chart| Part::Chart {
        from: in_words(chart.start),
        to: in_words(chart.end),
        caption: format!(
            "Passes finished over time; a pass is one session of work.{}",
            chart.pace.map_or("", |_| " The dashed line is the pace that meets the deadline.")
        ),
        chart,
    });
    Section::new("Progress", pace(sources).map(|text| plain(text).paragraph()))
        .with((!bars.is_empty()).then_some(Part::Bars { bars }))
        .with(chart)
}

/// What the chart's two lines say together.
fn pace(sources: &Sources) -> Option<String> {
    let overview = &sources.overview;
    let (start, deadline) = (overview.chart.as_ref()?.start, overview.deadline?);
    let (all, left) = ((deadline - start).get_days(), overview.days_left?);
    let due = i64::from(overview.progress.expected) * i64::from(all - left.max(0))
        / i64::from(all.max(1));
    let closed = i64::from(overview.counts[&Column::Done]);
    (all > 0 && overview.goal_met.is_none()).then(|| match closed < due {
        true => format!(
            "The work is behind an even pace to the deadline: {closed} finished, {due} due by now."
        ),
        false => "The work is keeping pace with the deadline.".to_owned(),
    })
}

fn stage_bar(stage: &StageProgress) -> Bar {
    let expected = stage.passes.max(stage.estimated.unwrap_or(0));
    let (done, total, detail) = match (&stage.met, expected) {
        (Some(_), _) => (1, 1, "Complete".to_owned()),
        (None, 0) => (0, 1, "Not started".to_owned()),
        (None, 1) => (stage.closed, 1, format!("{} of 1 pass", stage.closed)),
        (None, _) => {
            let [closed, all] = [stage.closed, expected].map(|passes| number(passes.into()));
            (stage.closed, expected, format!("{closed} of {all} passes"))
        }
    };
    Bar::new(stage.title.clone(), done, total, detail)
}

fn finished(sources: &Sources) -> Section {
    let (passes, room) = (closed(sources), sources.room(8));
    let rows = passes.iter().take(room).map(|pass| {
        let day = pass.closed_on().map(|day| day.strftime("%-d\u{a0}%b").to_string());
        [plain(name_of(pass)), plain(day.unwrap_or_default()), plain(sources.result_of(pass))]
    });
    let earlier = passes.len().saturating_sub(room);
    let earlier =
        (earlier > 0).then(|| plain(format!("And {} before these.", number(earlier as u64))));
    let mut blocks: Vec<_> = table(["Pass", "Closed", "Result"], rows.collect())
        .into_iter()
        .chain(earlier.map(Line::paragraph))
        .chain(sources.listed(5, finished_otherwise(sources)))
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

/// Milestones, steps and a loop's own list.
fn finished_otherwise(sources: &Sources) -> Vec<Line> {
    let is_within = |time: Option<_>| sources.period.covers_day(time.and_then(instant).map(day_of));
    let mut lines = Vec::new();
    for row in current_sprints(sources) {
        let items = sources.snapshot.file(&row.path).and_then(|file| file.sprint()).into_iter();
        let done =
            items.flat_map(|sprint| &sprint.items).filter(|item| item.state == ItemState::Done);
        let titles: Vec<_> = done
            .filter(|item| is_within(item.completed))
            .map(|item| markdown::plain(&item.title))
            .collect();
        let name = format!("{}:", row.title.unwrap_or(row.id));
        lines.extend((!titles.is_empty()).then(|| bold(name).then(Some(titles.join("; ")))));
    }
    let workflow = steps::workflow(sources.project);
    let is_accepted =
        |node: &&steps::Node| node.approval.is_none_or(|one| one == steps::Approval::Ready);
    let complete =
        workflow.iter().filter(|node| node.state == steps::State::Complete).filter(is_accepted);
    let titles: Vec<_> = complete
        .filter(|node| is_within(node.generated) && !sources.is_withheld(&node.path))
        .map(|node| node.title.as_str())
        .collect();
    lines.extend((!titles.is_empty()).then(|| bold("Steps:").then(Some(titles.join("; ")))));
    let task = sources
        .current_task()
        .filter(|task| sources.overview.plan.is_none() && is_within(task.time));
    lines.extend(task.into_iter().flat_map(|task| task.completed).map(plain));
    lines
}

fn decisions_needed(sources: &Sources) -> Vec<Line> {
    let snapshot = &sources.snapshot;
    let questions = snapshot.questions.iter().map(|file| {
        let held =
            snapshot.passes.iter().filter(|pass| !pass.is_closed() && pass.is_held_up_by(file));
        let held: Vec<_> = held.map(|pass| pass.id.to_string()).collect();
        let addressee = file.blocker().and_then(|blocker| blocker.addressee.as_ref());
        bold(addressee.map_or("Question:".to_owned(), |name| format!("Question for {name}:")))
            .then(Some(file.title()))
            .then((!held.is_empty()).then(|| format!("It holds up {}", held.join(", "))))
    });
    let requests = approvals::queue(sources.project).unwrap_or_default();
    let requests = requests.into_iter().filter_map(|request| {
        let (label, title) = match request.kind {
            RequestKind::Proposal => ("Approval:", request.title),
            RequestKind::Step => ("Approval:", sources.title_of(&request.id)),
            RequestKind::Join => ("Access:", request.title),
            // These are among the problems, or the reviews.
            RequestKind::Trust | RequestKind::Action | RequestKind::SignOff => return None,
        };
        Some(bold(label).then(Some(title)))
    });
    let ready = snapshot.passes.iter().filter(|pass| pass.column == Column::Review);
    let messages = sources.overview.needs_you.iter().filter_map(|need| match need {
        Need::Message { message } if message.subject.contains('?') => {
            Some(bold("Question:").then(Some(&message.subject)))
        }
        _ => None,
    });
    questions
        .chain(messages)
        .chain(requests)
        .chain(ready.map(|pass| bold("Review:").then(Some(name_of(pass)))))
        .collect()
}

fn next(sources: &Sources) -> Vec<Line> {
    let passes = |column, label: &'static str| {
        let passes = sources.snapshot.passes.iter().filter(move |pass| pass.column == column);
        passes.map(move |pass| bold(label).then(Some(name_of(pass))))
    };
    let sprints = current_sprints(sources).into_iter().filter_map(|row| {
        Some(
            bold(format!("{}:", row.title.unwrap_or(row.id)))
                .then(Some(markdown::plain(&row.next?))),
        )
    });
    let task = sources.current_task().and_then(|task| task.title);
    let task = task.filter(|_| sources.overview.plan.is_none());
    (passes(Column::InProgress, "Under way:").chain(passes(Column::UpNext, "Planned:")))
        .chain(task.map(|task| bold("Current task:").then(Some(task))))
        .chain(sprints)
        .collect()
}
