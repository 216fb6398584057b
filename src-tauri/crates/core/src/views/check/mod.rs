//! Every rule's findings: each convention's own, and those that hold for all.

mod names;
mod records;

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use baton_formats::config::FORMAT;
use serde::Serialize;
use specta::Type;

use crate::base::finding::{Fix, Rule, ambiguous_date};
use crate::base::paths;
use crate::contract::convention::Checked;
use crate::ledger::items::Items;
use crate::ledger::questions;
use crate::model::item::Item;
use crate::model::problem::Problem;
use crate::registry;
use crate::workspace::file::File;
use crate::workspace::places;
use crate::workspace::project::Project;
use crate::workspace::snapshot::Snapshot;

/// What a finding about git's own index gives as its path.
pub(crate) const GIT_INDEX: &str = ".git/index";

#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct Findings {
    /// Errors first.
    pub findings: Vec<Problem>,
    /// What could not be checked, and why.
    pub unchecked: Vec<String>,
}

pub fn all(project: &Project) -> Findings {
    project.shared_answer(|| findings_in(project))
}

fn findings_in(project: &Project) -> Findings {
    let mishaps = baton_store::git::mishaps();
    let snapshot = project.snapshot();
    let (items, unportable) = std::thread::scope(|scope| {
        let names = scope.spawn(|| names::unportable(&snapshot));
        (Items::of(project), names.join().unwrap_or_else(|fault| std::panic::resume_unwind(fault)))
    });
    let mut checked = Checked::default();
    for convention in registry::ALL {
        let Checked { problems, unchecked } = convention.check(project);
        checked.problems.extend(problems);
        checked.problems.extend(convention.crossings(project));
        checked.unchecked.extend(unchecked);
    }
    let of_records = of_records(project, &snapshot);
    checked.problems.extend(of_records.problems.iter().cloned());
    checked.unchecked.extend(of_records.unchecked.iter().cloned());
    let others = [
        unreadable(&snapshot, &items, &checked.problems),
        repeated_ids(&items),
        of_own_files(&snapshot),
        guessed_encodings(&snapshot),
        unportable,
        Vec::from_iter(cut_off_commit(project)),
    ];
    let all = checked.problems.into_iter().chain(others.concat());
    let mut findings: Vec<_> =
        all.filter_map(|problem| finished(&snapshot, &items, problem)).collect();
    // Two items with one ID may share their files.
    let mut seen = BTreeSet::new();
    findings.retain(|problem| seen.insert(problem.clone()));
    findings.sort_by_cached_key(|one| {
        (
            one.level,
            one.item.as_ref().and_then(|key| items.position(key)),
            one.path.clone(),
            one.line,
        )
    });
    if baton_store::git::mishaps() != mishaps {
        let why = "Some rules that read the history: git stopped unexpectedly, so check again.";
        checked.unchecked.push(why.to_owned());
    }
    Findings { findings, unchecked: checked.unchecked }
}

/// An item's own file stands for the whole item.
pub fn of_file(project: &Project, path: &str) -> Vec<Problem> {
    let items = Items::of(project);
    let whole = items.at(path).filter(|item| item.path == path).map(|item| &item.key);
    let mut findings = all(project).findings;
    findings.retain(|problem| {
        problem.path == path || (whole.is_some() && problem.item.as_ref() == whole)
    });
    findings
}

/// With its item, its title and the project's level; `None` if the rule is turned off.
pub(crate) fn finished(
    snapshot: &Snapshot,
    items: &Items,
    mut problem: Problem,
) -> Option<Problem> {
    if problem.item.is_none() {
        problem.item = items.at(&problem.path).map(|item| item.key.clone());
    }
    if problem.about.is_empty() {
        problem.about = snapshot
            .file(&problem.path)
            .map_or_else(|| paths::file_name(&problem.path).to_owned(), File::title);
    }
    problem.configured(&snapshot.config)
}

fn of_records(project: &Project, snapshot: &Snapshot) -> Arc<Checked> {
    snapshot.kept(places::is_record, || records::check(project))
}

/// Apart from those that `known` tells of. An altered record no longer fits its ID either.
fn unreadable(snapshot: &Snapshot, items: &Items, known: &[Problem]) -> Vec<Problem> {
    let rules = [Rule::Unreadable, Rule::RecordAltered].map(Rule::name);
    let told: HashSet<_> =
        known.iter().filter(|one| rules.contains(&one.rule)).map(|one| &one.path).collect();
    let broken = snapshot.matching(|file| file.fault().is_some());
    let files = broken.filter(|file| !told.contains(&file.path));
    let of_files = files.filter_map(|file| Some(Problem::unreadable(&file.path, file.fault()?)));
    let is_sound = |path: &str| snapshot.file(path).is_some_and(|file| file.fault().is_none());
    let within = items.all.iter().filter(|item| item.shares_file && is_sound(&item.file));
    of_files
        .chain(within.filter_map(|item| Some(Problem::unreadable_item(item, item.fault.as_ref()?))))
        .collect()
}

fn repeated_ids(items: &Items) -> Vec<Problem> {
    if !items.has_repeated_keys {
        return Vec::new();
    }
    let mut first: HashMap<_, &Item> = HashMap::new();
    let foreign = items.foreign();
    let repeats = foreign.filter_map(|item| {
        let other = *first.entry((item.convention, &item.id)).or_insert(item);
        let message =
            || format!("The ID {} is used twice: here, and by “{}”", item.id, other.title);
        (other.key != item.key)
            .then(|| Problem::error("duplicate-id", item, message(), "Give one of them a new ID."))
    });
    repeats.collect()
}

fn cut_off_commit(project: &Project) -> Option<Problem> {
    let subject = baton_store::change::left_index_stale(&project.repo().ok()?)?;
    let message = format!(
        "Git was interrupted just after it committed “{subject}”, so another commit would undo \
         that change"
    );
    let remedy = "Baton fixes this automatically before it makes its next change. To fix only this \
        on the command line, run `baton fix .git/index`.";
    let problem = Problem::of_file("commit-cut-off", GIT_INDEX, 1, message, remedy);
    Some(Problem::with_fix(problem, Fix::Restore))
}

fn guessed_encodings(snapshot: &Snapshot) -> Vec<Problem> {
    let guessed = snapshot.matching(|file| file.entry.facts.guessed_line.is_some());
    let guessed = guessed.filter(|file| file.fault().is_none()).filter_map(|file| {
        let line = file.entry.facts.guessed_line?;
        let message = format!(
            "{} is not saved as UTF-8, so Baton reads it as Windows-1252",
            paths::file_name(&file.path)
        );
        Some(Problem::of_file(
            "encoding-assumed",
            &file.path,
            line,
            message,
            "If some characters look wrong, save the file again as UTF-8.",
        ))
    });
    guessed.collect()
}

fn of_own_files(snapshot: &Snapshot) -> Vec<Problem> {
    let open = questions::all(snapshot)
        .filter(|(file, blocker)| blocker.is_open && file.fault().is_none());
    let dates = open.filter_map(|(file, blocker)| ambiguous_date(&file.path, &blocker.raised_at));
    let newer = snapshot.config.newer_format.map(|format| {
        let message = format!(
            "This project is in format {format}, but this version of Baton only understands format \
             {FORMAT}"
        );
        Rule::Unreadable.at(
            places::CONFIG,
            1,
            message,
            "Install a newer version of Baton. This version will not change the project.",
        )
    });
    dates.chain(newer).map(Problem::from).collect()
}
