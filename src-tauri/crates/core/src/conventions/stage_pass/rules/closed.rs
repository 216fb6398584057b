//! A closed pass stays as it was reviewed.

use std::cell::LazyCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use baton_formats::version::of_stage_plan;
use baton_store::git::Repo;
use baton_store::git::history::{History, Revision};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::{Finding, Rule};
use crate::base::error::Result;
use crate::base::paths;
use crate::base::paths::file_name;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::layout::{ARTIFACTS, STAGE_PLANS};
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{layout, renumberings};
use crate::model::role::Role;
use crate::workspace::file::File;
use crate::workspace::history::Changes;
use crate::workspace::project::Project;

/// What a look has found. Any other pass was closed, committed and unchanged.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Sorted {
    /// Whatever happens to their files does not matter, until a commit closes them.
    pub never_closed: BTreeSet<Id>,
    /// Git's index and its ignore rules have a say in these, so they are looked at each time.
    pub doubtful: BTreeSet<Id>,
    /// No stage-plan with a higher number was ever committed.
    pub highest: Option<Id>,
}

impl Sorted {
    /// Whether a change of that pass's files can be an edit after its close.
    pub fn may_be_closed(&self, id: Id) -> bool {
        Some(id) <= self.highest && !self.never_closed.contains(&id)
    }
}

/// At all passes, unless `ids` are given.
pub(super) fn look_at(
    project: &Project,
    work: &Work,
    repo: &Repo,
    history: &History,
    ids: Option<&BTreeSet<Id>>,
    last: &mut Sorted,
) -> Result<Vec<Finding>> {
    let numbers = ids.map(|ids| Vec::from_iter(ids.iter().map(|id| id.number.to_string())));
    // Looking for a number is far quicker than reading each path's ID.
    let is_wanted = |path: &&str| {
        numbers.as_ref().is_none_or(|numbers| numbers.iter().any(|number| path.contains(number)))
            && ids.is_none_or(|ids| layout::owner_of(path).is_some_and(|id| ids.contains(&id)))
    };
    let mut lives = lives(history, history.paths_in(STAGE_PLANS).filter(is_wanted));
    last.highest = last.highest.max(lives.keys().last().copied());
    lives.retain(|id, _| work.passes_numbered(*id).len() < 2);
    let committed = Vec::from_iter(history.paths_in(ARTIFACTS).filter(is_wanted));
    let scopes = match ids {
        None => vec![STAGE_PLANS, ARTIFACTS],
        Some(_) => {
            let passes = lives.keys().flat_map(|id| work.passes_numbered(*id));
            let own = passes
                .map(|pass| &pass.file)
                .chain(lives.keys().filter_map(|id| work.artifacts.get(&Some(*id))).flatten());
            let present = own.map(|file| file.path.as_str());
            let former = lives.values().flatten().map(|revision| revision.file.path.as_str());
            let all = present.chain(former).chain(committed.iter().copied());
            all.map(|path| layout::pass_of(path).map_or(path, |(_, folder)| folder)).collect()
        }
    };
    // Most commits are to open passes, and git takes long to answer in a large project.
    let uncommitted = LazyCell::new(|| -> Result<_> {
        Ok(really_changed(project, history, repo.uncommitted(&scopes)?))
    });
    // A closed pass with only one version is as it was closed, which settles it unread.
    let is_plain = |id: Id, life: &[Revision]| {
        let is_as_committed = |pass: &Pass| {
            pass.is_closed() && uncommitted.as_ref().is_ok_and(|all| !all.contains(&pass.file.path))
        };
        life.len() == 1 && work.passes_numbered(id).iter().any(is_as_committed)
    };
    let contents = project.contents(
        lives.iter().filter(|(id, life)| !is_plain(**id, life)).flat_map(|(_, life)| life),
    );
    let is_closed = |(blob, bytes): (&String, &Vec<u8>)| {
        let status = Document::read(bytes).status();
        status
            .is_some_and(|status| matches!(status.phase(), Phase::Done | Phase::Superseded))
            .then(|| blob.clone())
    };
    let closed: HashSet<_> = contents.par_iter().filter_map(is_closed).collect();
    if closed.is_empty() && !lives.iter().any(|(id, life)| is_plain(*id, life)) {
        last.never_closed.extend(lives.keys());
        return Ok(Vec::new());
    }
    let uncommitted = uncommitted.as_ref().map_err(Clone::clone)?;
    let renumbered = renumberings::find(repo, history);
    let mut artifacts: HashMap<Id, BTreeSet<&str>> = HashMap::new();
    for path in committed.into_iter().chain(uncommitted.iter().map(String::as_str)) {
        if let Some((id, _)) = layout::pass_of(path) {
            artifacts.entry(id).or_default().insert(path);
        }
    }

    let mut findings = Vec::new();
    for (id, life) in &lives {
        let content = |revision: &Revision| contents.get(revision.file.after.as_ref()?);
        let is_plain = is_plain(*id, life);
        let closing = if is_plain { life.last() } else { closing_of(life, &closed, &contents) };
        let Some(closing) = closing else {
            last.never_closed.insert(*id);
            continue;
        };
        let as_reviewed = life
            .iter()
            .rfind(|one| one.position > closing.position && is_among(&renumbered, one))
            .unwrap_or(closing);
        let own = match work.passes_numbered(*id).first() {
            _ if is_plain => None,
            Some(pass) if pass.file.fault().is_some() => None,
            Some(pass) => {
                let lines = |document: Document| document.text.content.replace("\r\n", "\n");
                let then = content(as_reviewed).map(|bytes| lines(Document::read(bytes)));
                (then != Some(lines(project.document(&pass.file.path))))
                    .then_some((pass.file.path.as_str(), "changed"))
            }
            None => Some((closing.file.path.as_str(), "was deleted")),
        };
        let others = artifacts.get(id).into_iter().flatten().filter_map(|path| {
            Some((*path, fate(work, history, uncommitted, &renumbered, path, closing)?))
        });
        let changes = own.into_iter().chain(others).filter(|(path, _)| {
            uncommitted.contains(*path) || !is_from_a_merge(project, history, path, closing)
        });
        let mut changes = changes.peekable();
        let paths = artifacts.get(id);
        let is_ignored =
            |file: &File| paths.is_none_or(|paths| !paths.contains(file.path.as_str()));
        let has_ignored = work.artifacts.get(&Some(*id)).into_iter().flatten().any(is_ignored);
        if changes.peek().is_some() || has_ignored {
            last.doubtful.insert(*id);
        }
        findings.extend(changes.map(|(path, what)| {
            let message = format!("{} {what} after {id} was closed", file_name(path));
            Rule::SpEditedAfterClose.at(
                path,
                1,
                message,
                "Later stage-plans build on what was reviewed. Put corrections into a new \
                 stage-plan.",
            )
        }));
    }
    Ok(findings)
}

/// Without the files that are as they were committed, and differ only in git's index.
fn really_changed(
    project: &Project,
    history: &History,
    mut paths: BTreeSet<String>,
) -> BTreeSet<String> {
    let latest = Vec::from_iter(paths.iter().filter_map(|path| history.of(path).pop()));
    let contents = project.contents(&latest);
    for Revision { file, .. } in latest {
        let committed = file.after.as_ref().and_then(|blob| contents.get(blob));
        if committed.is_some_and(|bytes| project.read(&file.path).is_ok_and(|now| now == *bytes)) {
            paths.remove(&file.path);
        }
    }
    paths
}

/// Each stage-plan's versions, under any file name.
fn lives<'a>(
    history: &'a History,
    paths: impl Iterator<Item = &'a str>,
) -> BTreeMap<Id, Vec<Revision<'a>>> {
    let mut lives: BTreeMap<Id, Vec<Revision>> = BTreeMap::new();
    for path in paths.filter(|path| layout::role(path) == Role::StagePlan) {
        let life = layout::id_of(Kind::StagePlan, path).map(|id| lives.entry(id).or_default());
        life.into_iter().for_each(|life| {
            life.extend(
                history.of(path).into_iter().filter(|revision| revision.file.after.is_some()),
            )
        });
    }
    lives.values_mut().for_each(|life| life.sort_by_key(|revision| revision.position));
    lives.retain(|_, life| !life.is_empty());
    lives
}

/// The first close that was not undone. An undo puts back what was there before the close, or takes
/// away nothing but what the close wrote.
fn closing_of<'a>(
    life: &'a [Revision<'a>],
    closed: &HashSet<String>,
    contents: &HashMap<String, Vec<u8>>,
) -> Option<&'a Revision<'a>> {
    let essence = |revision: &Revision| {
        contents.get(revision.file.after.as_ref()?).map(|bytes| of_stage_plan(bytes))
    };
    let is_dated = |revision: &Revision| {
        revision
            .file
            .after
            .as_ref()
            .and_then(|blob| contents.get(blob))
            .is_some_and(|bytes| Document::read(bytes).value("closedat").is_some())
    };
    life.iter().fold(None, |closing: Option<&Revision>, revision| {
        let is_closed = revision.file.after.as_ref().is_some_and(|blob| closed.contains(blob));
        match closing {
            None => is_closed.then_some(revision),
            Some(close)
                if !is_closed
                    && (revision.file.after == close.file.before
                        || (essence(revision) == essence(close) && !is_dated(revision))) =>
            {
                None
            }
            kept => kept,
        }
    })
}

/// Whether the file is as a merge settled it with work that was done without knowing of the close.
/// An artifact that only the other side changed is still news to whoever closed the pass.
fn is_from_a_merge(project: &Project, history: &History, path: &str, closing: &Revision) -> bool {
    let (Ok(repo), Some(last)) = (project.repo(), history.of(path).pop()) else { return false };
    let (close, commit) = (&closing.commit.id, &last.commit.id);
    let is_beside = || !repo.leads_to(close, commit) && !repo.leads_to(commit, close);
    last.file.after.is_some()
        && (repo.settles_a_clash(commit, close, path) || (path == closing.file.path && is_beside()))
}

fn is_among(changes: &Changes, revision: &Revision) -> bool {
    !changes.is_empty()
        && changes.contains(&(revision.commit.id.clone(), revision.file.path.clone()))
}

/// What has become of an artifact since the closing commit, if anything.
fn fate(
    work: &Work,
    history: &History,
    uncommitted: &BTreeSet<String>,
    renumbered: &Changes,
    path: &str,
    closing: &Revision,
) -> Option<&'static str> {
    let revisions = history.of(path);
    let is_baseline = |revision: &&Revision| {
        revision.position <= closing.position || is_among(renumbered, revision)
    };
    let then =
        revisions.iter().rfind(is_baseline).and_then(|revision| revision.file.after.as_ref());
    let is_as_then = revisions.last().and_then(|last| last.file.after.as_ref()) == then
        && !uncommitted.contains(path);
    match (then, work.file(path)) {
        _ if is_as_then || paths::file_name(path).starts_with('.') => None,
        (Some(_), Some(_)) => Some("changed"),
        (Some(_), None) => Some("was deleted"),
        // Adding a missing apply-log is what another rule asks for.
        (None, Some(file)) if !file.is_apply_log() => Some("was added"),
        (None, _) => None,
    }
}
