use std::path::Path;

use baton_core::formats::diff::{Change, RequirementChange, SectionDiff, marked_text};
use baton_core::formats::words::{count, one_line};
use baton_core::specs::{self, ChangedSpec, SpecChanges, SpecComparison, SpecEntry, SpecVersion};
use baton_core::{Page, Project, Result};
use clap::Subcommand;
use serde_json::{Value, json};

use crate::report::{self, Report, table, word};

#[derive(Subcommand)]
pub enum Command {
    /// List the specs and plans, most recently changed first
    List {
        /// Only specs with these words in their title, kind, ID or path
        #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
        about: String,
        /// The maximum number of specs to show [default: all]
        #[arg(long)]
        limit: Option<u32>,
    },
    /// Compare two versions of a spec or plan, by requirement, section and word
    Diff {
        /// The spec's path, or its item's key or ID
        #[arg(value_name = "PATH-OR-KEY")]
        spec: String,
        /// A revision, a date, "last-looked" or "working" [default: the version before B]
        #[arg(value_name = "A")]
        from: Option<String>,
        /// A revision, a date, "last-looked" or "working" [default: the newest version, committed
        /// or not]
        #[arg(value_name = "B")]
        to: Option<String>,
    },
    /// List the requirements that were added, changed or removed in the whole project
    Changes {
        /// A revision, or a date such as 2026-05-04 [default: when changes were last marked as seen]
        #[arg(long, value_name = "REV-OR-DATE")]
        since: Option<String>,
        /// The maximum number of specs to show [default: all]
        #[arg(long)]
        limit: Option<u32>,
        /// Then mark the changes as seen, on this computer only
        #[arg(long, conflicts_with_all = ["since", "limit"])]
        mark_seen: bool,
    },
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let first = |limit: Option<u32>| Page { offset: 0, limit: limit.unwrap_or(u32::MAX) };
    match command {
        Command::List { about, limit } => Ok(list(project, &about, first(limit))),
        Command::Diff { spec, from, to } => {
            let target = project.own_path(here, &spec);
            diff(specs::compare(project, &target, from.as_deref(), to.as_deref())?)
        }
        Command::Changes { since, limit, mark_seen } => {
            let found = specs::changes(project, since.as_deref(), first(limit))?;
            if mark_seen {
                specs::mark_seen(project)?;
            }
            Ok(changes(found))
        }
    }
}

fn list(project: &Project, about: &str, page: Page) -> Report {
    let entries = specs::list(project, about, page);
    let row = |entry: &SpecEntry| {
        let when = match entry {
            SpecEntry { is_deleted: true, .. } => "deleted".to_owned(),
            SpecEntry { is_uncommitted: true, .. } => "uncommitted".to_owned(),
            SpecEntry { changed_on, .. } => word(changed_on),
        };
        [when, count(entry.commits as usize, "commit"), entry.kind.to_owned(), entry.path.clone()]
    };
    let rows: Vec<_> = entries.iter().map(row).collect();
    let lines = report::table_or(&rows, "No specs or plans were found.");
    Report::new(json!({ "specs": entries, "total": specs::count(project, about) }), lines)
}

fn diff(comparison: SpecComparison) -> Result<Report> {
    let has_requirements = comparison.has_requirements;
    let SpecComparison { spec, versions, from, to, requirements, sections, fault, notes, .. } =
        comparison;
    fault.map_or(Ok(()), Err)?;
    let changed: Vec<_> = sections.iter().filter(|own| own.change != Change::Same).collect();
    let reworded = changed.iter().filter(|own| own.change != Change::Moved);
    let text = reworded.map(|own| own.marked_text()).collect::<Vec<_>>().join("\n\n");
    let mut lines = vec![spec.path.clone()];
    match &from {
        None => lines.push(format!("There is no version before {}.", name_of(&to))),
        Some(from) => {
            lines.push(format!("{} → {}", name_of(from), name_of(&to)));
            let is_unchanged = has_requirements && requirements.is_empty();
            lines.extend(is_unchanged.then(|| "No requirements have changed.".to_owned()));
        }
    }
    lines.extend(requirement_lines(&requirements));
    lines.extend((!text.is_empty()).then(|| format!("\n{text}")));
    lines.extend(notes.iter().map(|note| format!("note: {note}")));
    let section = |own: &&SectionDiff| json!({ "title": marked_text(&own.title), "change": own.change, "line": own.new_line.or(own.old_line) });
    let json = json!({
        "spec": spec,
        "versions": versions,
        "from": from,
        "to": to,
        "has_requirements": has_requirements,
        "requirements": requirements_as_json(&requirements),
        "sections": changed.iter().map(section).collect::<Vec<_>>(),
        "text": text,
        "notes": notes,
    });
    Ok(Report::new(json, lines))
}

fn changes(found: SpecChanges) -> Report {
    let SpecChanges { label, added, changed, removed, .. } = &found;
    let mut lines = vec![format!(
        "Requirements since {label}: {added} added, {changed} changed, {removed} removed"
    )];
    for ChangedSpec { spec, requirements, .. } in &found.specs {
        lines.push(format!("\n{}", spec.path));
        lines.extend(requirement_lines(requirements));
    }
    lines.extend((!found.others.is_empty()).then(|| "\nOther documents that changed:".to_owned()));
    let other = |own: &ChangedSpec| [format!("  {}", word(own.change)), own.spec.path.clone()];
    lines.extend(table(&found.others.iter().map(other).collect::<Vec<_>>()));
    let notes = found.unreadable.iter().map(|error| &error.message).chain(&found.note);
    lines.extend(notes.map(|note| format!("note: {note}")));
    let mut json = json!(found);
    for (index, spec) in found.specs.iter().enumerate() {
        json["specs"][index]["requirements"] = requirements_as_json(&spec.requirements);
    }
    Report::new(json, lines)
}

fn name_of(version: &SpecVersion) -> String {
    let commit = version.id.get(..7).filter(|_| version.at.is_some());
    format!("{} ({})", commit.unwrap_or(&version.id), version.subject)
}

fn requirement_lines(requirements: &[RequirementChange]) -> Vec<String> {
    let row = |own: &RequirementChange| {
        [format!("  {}", word(own.change)), own.id.clone(), one_line(&marked_text(&own.text))]
    };
    table(&requirements.iter().map(row).collect::<Vec<_>>())
}

/// The words are one marked text, which is easier for a program than the window's runs.
fn requirements_as_json(requirements: &[RequirementChange]) -> Value {
    let with_text = |own: &RequirementChange| {
        let mut json = json!(own);
        json["text"] = json!(marked_text(&own.text));
        json
    };
    requirements.iter().map(with_text).collect()
}
