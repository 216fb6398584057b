use baton_core::Page;
use baton_core::board::Column;
use baton_core::formats::words::count;
use baton_core::formats::words::number;
use baton_core::items::Item;
use baton_core::overview::{self, Convention, Overview, ProjectNeed};
use baton_core::sprints::{self, Shelf};
use baton_core::{Project, access, memory, steps};
use serde_json::json;

use crate::report::{Report, table, word};

pub fn run(project: &Project) -> Report {
    let whole = overview::project_overview(project);
    let overview = Overview::from_project(project, whole.clone());
    let summary = overview::summary(project);
    let mut lines = vec![match (overview.plan, &overview.goal) {
        (Some(plan), goal) => format!("{plan}: {}", goal.as_deref().unwrap_or("(no goal stated)")),
        (None, _) if summary.uses.contains(&Convention::StagePass) => {
            "There is no plan yet.".to_owned()
        }
        (None, _) => summary.name,
    }];
    lines.extend(overview.deadline.zip(overview.days_left).map(|(deadline, left)| {
        format!(
            "Deadline {deadline}, {} {}",
            count(left.unsigned_abs() as usize, "day"),
            if left < 0 { "ago" } else { "left" }
        )
    }));
    let used = Column::ALL.iter().filter(|column| overview.counts[column] > 0);
    lines.push(
        used.map(|column| format!("{} {}", overview.counts[column], word(column)))
            .collect::<Vec<_>>()
            .join(", "),
    );

    lines.retain(|line| !line.is_empty());
    let task = memory::current_task::show(project).ok().and_then(|view| view.task.title);
    lines.extend(task.iter().map(|task| format!("Current task: {task}")));

    let stages = overview.stages.iter().map(|stage| {
        [
            word(stage.id),
            stage.title.clone(),
            format!(
                "{} of {} closed{}",
                stage.closed,
                stage.passes,
                stage.met.as_ref().map_or("", |_| ", met")
            ),
        ]
    });
    let others = whole.work.iter().filter(|work| work.convention.is_foreign).map(|work| {
        let (about, items, tasks) = (work.convention, work.items, work.tasks);
        [
            about.title.to_owned(),
            format!("{} of {} done", number(items.done.into()), about.item.count(items.total)),
            about.progress(tasks.done, tasks.total),
        ]
    });
    let needs = whole.needs_you.iter().filter_map(need);
    let (sprints, _) = sprints::shelf(project, Shelf::Open, Page::ALL);
    for (heading, rows) in [
        ("Stages", table(&stages.collect::<Vec<_>>())),
        ("Work", table(&others.collect::<Vec<_>>())),
        ("Sprints", table(&sprints.iter().map(super::sprints::row).collect::<Vec<_>>())),
        (
            "Steps",
            table(&steps::workflow(project).iter().map(super::steps::row).collect::<Vec<_>>()),
        ),
        ("Needs a person", table(&needs.collect::<Vec<_>>())),
    ] {
        lines.extend(rows.first().map(|_| format!("\n{heading}")));
        lines.extend(rows.iter().map(|row| format!("  {row}")));
    }
    let unlisted = overview.needs_you_count as usize - whole.needs_you.len();
    lines.extend((unlisted > 0).then(|| format!("  and {unlisted} more")));
    let interrupted = access::interrupted(project);
    lines.extend(interrupted.iter().map(|subject| {
        format!(
            "\nnote: “{subject}” was interrupted before it was committed. Run `baton undo` to \
             undo it."
        )
    }));

    let json = json!({
        "goal": overview.goal,
        "plan": overview.plan,
        "deadline": overview.deadline,
        "counts": overview.counts,
        "stages": overview.stages,
        "current_task": task,
        "sprints": sprints,
        "needs_you": overview.needs_you,
        "needs": whole.needs_you,
        "work": whole.work,
        "needs_you_count": overview.needs_you_count,
        "interrupted": interrupted,
    });
    Report::new(json, lines)
}

fn need(need: &ProjectNeed) -> Option<[String; 3]> {
    let of_item = |what: &str, item: &Item| {
        let place = item.location.as_ref().map(|location| format!(" ({})", location.in_words()));
        [what.to_owned(), item.id.clone(), item.title.clone() + &place.unwrap_or_default()]
    };
    Some(match need {
        ProjectNeed::Request { request } => super::approvals::request(request),
        ProjectNeed::Review { card } => of_item("review", &card.item),
        ProjectNeed::Checklist { card, .. } => of_item("check", &card.item),
        ProjectNeed::Merge { card } => of_item("merge", &card.item),
        ProjectNeed::Assigned { card } => of_item("yours", &card.item),
        ProjectNeed::Problem { finding } => [
            "problem".to_owned(),
            word(finding.item.as_ref().map(|key| key.parts().1)),
            format!("{} ({}:{})", finding.message, finding.path, finding.line),
        ],
        ProjectNeed::Message { message } => {
            ["message".to_owned(), word(&message.by), message.title.clone()]
        }
        ProjectNeed::Question { title, path, blocks, .. } => [
            "question".to_owned(),
            word(blocks.first().map(|item| &item.id)),
            format!("{title} ({path})"),
        ],
        _ => return None,
    })
}
