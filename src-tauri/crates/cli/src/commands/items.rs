use std::path::{Path, PathBuf};
use std::sync::Arc;

use baton_core::board::Column;
use baton_core::code::CodeCommit;
use baton_core::formats::markdown::text_of_blocks;
use baton_core::items::{
    self, Item, ItemCloseRequest, ItemDetails, ItemFilter, ItemLink, ItemMoved, Judgement,
    TickRequest,
};
use baton_core::{Mode, Project, Result, branches, documents, export};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::branches::{Merge, at};
use super::code::{self, Place, Target};
use super::{editing, requirements};
use crate::options::{Selection, Timeout, Write};
use crate::person::Key;
use crate::report::{self, Report, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the items of every convention, each with its column and its progress
    List {
        /// Only items of this convention, such as spec-kit, openspec, gsd, kiro, beads, backlog-md,
        /// task-master or stage-pass
        #[arg(long, value_name = "NAME")]
        convention: Option<String>,
        #[command(flatten)]
        selection: Selection,
        /// Save the list as a spreadsheet too
        #[arg(long, value_name = "FILE")]
        csv: Option<PathBuf>,
    },
    /// Show an item with its boxes, what it is waiting for, and its problems, comments and commits
    Show(Target),
    /// Mark an item as in progress, and commit
    Start {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        write: Write,
    },
    /// Tick one of an item's boxes, and commit
    Tick {
        #[command(flatten)]
        target: Target,
        /// The word that the box begins with, such as T002 or 2.1, or its place in the list, such as 2
        #[arg(id = "box", long, value_name = "NAME", required_unless_present = "line", conflicts_with_all = ["line", "file"])]
        name: Option<String>,
        /// The box's line number, as `item show` currently gives it; other edits can change that
        /// number
        #[arg(long, value_name = "N")]
        line: Option<u32>,
        /// Use another of the item's documents [default: the document that has the item's own
        /// boxes]
        #[arg(long, value_name = "PATH")]
        file: Option<String>,
        /// Untick the box instead
        #[arg(long)]
        untick: bool,
        #[command(flatten)]
        write: Write,
    },
    /// Comment on an item as a whole, or on a line of its code, and commit
    Comment {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        place: Place,
        /// The text of the comment
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
        #[command(flatten)]
        write: Write,
    },
    #[command(flatten)]
    Code(code::Command),
    #[command(flatten)]
    Requirements(requirements::Command),
    #[command(flatten)]
    Editing(editing::Command),
    /// As a person, record the result of a test that you tried, or approve a document, and commit
    Judge {
        #[command(flatten)]
        target: Target,
        /// The number of the test or document, as `item show` gives it
        #[arg(value_name = "N")]
        number: u32,
        /// What is wrong; this sends the item back [default: record a pass]
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        issue: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Return an item to its agent with a note and the open comments, and commit
    SendBack {
        #[command(flatten)]
        target: Target,
        /// What has to change
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: String,
        #[command(flatten)]
        write: Write,
    },
    /// Ask for another review of an item that was sent back, even though the item itself has not
    /// changed
    HandIn {
        #[command(flatten)]
        target: Target,
        /// What you have changed
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Check an item's evidence, mark it done, and commit
    Close(Close),
    /// Like close, but also for an item that its own tool has marked done without a review
    Accept(Close),
    /// Merge the branch on which an item was closed; nothing changes if there is a conflict
    Merge {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        write: Write,
    },
    /// As an approver, agree that an item can be closed in its current state
    SignOff {
        /// The item's key, such as backlog-md:TASK-7, or just its ID if no other item has that ID
        #[arg(value_name = "KEY")]
        item: String,
        #[command(flatten)]
        signer: Key,
        /// What you looked at
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
    /// Wait until a person closes the item, sends it back or signs it off
    Wait {
        #[command(flatten)]
        target: Target,
        #[command(flatten)]
        wait: Timeout,
    },
}

#[derive(Args)]
pub struct Close {
    #[command(flatten)]
    target: Target,
    /// Close in spite of errors, which are recorded as waived
    #[arg(long, requires = "reason")]
    force: bool,
    /// Why closing in spite of errors is acceptable
    #[arg(long, requires = "force", value_name = "TEXT", allow_hyphen_values = true)]
    reason: Option<String>,
    /// A note to keep with the close
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    note: Option<String>,
    /// Your lease's fencing number, if the item is reserved
    #[arg(long, value_name = "N")]
    fence: Option<u32>,
    #[command(flatten)]
    merge: Merge,
    #[command(flatten)]
    write: Write,
}

pub fn run(project: &Arc<Project>, here: &Path, command: Command) -> Result<Report> {
    match command {
        Command::Merge { target, write } => {
            let saved = branches::merge(project, &target.key, None, write.mode())?;
            Ok(Report::new(&saved, report::saved(&saved)))
        }
        Command::List { convention, selection, csv } => {
            let filter = ItemFilter { convention, ..ItemFilter::default() };
            let list = items::list(project, &filter, selection.column, selection.page())?;
            if let Some(file) = csv {
                export::save(project, &here.join(file), &items::as_csv(&list.items), Mode::Save)?;
            }
            Ok(Report::long(list, listed))
        }
        Command::Show(target) => {
            let there = at(project, &target.key)?;
            Ok(show(&there, items::show(&there, &target.key)?))
        }
        Command::Start { target, write } => {
            items::start(project, &target.key, write.mode()).map(moved)
        }
        Command::HandIn { target, note, write } => {
            items::hand_in(project, &target.key, note.as_deref(), write.mode()).map(moved)
        }
        Command::Tick { target, name, line, file, untick, write } => {
            let line = line.map_or_else(
                || items::line_of_box(project, &target.key, &name.unwrap_or_default()),
                Ok,
            )?;
            let path = file.map(|file| project.own_path(here, &file));
            let request = TickRequest { path, line, is_ticked: !untick, ..TickRequest::default() };
            items::tick(project, &target.key, &request, write.mode()).map(moved)
        }
        Command::Code(command) => code::run(project, command),
        Command::Editing(command) => editing::run(project, command).map(moved),
        Command::Requirements(command) => requirements::run(project, command),
        Command::Judge { target, number, issue, write } => {
            let judgement = Judgement { number, issue, seen: None };
            items::judge(&*at(project, &target.key)?, &target.key, &judgement, write.mode())
                .map(moved)
        }
        Command::Comment { target, place, text, write } if place.file.is_some() => {
            code::comment(project, here, &target.key, place, text, write)
        }
        Command::Comment { target, text, write, .. } => {
            items::comment(&*at(project, &target.key)?, &target.key, &text, write.mode()).map(moved)
        }
        Command::SendBack { target, note, write } => {
            let note = super::branches::with_conflicts(project, &target.key, &note);
            let sent = moved(items::send_back(
                &*at(project, &target.key)?,
                &target.key,
                &note,
                write.mode(),
            )?);
            Ok(sent.with("note", note.trim()))
        }
        Command::Close(arguments) => Ok(close(project, arguments, false)),
        Command::Accept(arguments) => Ok(close(project, arguments, true)),
        Command::SignOff { item, signer, note, write } => items::sign_off(
            &*at(project, &item)?,
            &item,
            &note,
            None,
            &signer.unlock(here)?,
            write.mode(),
        )
        .map(report::recorded),
        Command::Wait { target, wait } => self::wait(project, &target.key, wait),
    }
}

fn listed(list: &items::ItemList) -> Vec<String> {
    let mut lines = report::table_or(
        &Vec::from_iter(list.items.iter().map(row)),
        "There are no matching items.",
    );
    let is_cut = list.items.len() < list.total as usize;
    lines.extend(is_cut.then(|| format!("Showing {} of {}.", list.items.len(), list.total)));
    lines.extend(list.remarks.iter().map(|remark| format!("note: {remark}")));
    lines
}

fn row(item: &Item) -> [String; 4] {
    let progress = match item.tasks.total {
        0 => "-".to_owned(),
        total => format!("{}/{total}", item.tasks.done),
    };
    let place = item.location.as_ref().map(|location| format!(" ({})", location.in_words()));
    [
        item.key.to_string(),
        word(item.column),
        progress,
        item.title.clone() + &place.unwrap_or_default(),
    ]
}

fn show(project: &Project, details: ItemDetails) -> Report {
    let (card, item) = (&details.card, &details.card.item);
    // A file that cannot be opened has a finding that says so.
    let source = |path: &str| documents::state_source(project, path).map(|source| source.text).ok();
    let text = details
        .text
        .as_deref()
        .map(text_of_blocks)
        .or_else(|| source(&details.documents.first()?.path))
        .unwrap_or_default();
    let named = |links: &[ItemLink]| {
        links
            .iter()
            .map(|link| format!("{} {} ({})", link.key, link.title, word(link.column)))
            .collect()
    };
    let boxes = details.boxes.iter().zip(1..).map(|(one, place)| {
        format!(
            "{place}, on line {}: [{}] {}",
            one.line,
            if one.is_ticked { 'x' } else { ' ' },
            one.text
        )
    });
    let checks =
        details.checks.iter().map(|check| format!("{}: {}", word(check.outcome), check.text));
    let badges = card.badges.iter().map(|badge| {
        badge
            .detail
            .as_ref()
            .map_or(badge.text.clone(), |detail| format!("{} ({detail})", badge.text))
    });
    let approvals = details
        .approvals
        .iter()
        .map(|one| format!("{} {} ({})", baton_core::short(&one.id), one.action, word(one.state)));
    let of_code = baton_core::code::commits(project, item.key.as_str()).unwrap_or_default();
    let facts = report::labelled([
        ("state", badges.collect()),
        ("priority", Vec::from_iter(item.priority.clone())),
        ("due", Vec::from_iter(item.due.map(|day| day.to_string()))),
        ("owner", Vec::from_iter(item.owner.clone())),
        ("approval", approvals.collect()),
        ("document", details.documents.iter().map(|one| one.path.clone()).collect()),
        ("box", boxes.collect()),
        ("for a person", details.person_checks.iter().zip(1..).map(for_a_person).collect()),
        ("spec", details.deltas.iter().flat_map(requirements::delta).collect()),
        ("depends on", named(&details.dependencies)),
        ("part", named(&details.parts)),
        (
            "waiting for",
            details.questions.iter().map(|one| format!("{} ({})", one.title, one.path)).collect(),
        ),
        ("sent back", Vec::from_iter(item.sent_back.clone())),
        ("reservation", card.lease.iter().map(super::leases::line).collect()),
        (
            "comment",
            details.comments.iter().map(|one| format!("{}: {}", one.by, one.text)).collect(),
        ),
        ("commit", of_code.iter().map(code::commit).collect()),
        ("check", checks.collect()),
    ]);
    let head = format!(
        "{}  {}  {}\n{}\n\n{}\n",
        item.key,
        word(item.column),
        item.title,
        item.path,
        text.trim_end()
    );
    let lines = [vec![head], facts, report::problems(&details.findings)].concat();
    Report::new(&details, lines)
        .with("commits", all_commits(&details, &of_code))
        .with("text", text)
        .with("findings", report::problems_as_json(&details.findings))
}

fn for_a_person((check, number): (&items::PersonCheck, u32)) -> String {
    let remarks = [("Expected", &check.expected), ("Issue", &check.issue)].into_iter();
    let remarks = remarks.filter_map(|(name, text)| Some(format!(" ({name}: {})", text.as_ref()?)));
    format!(
        "{number}: [{}] {}{}",
        if check.has_passed { 'x' } else { ' ' },
        check.title,
        String::from_iter(remarks)
    )
}

/// Those of its state files and those of its code as one list, the newest first.
fn all_commits(details: &ItemDetails, of_code: &[CodeCommit]) -> Vec<Value> {
    let mut all =
        Vec::from_iter(details.commits.iter().map(|entry| (entry.event.at, json!(entry))));
    for commit in of_code {
        match all.iter_mut().find(|(_, known)| known["commit"] == commit.commit) {
            Some((_, known)) => {
                known["paths"]
                    .as_array_mut()
                    .into_iter()
                    .for_each(|paths| paths.extend(commit.paths.iter().map(|path| json!(path))));
                known["tie"] = json!(commit.tie);
            }
            None => all.push((commit.at, json!(commit))),
        }
    }
    all.sort_by_key(|(at, _)| std::cmp::Reverse(*at));
    all.into_iter().map(|(_, commit)| commit).collect()
}

fn close(
    project: &Arc<Project>,
    Close { target, reason, note, fence, merge, write, .. }: Close,
    accepts_finished: bool,
) -> Report {
    let request =
        ItemCloseRequest { force_because: reason, note, seen: None, fence, accepts_finished };
    let close = |there: &Project| items::close(there, &target.key, &request, write.mode());
    merge
        .close(project, &target.key, write.mode(), close, |moved| &mut moved.saved)
        .map_or_else(Report::stopped, moved)
}

fn wait(project: &Arc<Project>, target: &str, Timeout { timeout }: Timeout) -> Result<Report> {
    let awaited = match items::wait(project, target, timeout) {
        Ok(awaited) => awaited,
        Err(error) => {
            let Item { key, id, column, .. } = items::find(&*at(project, target)?, target)?;
            return Ok(Report::failed(
                json!({ "key": key, "id": id, "column": column, "note": null }),
                error,
            ));
        }
    };
    let is_closed = matches!(awaited.column, Column::Done | Column::Superseded);
    let outcome = match (&awaited.note, &awaited.signed_off_by) {
        (note, _) if is_closed => format!("is closed.\n{}", note.as_deref().unwrap_or_default()),
        (Some(note), _) => format!("was sent back:\n{note}"),
        (None, by) => format!("was signed off by {}, and may be closed.", word(by)),
    };
    let comments = if is_closed { Vec::new() } else { code::described(&awaited.comments) };
    Ok(Report::new(&awaited, [vec![format!("{} {outcome}", awaited.id)], comments].concat()))
}

fn moved(moved: ItemMoved) -> Report {
    let lines = [report::problems(&moved.findings), report::saved(&moved.saved)].concat();
    Report::new(&moved, lines).with("findings", report::problems_as_json(&moved.findings))
}
