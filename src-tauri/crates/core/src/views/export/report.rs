//! The page or two that a stakeholder reads, and with which a colleague's handoff begins.

use baton_formats::words::{capitalised, number};

use super::problems::Problems;
use crate::ledger::questions;
use crate::ledger::ranking::Ranking;
use crate::model::about::About;
use crate::model::column::Column;
use crate::model::goal::Goal;
use crate::model::request::RequestKind;
use crate::registry;
use crate::report::choices::ReportChoices;
use crate::report::contribution::Contribution;
use crate::report::model::Bar;
use crate::report::outline::{LineLook, ReportLine, ReportSection, key_from_words};
use crate::report::sources::Sources;
use crate::report::text::{bold, ended, in_words, plain};
use crate::views::overview::{ConventionProgress, GroupProgress, ProjectOverview, noun};
use crate::views::{needs, overview, queue};

const QUESTION: &str = "question";
/// As many as any report lists or offers.
const MOST_RESULTS: usize = 160;

pub(super) fn outline(
    sources: &Sources,
    summary: &mut Contribution,
    choices: &ReportChoices,
) -> Vec<ReportSection> {
    let overview = overview::project_outline(sources.project);
    let tailored = |few, section: ReportSection| section.tailored(choices, sources.room(few));
    let problems = Problems::of_project(sources, summary);
    let error_count = problems.errors.len();
    let [errors, risks, warnings] = problems.sections().map(|section| tailored(8, section));
    let (question_count, decisions) = decisions_needed(sources, choices);
    let decisions = tailored(8, decisions);

    // A figure is the one on the overview, so it goes if the list below it leaves something out.
    let is_whole = |section: &ReportSection, kind: &str| {
        !section.lines.iter().any(|line| line.key.starts_with(kind) && section.leaves_out(line))
    };
    let hides_a_failure = risks.lines.iter().any(|line| line.has_failed && risks.leaves_out(line));
    let mut goal = goal(sources, summary);
    goal.lines.extend(figures(&overview));
    goal.lines.extend([
        tally("problems", error_count, ["open problem", "open problems"], error_count > 0)
            .shown_if(is_whole(&errors, "") && !hides_a_failure),
        tally("questions", question_count, ["open question", "open questions"], false)
            .shown_if(is_whole(&decisions, QUESTION)),
    ]);
    let plan_changes = summary.plan_changes.drain(..).map(|line| ReportLine::bullet("plan", line));
    let plan_changes = ReportSection::new("plan-changes", "Changes to the plan", plan_changes);
    vec![
        tailored(0, goal),
        tailored(0, progress(sources, &overview, summary)),
        tailored(12, finished(sources, &overview, summary)),
        tailored(3, plan_changes),
        errors,
        risks,
        warnings,
        decisions,
        tailored(8, next(sources, summary)),
    ]
}

pub(super) fn goal(sources: &Sources, summary: &Contribution) -> ReportSection {
    let Goal { text, deadline, met, .. } = &sources.goal;
    let Some(goal) = text.as_ref().or(summary.task.as_ref()) else {
        return ReportSection::new("goal", "At a glance", []);
    };
    let unsaid = deadline.filter(|day| {
        ![day.strftime("%-d %B").to_string(), day.to_string()]
            .iter()
            .any(|said| goal.contains(said))
    });
    let deadline = unsaid.map(|day| format!("The deadline is {}", in_words(day)));
    let met = met.as_ref().map(|met| {
        format!("{} confirmed on {} that the goal is reached", met.by, in_words(met.day))
    });
    let line = plain(ended(goal)).then(deadline).then(met);
    ReportSection::new("goal", "Goal", [ReportLine::paragraph("goal/text", line)])
}

fn figure(key: &str, value: String, label: &str, is_bad: bool) -> ReportLine {
    ReportLine::new(
        format!("figure/{key}"),
        LineLook::Figure { is_bad },
        [plain(value), plain(label)],
    )
}

fn tally(key: &str, value: usize, [one, many]: [&str; 2], is_bad: bool) -> ReportLine {
    figure(key, number(value as u64), if value == 1 { one } else { many }, is_bad)
}

fn figures(overview: &ProjectOverview) -> impl Iterator<Item = ReportLine> {
    let (closed, expected) = (overview.counts[&Column::Done], overview.progress.expected);
    let items = (expected > 0).then(|| {
        let value = format!("{} of {}", number(closed.into()), number(expected.into()));
        figure("finished", value, &format!("{} finished", noun(&overview.work).many), false)
    });
    let time = overview.days_left.filter(|_| overview.goal.met.is_none()).map(|left| match left {
        0.. => tally("days", left as usize, ["day left", "days left"], false),
        _ => tally("days", left.unsigned_abs() as usize, ["day overdue", "days overdue"], true),
    });
    items.into_iter().chain(time)
}

fn progress(
    sources: &Sources,
    overview: &ProjectOverview,
    summary: &mut Contribution,
) -> ReportSection {
    let line = |Bar { label, percent, detail }| {
        let key = key_from_words("progress", &label);
        ReportLine::new(key, LineLook::Bar { percent }, [plain(label), plain(detail)])
    };
    let of_convention = |work: &ConventionProgress| {
        let room = if work.convention.is_foreign { sources.room(8) } else { usize::MAX };
        let named = |bar: Bar| match work.convention.is_foreign && overview.work.len() > 1 {
            true => Bar { label: format!("{}: {}", work.convention.title, bar.label), ..bar },
            false => bar,
        };
        let bars = work.groups.iter().map(|group| line(named(bar(work, group))));
        Vec::from_iter(bars.enumerate().map(|(at, bar)| bar.shown_if(at < room)))
    };
    let bars = overview.work.iter().flat_map(of_convention).chain(summary.bars.drain(..).map(line));
    let chart = overview.chart.clone().map(|chart| {
        let caption = format!(
            "{} finished over time.{}",
            capitalised(noun(&overview.work).many),
            chart.pace.map_or("", |_| " The dashed line is the pace that meets the deadline.")
        );
        let (from, to) = (in_words(chart.start), in_words(chart.end));
        ReportLine::new("progress/chart", LineLook::Chart { chart, from, to }, [plain(caption)])
    });
    let pace = overview.pace.as_ref().map(|pace| plain(pace.headline).then(Some(&pace.reason)));
    let pace = pace.map(|line| ReportLine::paragraph("progress/pace", line));
    ReportSection::new("progress", "Progress", pace.into_iter().chain(bars).chain(chart))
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

fn finished(
    sources: &Sources,
    overview: &ProjectOverview,
    summary: &mut Contribution,
) -> ReportSection {
    let rows = sources.closed().into_iter().enumerate().map(|(at, item)| {
        let day = item.closed_on.map(|day| day.strftime("%-d\u{a0}%b").to_string());
        let result = match item.location {
            Some(_) => "Finished, but not merged yet".to_owned(),
            // It reads the item's files, and these rows are only counted.
            None if at >= MOST_RESULTS => String::new(),
            None => registry::of(item).result_of(sources, item),
        };
        let cells = [plain(item.full_name()), plain(day.unwrap_or_default()), plain(result)];
        ReportLine::of_item(item, LineLook::Row, cells)
    });
    let others = summary.finished.drain(..).map(|line| ReportLine::bullet("finished", line));
    let mut lines = Vec::from_iter(rows.chain(others));
    if lines.is_empty() {
        let text = match sources.period.label() {
            Some(_) => "Nothing was finished in this period.",
            None => "Nothing has been finished yet.",
        };
        lines.push(ReportLine::paragraph("finished/nothing", plain(text)));
    }
    let mut section = ReportSection::new("finished", "What was finished", lines);
    section.head = vec![capitalised(noun(&overview.work).one), "Finished".into(), "Result".into()];
    section
}

/// With the number of open questions. All else that waits is the team's own business.
fn decisions_needed(sources: &Sources, choices: &ReportChoices) -> (usize, ReportSection) {
    let questions = needs::open_questions(sources.project).into_iter().map(|(file, _)| {
        let held = needs::held_up_by(&sources.items, &file);
        let held = held.filter(|item| choices.shown.get(item.key.as_str()) != Some(&false));
        let held = Vec::from_iter(held.map(|item| item.full_name()));
        let addressee = questions::facts_of(&file).and_then(|blocker| blocker.addressee.as_ref());
        let line =
            bold(addressee.map_or("Question:".to_owned(), |name| format!("Question for {name}:")))
                .then(Some(file.title()))
                .then(
                    (!held.is_empty())
                        .then(|| format!("The answer is needed for {}", held.join(", "))),
                );
        ReportLine::new(key_from_words(QUESTION, &file.path), LineLook::Bullet, [line])
    });
    let mut lines = Vec::from_iter(questions);
    let count = lines.len();
    let requests =
        queue::queue(sources.project).unwrap_or_default().into_iter().filter_map(|request| {
            let (label, title) = match request.kind {
                RequestKind::Proposal => ("Approval:", request.title),
                RequestKind::Step => ("Approval:", sources.title_of(&request.id)),
                RequestKind::Join => ("Access:", request.title),
                // These are among the risks, or the reviews.
                RequestKind::Trust | RequestKind::Action | RequestKind::SignOff => return None,
            };
            Some(bold(label).then(Some(title)))
        });
    let asking = needs::notices(sources.project).into_iter();
    let asking = asking.filter(|one| !one.is_elsewhere && one.title.contains('?'));
    let messages = asking.map(|notice| bold("An agent asks:").then(Some(notice.title)));
    let internal = messages.chain(requests).map(|line| ReportLine::bullet("request", line));
    lines.extend(internal.map(|line| line.shown_if(sources.is_internal())));
    (count, ReportSection::new("decisions", "Decisions needed", lines))
}

fn next(sources: &Sources, summary: &mut Contribution) -> ReportSection {
    const COLUMNS: [(Column, &str); 3] = [
        (Column::Review, "In review:"),
        (Column::InProgress, "In progress:"),
        (Column::UpNext, "Planned:"),
    ];
    let ranking = Ranking::of(sources.project);
    let items = COLUMNS.into_iter().flat_map(|(column, label)| {
        let own = ranking.sorted(sources.items.all.iter().filter(|item| item.column == column));
        own.into_iter().map(move |item| {
            let due = item.due.map(|day| format!("It is due on {}", in_words(day)));
            ReportLine::of_item(
                item,
                LineLook::Bullet,
                [bold(label).then(Some(item.full_name())).then(due)],
            )
        })
    });
    let others = summary.next.drain(..).map(|line| ReportLine::bullet("next", line));
    ReportSection::new("next", "What comes next", items.chain(others))
}
