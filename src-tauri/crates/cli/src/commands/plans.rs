use baton_core::formats::diff::{Change, Part};
use baton_core::formats::markdown::{Mark, Run, for_each_run, text_of, text_of_blocks};
use baton_core::{Project, Result, plans};
use serde_json::json;

use crate::arguments::PlanCommand;
use crate::report::{Report, table, word};

pub fn run(project: &Project, command: PlanCommand) -> Result<Report> {
    match command {
        PlanCommand::List => Ok(list(project)),
        PlanCommand::Diff { from, to } => diff(project, from.as_deref(), to.as_deref()),
    }
}

fn list(project: &Project) -> Report {
    let versions = plans::list(project);
    let rows = versions.iter().map(|version| {
        let current = if version.is_current { "current" } else { "" };
        [
            version.id.to_string(),
            word(version.frozen_at),
            current.to_owned(),
            version.goal.clone().unwrap_or_default(),
        ]
    });
    let lines = if versions.is_empty() {
        vec!["There is no plan yet.".to_owned()]
    } else {
        table(&rows.collect::<Vec<_>>())
    };
    Report::new(json!({ "plans": versions }), lines)
}

fn diff(project: &Project, from: Option<&str>, to: Option<&str>) -> Result<Report> {
    let plans::Comparison { from, to, diff, .. } = plans::compare(project, from, to)?;
    let summary = diff.summary.iter().map(|point| {
        [
            format!("  {}", word(point.change)),
            format!("{}{}", point.label, if point.is_undeclared { " (not declared)" } else { "" }),
        ]
    });
    let mut lines = vec![format!(
        "{from} → {to}{}",
        if diff.summary.is_empty() { ": no change of plan" } else { "" }
    )];
    lines.extend(table(&summary.collect::<Vec<_>>()));
    let changed =
        diff.parts.into_iter().filter(|part| !matches!(part.change, Change::Same | Change::Moved));
    let words: Vec<_> = changed.map(marked_text).collect();
    lines.extend(words.iter().map(|part| format!("\n{part}")));
    let summary: Vec<_> = diff.summary.iter().map(|point| json!({ "label": point.label, "change": point.change, "declared": !point.is_undeclared })).collect();
    let json = json!({ "from": from, "to": to, "goal_changed": diff.goal_changed, "stages": diff.stages, "summary": summary, "text": words.join("\n\n") });
    Ok(Report::new(json, lines))
}

/// With the marks of `git diff --word-diff`.
fn marked_text(mut part: Part) -> String {
    let mut mark = |run: &mut Run| match run.mark {
        Some(Mark::Removed) => run.text = format!("[-{}-]", run.text),
        Some(Mark::Added) => run.text = format!("{{+{}+}}", run.text),
        None => {}
    };
    part.title.iter_mut().for_each(&mut mark);
    for_each_run(&mut part.blocks, &mut mark);
    let id = part.id.map(|id| format!("{id} ")).unwrap_or_default();
    format!("## {id}{}\n{}", text_of(&part.title), text_of_blocks(&part.blocks).replace("+}{+", ""))
}
