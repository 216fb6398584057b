//! An item's commits, and each file that they change from its first state to its last.

use std::collections::{BTreeMap, BTreeSet};

use baton_formats::words::{count, number};
use baton_store::git::Repo;
use baton_store::git::code::{BlobChange, Logged};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::file::{FileSides, Measured, measure};
use super::summary::{CodeSummary, summarise};
use crate::base::error::{Error, Result};

use crate::ledger::code_commits::{Owned, Tie};
use crate::ledger::items::Items;
use crate::ledger::leases::{self, Lease};
use crate::ledger::recent_commits::{MOST_COMMITS, Recent};
use crate::ledger::test_results;
use crate::model::column::Column;
use crate::model::item::Item;
use crate::workspace::project::Project;

const MOST_FILES: usize = 3000;
/// The note of this working tree that lists the files which the person has ticked.
const SEEN: &str = "seen-files";

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename = "ChangesExtent", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Extent {
    #[default]
    All,
    SinceReview,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct CodeChanges {
    /// The newest first. These are all of the item's, whatever the extent.
    pub commits: Vec<CodeCommit>,
    /// The committed ones, then what is not committed yet.
    pub files: Vec<ChangedFile>,
    /// Of the committed ones.
    pub summary: CodeSummary,
    /// What was not looked at.
    pub remarks: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct CodeCommit {
    pub commit: String,
    pub subject: String,
    pub author: String,
    #[specta(type = String)]
    pub at: Timestamp,
    pub paths: Vec<String>,
    /// Why it is taken to be the item's.
    pub tie: Option<Tie>,
    /// Where it is, unless it is in the branch that is checked out.
    pub branch: Option<String>,
    /// It came after the item was last sent back.
    pub is_new: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ChangedFile {
    #[serde(flatten)]
    pub sides: FileSides,
    pub renamed_from: Option<String>,
    pub is_added: bool,
    pub is_deleted: bool,
    pub added: u32,
    pub removed: u32,
    pub is_text: bool,
    pub is_generated: bool,
    /// Another commit changed it between two of these, and that shows too.
    pub has_others_changes: bool,
    /// Names the file as it is here, for `set_seen`.
    pub version: String,
    pub is_seen: bool,
}

pub fn of_item(project: &Project, target: &str, extent: Extent) -> Result<CodeChanges> {
    let (items, recent) = (Items::of(project), Recent::of(&project.snapshot()));
    let item = items.find(target)?;
    let owned = owned_by(project, &recent, item)?;
    let shown = owned.iter().filter(|one| one.is_new || extent == Extent::All);
    let mut files = merged(shown.flat_map(|one| &one.changes));
    if matches!(item.column, Column::InProgress | Column::Review) {
        files.extend(uncommitted(project)?);
    }
    let mut changes =
        described(project, owned.iter().rev().map(CodeCommit::owned).collect(), files)?;
    let is_cut = recent.commits.len() == MOST_COMMITS;
    changes
        .remarks
        .extend(is_cut.then(|| "Baton looked at the newest 5,000 commits only.".to_owned()));
    Ok(changes)
}

/// An item's commits of code, the newest first.
pub fn commits(project: &Project, target: &str) -> Result<Vec<CodeCommit>> {
    let recent = Recent::of(&project.snapshot());
    Ok(owned_by(project, &recent, Items::of(project).find(target)?)?
        .iter()
        .rev()
        .map(CodeCommit::owned)
        .collect())
}

/// The code that one commit changes.
pub fn of_commit(project: &Project, commit: &str) -> Result<CodeChanges> {
    let (id, layout) = (commit_named(project, commit)?, project.layout());
    let changes = project.repo()?.changes_in(&[&id])?.remove(&id).unwrap_or_default();
    described(
        project,
        Vec::new(),
        merged(changes.iter().filter(|change| layout.is_code(&change.path))),
    )
}

/// The latest commits of code that are not the item's, for a person to choose from.
pub fn others(project: &Project, target: &str) -> Result<Vec<CodeCommit>> {
    const TRIED: usize = 100;
    let (items, recent, layout) =
        (Items::of(project), Recent::of(&project.snapshot()), project.layout());
    let owned = owned_by(project, &recent, items.find(target)?)?;
    let is_other = |commit: &&Logged| {
        !commit.is_batons() && owned.iter().all(|one| one.commit.id != commit.id)
    };
    let others = Vec::from_iter(recent.commits.iter().filter(is_other).take(TRIED));
    let mut changes = project
        .repo()?
        .changes_in(&Vec::from_iter(others.iter().map(|commit| commit.id.as_str())))?;
    let with_code = |commit: &Logged| {
        let mut own = changes.remove(&commit.id)?;
        own.retain(|change| layout.is_code(&change.path));
        (!own.is_empty()).then(|| CodeCommit::of(commit, &own))
    };
    Ok(others.into_iter().filter_map(with_code).collect())
}

/// Ticks a file as seen, on this computer and until it changes.
pub fn set_seen(project: &Project, version: &str, is_seen: bool) -> Result<()> {
    const MOST_KEPT: usize = 10_000;
    let repo = Repo::discover(project.home())?;
    let known = repo.note(&seen_note());
    let others = known.lines().filter(|other| *other != version);
    let all = is_seen.then_some(version).into_iter().chain(others).take(MOST_KEPT);
    Ok(repo.set_note(&seen_note(), &Vec::from_iter(all).join("\n"))?)
}

fn seen_note() -> String {
    crate::base::visitor::file_name().map_or(SEEN.to_owned(), |own| format!("{SEEN}-{own}"))
}

pub(super) fn commit_named(project: &Project, name: &str) -> Result<String> {
    project.repo()?.commit_named(name).map(|(id, _)| id).ok_or_else(|| {
        Error::failed(
            "not-found",
            format!("There is no commit {name}."),
            "Give the commit's hash, as `git log` shows it.",
        )
    })
}

fn owned_by<'a>(project: &'a Project, recent: &'a Recent, item: &Item) -> Result<Vec<Owned<'a>>> {
    let (items, mut leases) = (Items::of(project), leases::latest(project));
    let has_lease = leases.iter().any(|lease| lease.name == item.name);
    let names = BTreeSet::from_iter(items.all.iter().filter(|_| has_lease).map(|item| &item.name));
    leases.retain(|lease| names.contains(&lease.name));
    let is_leased =
        |commit: &Logged| lease_of(commit, &leases).is_some_and(|lease| lease.name == item.name);
    let mut owned = recent.owned_by(&project.snapshot(), &item.key, is_leased)?;
    // What is checked out there is not in the person's own branch yet.
    if let Some(location) = project.location() {
        let ours = Repo::discover(project.home())?.head().commit.unwrap_or_default();
        let unmerged = project.repo()?.commits_after(&ours).unwrap_or_default();
        for one in owned.iter_mut().filter(|one| unmerged.contains(&one.commit.id)) {
            one.branch = Some(&location.name);
        }
    }
    Ok(owned)
}

/// The one lease that was held when a commit was made, or else the one that its author held.
fn lease_of<'a>(commit: &Logged, leases: &'a [Lease]) -> Option<&'a Lease> {
    let covers =
        |lease: &&Lease| (lease.since.as_second()..=lease.expires.as_second()).contains(&commit.at);
    let all = Vec::from_iter(leases.iter().filter(covers));
    // When one was released is not kept, but whoever takes another has finished with it.
    let is_over = |lease: &&Lease| {
        lease.is_released
            && all.iter().any(|later| later.since > lease.since && later.holder == lease.holder)
    };
    let held = Vec::from_iter(all.iter().copied().filter(|lease| !is_over(lease)));
    let own = Vec::from_iter(
        held.iter().copied().filter(|lease| lease.holder.eq_ignore_ascii_case(&commit.author)),
    );
    if let ([one], _) | (_, [one]) = (&held[..], &own[..]) { Some(one) } else { None }
}

/// `changes` has the oldest first. A file that ends as it began is left out.
fn merged<'a>(changes: impl Iterator<Item = &'a BlobChange>) -> Vec<ChangedFile> {
    let mut files: BTreeMap<&str, ChangedFile> = BTreeMap::new();
    for change in changes {
        let first_path = change.renamed_from.as_ref().unwrap_or(&change.path);
        let mut file = files
            .remove(first_path.as_str())
            .unwrap_or_else(|| ChangedFile::unchanged(first_path, change.before.clone()));
        file.has_others_changes |=
            file.sides.after != change.before && file.sides.after != change.after;
        file.sides.after.clone_from(&change.after);
        let old_path = std::mem::replace(&mut file.sides.path, change.path.clone());
        file.renamed_from = file
            .renamed_from
            .or(Some(old_path))
            .filter(|old| *old != change.path && file.sides.before.is_some());
        files.insert(&change.path, file);
    }
    files
        .into_values()
        .filter(|file| file.sides.before != file.sides.after || file.renamed_from.is_some())
        .collect()
}

fn uncommitted(project: &Project) -> Result<Vec<ChangedFile>> {
    let (repo, layout) = (project.repo()?, project.layout());
    let is_by_product = test_results::by_products(project);
    let mut paths = repo.uncommitted(&["."])?;
    paths.retain(|path| layout.is_code(path) && !is_by_product(path));
    let head = repo.head().commit.filter(|_| !paths.is_empty());
    let mut committed = head.map(|head| repo.files_at(&head)).transpose()?.unwrap_or_default();
    let file = |path: &String| {
        let mut file = ChangedFile::unchanged(path, committed.remove(path));
        (file.sides.after, file.sides.is_uncommitted) = (None, true);
        file
    };
    Ok(paths.iter().map(file).collect())
}

fn described(
    project: &Project,
    commits: Vec<CodeCommit>,
    mut files: Vec<ChangedFile>,
) -> Result<CodeChanges> {
    let mut remarks =
        Vec::from_iter((files.len() > MOST_FILES).then(|| {
            format!("These are the first 3,000 of {} files.", number(files.len() as u64))
        }));
    files.truncate(MOST_FILES);
    // Whoever knows a blob's ID can read it, so those of a withheld file are not given out.
    let is_withheld = |file: &mut ChangedFile| {
        file.renamed_from
            .iter()
            .chain([&file.sides.path])
            .any(|path| project.folder.withholds(path))
    };
    remarks.extend(files.extract_if(.., is_withheld).map(|file| {
        format!(
            "{} changed too. It may hold secrets, so it is not shown in a browser.",
            file.sides.path
        )
    }));
    let mixed = files.iter().filter(|file| file.has_others_changes).count();
    remarks.extend((mixed > 0).then(|| {
        format!(
            "Other commits changed {} in between, and their lines are counted too.",
            count(mixed, "file")
        )
    }));
    let measured = measure(project, &Vec::from_iter(files.iter().map(|file| &file.sides)))?;
    let noted = Repo::discover(project.home())?.note(&seen_note());
    let seen = BTreeSet::from_iter(noted.lines());
    for (file, own) in files.iter_mut().zip(&measured) {
        let Measured { added, removed, is_text, is_generated, is_deleted, .. } = *own;
        (file.added, file.removed, file.is_text, file.is_generated) =
            (added, removed, is_text, is_generated);
        (file.is_added, file.is_deleted) = (file.sides.before.is_none(), is_deleted);
        (file.is_seen, file.version) = (seen.contains(own.version.as_str()), own.version.clone());
    }
    let committed = files.iter().zip(&measured).filter(|(file, _)| !file.sides.is_uncommitted);
    let summary =
        summarise(&Vec::from_iter(committed.map(|(file, own)| (file.sides.path.as_str(), own))));
    Ok(CodeChanges { commits, files, summary, remarks })
}

impl ChangedFile {
    fn unchanged(path: &str, blob: Option<String>) -> Self {
        Self {
            sides: FileSides {
                path: path.to_owned(),
                before: blob.clone(),
                after: blob,
                is_uncommitted: false,
            },
            renamed_from: None,
            is_added: false,
            is_deleted: false,
            added: 0,
            removed: 0,
            is_text: false,
            is_generated: false,
            has_others_changes: false,
            version: String::new(),
            is_seen: false,
        }
    }
}

impl CodeCommit {
    fn owned(one: &Owned) -> Self {
        Self {
            tie: Some(one.tie),
            branch: one.branch.map(str::to_owned),
            is_new: one.is_new,
            ..Self::of(one.commit, &one.changes)
        }
    }

    fn of(commit: &Logged, changes: &[BlobChange]) -> Self {
        Self {
            commit: commit.id.clone(),
            subject: commit.subject().to_owned(),
            author: commit.author.clone(),
            at: Timestamp::from_second(commit.at).unwrap_or_default(),
            paths: changes.iter().map(|change| change.path.clone()).collect(),
            tie: None,
            branch: None,
            is_new: false,
        }
    }
}
