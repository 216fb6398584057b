//! Bringing an item's branch into the one that is checked out. All of it arrives, or nothing changes.

use std::sync::Arc;

use baton_formats::words::count;
use baton_store::change::{Change, note_change};
use baton_store::git::Repo;
use baton_store::git::merge::{Merge, Settled};
use serde::Serialize;
use specta::Type;

use crate::base::error::{Error, Result};
use crate::ledger::code_commits::CONFLICT_NOTE;
use crate::ledger::elsewhere::{self, Elsewhere};
use crate::ledger::test_results::{self, TestState};
use crate::model::item::Item;
use crate::model::location::Location;
use crate::views::sync::conflicts;
use crate::views::{access, undo};
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, STRAGGLERS, Saved, SavedFile};

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct MergePreview {
    pub from: Location,
    /// The branch that is checked out.
    pub into: String,
    /// The subjects of those that Baton did not make, the newest first.
    pub commits: Vec<String>,
    /// Those that it changes, from the top of the repository.
    pub files: Vec<String>,
    /// Those that both branches have changed in ways that do not fit together.
    pub conflicts: Vec<String>,
    /// What to tell the agent about those.
    pub note_on_conflicts: Option<String>,
    /// Why it cannot be merged now.
    pub obstacle: Option<Error>,
    /// What it brings or leaves behind that one might not expect.
    pub cautions: Vec<String>,
    /// Names the branch's work apart from Baton's own commits, so that nothing unseen is merged.
    pub version: String,
}

/// A merge that has been worked out, with each clash settled unless the preview has conflicts.
struct Planned {
    item: Item,
    there: Arc<Project>,
    preview: MergePreview,
    merge: Merge,
    settled: Vec<Settled>,
}

/// `None` if the item's work is in this branch already.
pub fn preview_merge(project: &Project, target: &str) -> Result<Option<MergePreview>> {
    let repo = project.repo()?;
    let may_run = project.environment.is_one_command || access::require_trust(project).is_ok();
    let repo = if may_run { repo } else { repo.without_programs() };
    Ok(plan(project, &repo, target)?.map(|planned| planned.preview))
}

/// For an item that has been closed on its branch. `seen` is the `version` of the person's preview.
pub fn merge(project: &Project, target: &str, seen: Option<&str>, mode: Mode) -> Result<Saved> {
    let (item, there) = source_of(project, target)?.ok_or_else(|| nothing_to_merge(target))?;
    if !item.is_closed() || item.is_unreviewed {
        let verb = if item.is_unreviewed { "accept" } else { "close" };
        return Err(Error::refused(
            "not-closed",
            format!("{} has not been accepted yet.", item.id),
            format!(
                "Accept it first, then merge it. On the command line, `baton item {verb} {} \
                 --merge` checks, closes and merges it.",
                item.id
            ),
        ));
    }
    land(project, item, there, seen, mode)
}

/// Closes an item where it is with `close`, and merges its branch. `saved` finds the close's commit
/// in its outcome, where the merge then takes its place.
pub fn close_and_merge<T, E: From<Error>>(
    project: &Project,
    target: &str,
    seen: Option<&str>,
    mode: Mode,
    close: impl FnOnce(&Project) -> Result<T, E>,
    saved: impl FnOnce(&mut T) -> &mut Saved,
) -> Result<T, E> {
    project.refresh();
    let repo = project.repo().map_err(Error::from)?;
    let planned = plan(project, &repo, target)?.ok_or_else(|| nothing_to_merge(target))?;
    let Planned { preview, item, there, .. } = checked(planned, seen)?;
    let holder = if item.location.is_some() { &*there } else { project };
    let mut outcome = close(holder)?;
    let closed = saved(&mut outcome);
    if mode == Mode::DryRun {
        let (commits, files) =
            (count(preview.commits.len(), "commit"), count(preview.files.len(), "file"));
        closed
            .remarks
            .push(format!("Baton would then merge {} into {}.", preview.from.name, preview.into));
        closed.remarks.extend(
            (!preview.commits.is_empty())
                .then(|| format!("The merge brings in {commits}: {}.", listed(&preview.commits))),
        );
        closed.remarks.push(format!("It changes {files}: {}.", listed(&preview.files)));
        closed.remarks.extend(preview.cautions);
        return Ok(outcome);
    }
    match land(project, item, there.clone(), Some(&preview.version), mode) {
        Ok(merged) => {
            closed.remarks.extend(merged.remarks);
            (closed.commit, closed.operation) = (merged.commit, None);
            Ok(outcome)
        }
        Err(error) => {
            let undone = closed.operation.as_deref().map(|own| undo::undo(holder, Some(own), mode));
            project.refresh();
            let left = if matches!(undone, Some(Ok(_))) {
                ""
            } else {
                " The work has been closed, but not merged."
            };
            Err(Error { message: error.message.clone() + left, ..error }.into())
        }
    }
}

fn land(
    project: &Project,
    item: Item,
    there: Arc<Project>,
    seen: Option<&str>,
    mode: Mode,
) -> Result<Saved> {
    let writer = project.writer(mode)?;
    let mut repo = project.repo()?;
    (repo.may_fetch, repo.subject_prefix) = (true, project.commit_prefix());
    let Planned { item, preview, merge, settled, .. } =
        checked(plan_from(project, &repo, item, there)?, seen)?;
    let subject = format!("[{}] merge: {}", item.id, preview.from.name);
    let files = preview.files.into_iter().map(|path| SavedFile { path, changes: Vec::new() });
    let mut saved =
        Saved { subject, files: files.collect(), remarks: preview.cautions, ..Saved::default() };
    if writer.is_none() {
        return Ok(Saved { dry_run: true, ..saved });
    }
    let commit = repo.commit_merge(&merge, settled, &saved.subject)?;
    repo.fast_forward(&commit)?;
    let change = Change { subject: saved.subject.clone(), ..Change::default() };
    // The merge is made, and at worst an undo passes over it.
    let _ = note_change(&repo, project.author(), &change, None);
    project.note_own_commit(commit.clone());
    project.refresh();
    saved
        .remarks
        .insert(0, format!("{} has been merged into {}.", preview.from.name, preview.into));
    Ok(Saved { commit: Some(commit), ..saved })
}

fn checked(planned: Planned, seen: Option<&str>) -> Result<Planned> {
    if seen.is_some_and(|seen| seen != planned.preview.version) {
        let message = format!(
            "New commits were added to {} while you were looking at it.",
            planned.preview.from.name
        );
        return Err(Error::conflict(
            "changed",
            message,
            "Nothing was merged. Look at the new commits, then try again.",
        ));
    }
    planned.preview.obstacle.clone().map_or(Ok(planned), Err)
}

fn nothing_to_merge(target: &str) -> Error {
    let message = format!("{target} has no work on another branch.");
    Error::refused(
        "nothing-to-merge",
        message,
        "The board shows which branch each card is on. On the command line, use `baton item list`.",
    )
}

fn source_of(project: &Project, target: &str) -> Result<Option<(Item, Arc<Project>)>> {
    let item = elsewhere::all_items(project).find(target)?.clone();
    Ok(elsewhere::with_code(project, target)?.map(|there| (item, there)))
}

fn plan(project: &Project, repo: &Repo, target: &str) -> Result<Option<Planned>> {
    source_of(project, target)?
        .map(|(item, there)| plan_from(project, repo, item, there))
        .transpose()
}

fn plan_from(project: &Project, repo: &Repo, item: Item, there: Arc<Project>) -> Result<Planned> {
    let from = there.location().cloned().ok_or_else(|| nothing_to_merge(&item.id))?;
    let (head, theirs) = (repo.head(), there.repo()?.head().commit.unwrap_or_default());
    let (ours, into) =
        (head.commit.unwrap_or_default(), head.branch.unwrap_or_else(|| "HEAD".to_owned()));
    let merge = repo.plan_merge(&ours, &theirs)?;
    let (settled, conflicts) = match conflicts::settle(project, repo, &merge, &[])? {
        Ok(settled) => (settled, Vec::new()),
        Err(conflicts) => (Vec::new(), conflicts.into_iter().map(|one| one.path).collect()),
    };
    let (files, left) = (repo.changed_by(&merge)?, uncommitted_code(&there)?);
    let in_the_way = repo.in_the_way_of(&merge)?;
    let obstacle = match (repo.obstacle(), &conflicts[..], &in_the_way[..]) {
        (Some(obstacle), ..) => Some(obstacle.into()),
        (None, [], []) => unfinished(&there, &files, &left),
        (None, [], paths) => Some(Error::conflict(
            "uncommitted-work",
            format!(
                "The merge would overwrite uncommitted work in this folder: {}.",
                listed(paths)
            ),
            "Nothing was changed. Merge once that work has been committed or moved elsewhere.",
        )),
        (None, paths, _) => Some(Error::conflict(
            "merge-conflict",
            format!("{} and {into} have changed the same lines in {}.", from.name, listed(paths)),
            format!(
                "Nothing was changed. Send the work back, so that its agent can merge {into} into \
                 the branch."
            ),
        )),
    };
    let preview = MergePreview {
        commits: repo.foreign_beyond(Some(&theirs), Some(&ours)),
        cautions: [
            cautions(project, repo, &item, &there, [&ours, &theirs])?,
            strays(repo, &files, &left),
        ]
        .concat(),
        note_on_conflicts: (!conflicts.is_empty()).then(|| {
            format!(
                "{CONFLICT_NOTE} {into} in {}. Merge {into} into your branch, and resolve the \
                 conflicts.",
                conflicts.join(", ")
            )
        }),
        files,
        version: repo.last_foreign(&theirs).unwrap_or_default(),
        conflicts,
        obstacle,
        from,
        into,
    };
    Ok(Planned { item, there, preview, merge, settled })
}

fn cautions(
    project: &Project,
    repo: &Repo,
    item: &Item,
    there: &Project,
    [ours, theirs]: [&str; 2],
) -> Result<Vec<String>> {
    let (items, layout) = (elsewhere::all_items(project), project.layout());
    let others = items
        .all
        .iter()
        .filter(|other| other.key != item.key && other.location.as_ref() == there.location());
    let stacked = Elsewhere::of(project);
    let below = items.all.iter().filter(|other| {
        let place =
            stacked.of_item(&other.key).filter(|place| Some(&place.location) != there.location());
        place.is_some_and(|place| {
            repo.merge_base(&place.fork.tip, theirs)
                .is_some_and(|shared| !repo.leads_to(&shared, ours))
        })
    });
    let others = Vec::from_iter(
        others.chain(below).filter(|other| !other.is_closed()).map(|other| other.id.clone()),
    );
    let base = repo.merge_base(ours, theirs).unwrap_or_default();
    let unseen = repo
        .activity(&base, ours, STRAGGLERS)?
        .files
        .into_keys()
        .filter(|path| layout.is_code(path))
        .count();
    let has_tests = test_results::commands(there).is_ok_and(|commands| !commands.is_empty());
    let cautions = [
        (!others.is_empty()).then(|| {
            format!(
                "The branch also contains work on {}, which will be merged too.",
                listed(&others)
            )
        }),
        (unseen > 0 && has_tests).then(|| {
            format!(
                "{} of code changed here after the branch was created. No test has been run on \
                 both sets of changes together.",
                count(unseen, "file")
            )
        }),
    ];
    Ok(cautions.into_iter().flatten().collect())
}

fn uncommitted_code(there: &Project) -> Result<Vec<String>> {
    let (layout, is_by_product) = (there.layout(), test_results::by_products(there));
    let paths = there.repo()?.uncommitted(&["."])?.into_iter();
    Ok(paths.filter(|path| layout.is_code(path) && !is_by_product(path)).collect())
}

/// What was reviewed or tested has to be what is merged.
fn unfinished(there: &Project, files: &[String], left: &[String]) -> Option<Error> {
    let (layout, repo) = (there.layout(), there.repo().ok().filter(|_| !left.is_empty())?);
    let is_code =
        |path: &String| path.strip_prefix(repo.prefix()).is_none_or(|own| layout.is_code(own));
    let has_passed =
        test_results::list(there).ok()?.iter().any(|test| test.state == TestState::Passed);
    let cause = match (files.iter().any(is_code), has_passed) {
        (false, _) => "None of its code is committed",
        (true, true) => "Its tests passed with code that is not committed",
        (true, false) => return None,
    };
    Some(Error::conflict(
        "uncommitted-work",
        format!("{cause}, and a merge would leave these files behind: {}.", listed(left)),
        "Nothing was changed. Send the work back, so that its agent can commit or remove those \
         files.",
    ))
}

/// Cautions about files that the review does not show, and about those that the merge does not bring.
fn strays(repo: &Repo, files: &[String], left: &[String]) -> Vec<String> {
    let outside =
        Vec::from_iter(files.iter().filter(|path| !path.starts_with(repo.prefix())).cloned());
    let cautions = [
        (&outside[..], "The branch also changes files outside this project"),
        (left, "Uncommitted work in the branch's working folder stays there, and is not merged"),
    ];
    let cautions = cautions.into_iter().filter(|(paths, _)| !paths.is_empty());
    cautions.map(|(paths, caution)| format!("{caution}: {}.", listed(paths))).collect()
}

fn listed(names: &[String]) -> String {
    const MOST: usize = 5;
    match names.len().saturating_sub(MOST) {
        0 => names.join(", "),
        rest => format!("{} and {rest} more", names[..MOST].join(", ")),
    }
}
