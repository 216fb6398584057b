//! The loop's memory in a report and in a brief.

use baton_formats::current_task::CurrentTask;
use baton_formats::markdown::Document;

use super::{Loaded, context, current_task, decisions, layout, load};
use crate::base::environment::{day_of, instant};
use crate::base::paths;
use crate::report::contribution::{Contribution, Slot};
use crate::report::model::{Audience, Section};
use crate::report::sources::Sources;
use crate::report::text::{Line, bold, borrowed, bullets, ended, plain};

pub(super) fn add(sources: &Sources, summary: &mut Contribution) {
    let shared = context::show(sources.project);
    let is_shared =
        |path: &Option<String>| path.as_ref().is_some_and(|path| !sources.is_withheld(path));
    summary.task = shared.task.filter(|_| is_shared(&shared.path));
    // Beside a plan, the loop's own list would only repeat it.
    if let Some(task) = current_task(sources).filter(|_| sources.goal.plan.is_none()) {
        let is_within = sources.period.covers_day(task.time.and_then(instant).map(day_of));
        summary.finished.extend(task.completed.into_iter().filter(|_| is_within).map(plain));
        summary.next.extend(task.title.map(|title| bold("Current task:").then(Some(title))));
    }
    let decisions = match sources.audience {
        Audience::Stakeholder => return,
        Audience::Colleague => bullets(decisions_in_force(sources)),
        Audience::Agent => sources.listed(0, decisions_in_force(sources)),
    };
    summary.add_text(Slot::Decisions, "Decisions in force", decisions, "baton decision list");
    if sources.audience == Audience::Agent {
        let constraints =
            shared.constraints.into_iter().filter(|_| is_shared(&shared.constraints_path));
        summary.add_text(
            Slot::Constraints,
            "Constraints",
            bullets(constraints.map(plain)),
            "baton context",
        );
        summary.add_text(
            Slot::CurrentTask,
            "Current task",
            sources.listed(0, task(sources)),
            "baton current-task",
        );
        memory_files(sources).into_iter().for_each(|section| summary.add(Slot::Memory, section));
    }
}

fn decisions_in_force(sources: &Sources) -> Vec<Line> {
    let all = decisions::all(sources.project).into_iter().flat_map(|all| all.decisions);
    let binding = all
        .filter(|one| !one.is_proposed && !sources.is_withheld(&one.path))
        .map(|one| one.decision)
        .filter(|one| !one.expired);
    let logged = binding.map(|decision| {
        let fields = decision.entry.fields.iter().map(|(label, value)| format!("{label}: {value}"));
        let expires = decision.entry.expires.iter().map(|when| format!("Expires: {when}"));
        let name = bold(ended(&decision.name));
        fields.chain(expires).fold(name, |line, field| line.then(Some(field)))
    });
    let context = context::show(sources.project);
    let is_shared = context.path.is_some_and(|path| !sources.is_withheld(&path));
    logged.chain(context.decisions.into_iter().filter(|_| is_shared).map(plain)).collect()
}

fn task(sources: &Sources) -> Vec<Line> {
    let task = current_task(sources).unwrap_or_default();
    let shared = context::show(sources.project);
    let is_shared = shared.path.is_some_and(|path| !sources.is_withheld(&path));
    let status = task.status.map(|status| format!("Status: {status}"));
    let labelled = |label: &'static str| move |text: String| bold(label).then(Some(text));
    let from_context = (shared.focus.into_iter().map(labelled("Focus:")))
        .chain(shared.blockers.into_iter().map(labelled("Blocked on:")))
        .chain(shared.questions.into_iter().map(labelled("Open question:")));
    (task.title.map(|title| plain(ended(&title)).then(status)).into_iter())
        .chain(task.completed.into_iter().map(labelled("Done:")))
        .chain(from_context.filter(|_| is_shared))
        .collect()
}

/// What a session would load anyway, apart from what has a section of its own and from TOOLS.md.
fn memory_files(sources: &Sources) -> Vec<Section> {
    let files = load(sources.project).files.into_iter();
    let notes = files.filter(|file| {
        paths::is_markdown(&file.path) && !layout::DECISION_LOGS.contains(&file.path.as_str())
    });
    let section = |file: Loaded| {
        let document: Document = sources.document(&file.path);
        let title = document.title().map(|title| title.start);
        let blocks = document.blocks.iter().filter(|block| Some(block.span.start) != title);
        Section::new(file.what, borrowed(blocks, 2)).whole_from(format!("baton show {}", file.path))
    };
    notes.map(section).collect()
}

fn current_task(sources: &Sources) -> Option<CurrentTask> {
    let view = current_task::show(sources.project).ok()?;
    view.path.is_some_and(|path| !sources.is_withheld(&path)).then_some(view.task)
}
