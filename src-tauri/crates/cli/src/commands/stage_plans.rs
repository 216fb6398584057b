use std::path::Path;
use std::sync::Arc;

use baton_core::board::Column;
use baton_core::stage_plans::{self, Card, CloseRequest, Moved, NewStagePlan, NextPass};
use baton_core::{Project, Result, clock_time, documents};
use clap::{Args, Subcommand};
use serde_json::json;

use super::branches::{Merge, at, at_newest};
use crate::options::{Selection, Timeout, Write};
use crate::person::Key;
use crate::report::{self, Report, word};
use baton_core::Error;
use baton_core::formats::id::{Id, Kind};

#[derive(Subcommand)]
pub enum Command {
    /// List every stage-plan with its column
    List {
        /// Only stage-plans in this stage, such as S-02
        #[arg(long, value_name = "ID")]
        stage: Option<String>,
        #[command(flatten)]
        selection: Selection,
    },
    /// Show a stage-plan, its artifacts, and any problems that closing it would find
    Show(Target),
    /// Write the next stage-plan from the template, and commit
    New {
        /// What the stage-plan should do
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        title: String,
        /// The stage, such as S-02 [default: the previous stage-plan's stage]
        #[arg(long, value_name = "ID")]
        stage: Option<String>,
        /// The part of the work that the stage-plan covers
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        scope: Option<String>,
        /// What the next agent has to know, in 5 to 15 lines
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        context: Option<String>,
        /// The stage-plan's goal
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        goal: Option<String>,
        /// The time limit, such as "90 min"
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        time_box: Option<String>,
        /// The colleague or agent who should do the work
        #[arg(long = "for", value_name = "NAME")]
        addressee: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Assign a stage-plan to a colleague or an agent, and commit
    Assign {
        #[command(flatten)]
        target: Target,
        /// Who should do the work [default: anybody]
        #[arg(long = "for", value_name = "NAME")]
        addressee: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Mark a stage-plan as in progress, and commit
    Start {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        write: Write,
    },
    /// Check a stage-plan, mark it done, update HANDOFF.json, and commit these changes with its
    /// artifacts
    Close {
        #[command(flatten)]
        target: Target,
        /// Close in spite of errors, which are recorded as waived
        #[arg(long, requires = "reason")]
        force: bool,
        /// Why closing in spite of errors is acceptable
        #[arg(long, requires = "force", value_name = "TEXT", allow_hyphen_values = true)]
        reason: Option<String>,
        /// As a person, say that you have checked work that has nothing to count
        #[arg(long)]
        checked: bool,
        /// Add a note to the stage-plan's handoff section
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        /// Carry this unfinished work over to a new stage-plan
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, conflicts_with = "context")]
        overflow: Option<String>,
        /// Create the next stage-plan with this title
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        next: Option<String>,
        /// The next stage-plan's context
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true, requires = "next")]
        context: Option<String>,
        /// The next stage-plan's stage [default: the same stage]
        #[arg(long, value_name = "ID", requires = "next")]
        stage: Option<String>,
        #[command(flatten)]
        lease: Fence,
        #[command(flatten)]
        merge: Merge,
        #[command(flatten)]
        write: Write,
    },
    /// As an approver, agree that a stage-plan can be closed in its current state
    SignOff {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        key: Key,
        /// What you looked at
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Close an unfinished stage-plan, name the one that replaces it, and commit
    Supersede {
        #[command(flatten)]
        target: Target,
        /// The stage-plan that continues the work
        #[arg(long, value_name = "ID")]
        by: String,
        #[command(flatten)]
        lease: Fence,
        #[command(flatten)]
        write: Write,
    },
    /// Return a stage-plan to its agent with a note, and commit
    SendBack {
        #[command(flatten)]
        target: Target,
        /// What has to change
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
        #[command(flatten)]
        write: Write,
    },
    /// Wait until a person closes the stage-plan, sends it back or signs it off
    Wait {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        wait: Timeout,
    },
    /// Give the next free number to one of two stage-plans that share a number, and commit
    Renumber {
        /// The file to renumber
        path: String,
        #[command(flatten)]
        write: Write,
    },
}

#[derive(Args)]
pub struct Target {
    /// The stage-plan's ID, such as SP-007, or its path
    pub id: String,
}

#[derive(Args)]
pub struct Fence {
    /// Your lease's fencing number, if the stage-plan is reserved
    #[arg(long, value_name = "N")]
    fence: Option<u32>,
}

pub fn run(project: &Arc<Project>, here: &Path, command: Command) -> Result<Report> {
    match command {
        Command::List { stage, selection } => list(project, stage.as_deref(), &selection),
        Command::Show(target) => show(&*at(project, &target.id)?, &target.id),
        Command::New { title, stage, scope, context, goal, time_box, addressee, write } => {
            stage_plans::create(
                project,
                &NewStagePlan { title, stage, scope, context, goal, time_box, addressee },
                write.mode(),
            )
            .map(report::written)
        }
        Command::SendBack { target, note, write } => {
            let note = super::branches::with_conflicts(project, &target.id, &note);
            let sent = moved(stage_plans::send_back(
                &*at(project, &target.id)?,
                &target.id,
                &note,
                write.mode(),
            )?);
            Ok(sent.with("column", Column::InProgress).with("note", note.trim()))
        }
        Command::Wait { target, wait } => {
            let awaited = match stage_plans::wait(project, &target.id, wait.timeout) {
                Ok(awaited) => awaited,
                Err(error) => {
                    let card = stage_plans::show(&*at(project, &target.id)?, &target.id)?.card;
                    let known = json!({ "id": card.id, "column": card.column, "note": null });
                    return Ok(Report::failed(known, error));
                }
            };
            let outcome = match (&awaited.note, &awaited.signed_off_by) {
                (Some(note), _) => format!("was sent back:\n{note}"),
                (_, Some(by)) if !matches!(awaited.column, Column::Done | Column::Superseded) => {
                    format!("was signed off by {by}, and may be closed.")
                }
                _ => format!("is {}.", word(awaited.column)),
            };
            let mut comments = baton_core::code::threads(
                &*at_newest(project, &target.id)?,
                &format!("stage-pass:{}", awaited.id),
            )?;
            comments.retain(|thread| thread.resolved_by.is_none() && awaited.note.is_some());
            let lines =
                [vec![format!("{} {outcome}", awaited.id)], super::code::described(&comments)]
                    .concat();
            Ok(Report::new(&awaited, lines).with("comments", comments))
        }
        Command::Renumber { path, write } => {
            stage_plans::renumber(project, &path, write.mode()).map(report::written)
        }
        Command::Assign { target, addressee, write } => {
            stage_plans::assign(project, &target.id, &addressee, write.mode()).map(moved)
        }
        Command::Start { target, write } => {
            stage_plans::start(project, &target.id, write.mode()).map(moved)
        }
        Command::Close {
            target,
            reason,
            checked,
            note,
            overflow,
            next,
            context,
            stage,
            lease,
            merge,
            write,
            ..
        } => {
            let next = (overflow.is_some() || next.is_some()).then(|| NextPass {
                title: next,
                stage,
                is_carry_over: overflow.is_some(),
                context: overflow.or(context),
            });
            let request =
                CloseRequest { force_because: reason, note, next, seen: None, fence: lease.fence };
            let refused = |error| Report::failed(json!({ "commit": null, "findings": [] }), error);
            let close = if checked { stage_plans::close_as_checked } else { stage_plans::close };
            let close = |there: &Project| close(there, &target.id, &request, write.mode());
            Ok(merge
                .close(project, &target.id, write.mode(), close, |moved| &mut moved.saved)
                .map_or_else(refused, moved))
        }
        Command::SignOff { target, key, note, write } => stage_plans::sign_off(
            &*at(project, &target.id)?,
            &target.id,
            &note,
            None,
            &key.unlock(here)?,
            write.mode(),
        )
        .map(report::recorded),
        Command::Supersede { target, by, lease, write } => {
            stage_plans::supersede(project, &target.id, &by, lease.fence, write.mode()).map(moved)
        }
    }
}

fn list(project: &Project, stage: Option<&str>, selection: &Selection) -> Result<Report> {
    let stage = stage
        .map(|typed| {
            Id::typed(Kind::Stage, typed).ok_or_else(|| {
                Error::failed(
                    "usage",
                    format!("{typed} is not a valid stage ID."),
                    "Use an ID such as S-02.",
                )
            })
        })
        .transpose()?;
    let listing = stage_plans::list_some(project, selection.column, stage, selection.page());
    let nothing = match listing.project_has_any() {
        true => "There are no matching stage-plans.",
        false => "There are no stage-plans yet.",
    };
    let row = |card: &Card| {
        [card.id.to_string(), word(card.column), word(card.stage), verify_state(card), title(card)]
    };
    Ok(Report::listing("stage_plans", listing, move |listing| {
        report::table_or(&Vec::from_iter(listing.cards().map(|card| row(&card))), nothing)
    }))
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
            .map(|question| format!("waiting for: {} ({})", question.title, question.path)),
    );
    lines.extend(card.sent_back.iter().map(|note| format!("sent back: {note}")));
    lines.extend(
        card.lease.iter().map(|lease| format!("reservation: {}", super::leases::line(lease))),
    );
    lines.extend(card.due_at.iter().map(|due| format!("time limit ends: {}", clock_time(*due))));
    lines.extend(details.judgements.iter().filter(|judgement| !judgement.is_right).map(|wrong| {
        format!(
            "wrong row: {}:{}: {} ({}) {}",
            wrong.path,
            wrong.line,
            wrong.item,
            wrong.by,
            wrong.note.as_deref().unwrap_or_default()
        )
    }));
    lines.extend(details.comments.iter().map(|comment| {
        let passage =
            comment.quote.as_ref().map(|quote| format!(" on “{quote}”")).unwrap_or_default();
        format!("comment: {}{passage} ({}): {}", comment.path, comment.by, comment.text)
    }));
    lines.extend(report::findings(&details.findings));
    let report = Report::new(card, lines)
        .with("text", text)
        .with("artifacts", &details.artifacts)
        .with("findings", &details.findings);
    Ok(report.with("comments", &details.comments).with("judgements", &details.judgements))
}

fn moved(moved: Moved) -> Report {
    Report::new(&moved, [report::findings(&moved.findings), report::saved(&moved.saved)].concat())
}

fn title(card: &Card) -> String {
    let holder = card
        .lease
        .as_ref()
        .map(|lease| format!(" (reserved by {})", lease.holder))
        .unwrap_or_default();
    let addressee =
        card.addressee.as_ref().map(|name| format!(" (for {name})")).unwrap_or_default();
    format!("{}{addressee}{}{holder}", card.title, if card.is_blocked { " (blocked)" } else { "" })
}

fn verify_state(card: &Card) -> String {
    word(card.verify.as_ref().map(|verdict| verdict.state))
}
