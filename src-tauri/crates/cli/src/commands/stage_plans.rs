use baton_core::stage_plans::{self, Card, CloseRequest, Moved};
use baton_core::{Project, Result, documents};
use serde_json::json;

use crate::arguments::StagePlanCommand;
use crate::report::{self, Report, table, word};

pub fn run(project: &Project, command: StagePlanCommand) -> Result<Report> {
    match command {
        StagePlanCommand::List => Ok(list(project)),
        StagePlanCommand::Show(target) => show(project, &target.id),
        StagePlanCommand::Start { target, write } => {
            stage_plans::start(project, &target.id, write.mode()).map(moved)
        }
        StagePlanCommand::Close { target, reason, note, write, .. } => {
            let request = CloseRequest { force_because: reason, note, seen: None };
            stage_plans::close(project, &target.id, &request, write.mode()).map(moved)
        }
        StagePlanCommand::Supersede { target, by, write } => {
            stage_plans::supersede(project, &target.id, &by, write.mode()).map(moved)
        }
    }
}

fn list(project: &Project) -> Report {
    let cards = stage_plans::list(project);
    let rows: Vec<_> = cards
        .iter()
        .map(|card| {
            [
                card.id.to_string(),
                word(card.column),
                word(card.stage),
                verify_state(card),
                title(card),
            ]
        })
        .collect();
    let lines = if rows.is_empty() {
        vec!["There are no stage-plans yet.".to_owned()]
    } else {
        table(&rows)
    };
    Report::new(json!({ "stage_plans": cards }), lines)
}

fn show(project: &Project, target: &str) -> Result<Report> {
    let details = stage_plans::show(project, target)?;
    let card = &details.card;
    // A file that cannot be opened has a finding that says so.
    let text = documents::source(project, &card.path).map(|source| source.text).unwrap_or_default();
    let mut lines = vec![format!(
        "{}  {}  {}\n{}\n\n{}\n",
        card.id,
        word(card.column),
        title(card),
        card.path,
        text.trim_end()
    )];
    lines.extend(details.artifacts.iter().map(|file| match &file.verify {
        Some(verdict) => format!("artifact: {}: {}", file.path, verdict.headline),
        None => format!("artifact: {}", file.path),
    }));
    lines.extend(
        card.questions
            .iter()
            .map(|question| format!("waits for: {} ({})", question.title, question.path)),
    );
    lines.extend(report::findings(&details.findings));
    let mut json = json!(card);
    (json["artifacts"], json["findings"], json["text"]) =
        (json!(details.artifacts), json!(details.findings), json!(text));
    Ok(Report::new(json, lines))
}

fn moved(moved: Moved) -> Report {
    Report::new(&moved, [report::findings(&moved.findings), report::saved(&moved.saved)].concat())
}

fn title(card: &Card) -> String {
    if card.is_blocked { format!("{} (blocked)", card.title) } else { card.title.clone() }
}

fn verify_state(card: &Card) -> String {
    word(card.verify.as_ref().map(|verdict| verdict.state))
}
