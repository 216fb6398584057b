//! Numbers that this clone has given out, and that somebody else has too.

use std::collections::{BTreeMap, BTreeSet};

use baton_formats::id::{Id, Kind};
use baton_store::git::Repo;

use crate::base::error::Result;
use crate::conventions::stage_pass::{layout, numbers};
use crate::model::role::Role;

type Files = BTreeMap<String, String>;

/// What is published keeps its number, so it is always ours that has to yield.
#[derive(Default)]
pub(crate) struct Taken {
    /// In the order in which they get new numbers.
    pub ids: Vec<Id>,
    /// The files, with their blobs, that the two sides last had in common, and ours now.
    pub base: Files,
    pub ours: Files,
}

/// With `may_claim`, a provisional number that is still free becomes this clone's for good.
pub(crate) fn find(
    repo: &Repo,
    base: Option<&str>,
    theirs: Option<&str>,
    may_claim: bool,
) -> Result<Taken> {
    let Some(head) = repo.head().commit.filter(|head| Some(head.as_str()) != base) else {
        return Ok(Taken::default());
    };
    if base == theirs && numbers::provisional(repo).is_empty() {
        return Ok(Taken::default());
    }
    let files =
        |commit: Option<&str>| commit.map_or(Ok(Files::new()), |commit| repo.files_at(commit));
    let (old, ours, others) = (files(base)?, files(Some(&head))?, files(theirs)?);
    let (known, their_ids) = (numbered(&old), numbered(&others));
    let new: BTreeMap<_, _> =
        numbered(&ours).into_iter().filter(|(id, _)| !known.contains_key(id)).collect();
    // Such as after a squashed merge: the very same file has reached the remote by another way.
    let is_same = |own: &str, other: &str| {
        let versions = |tip, path| repo.versions_between(base.unwrap_or_default(), tip, path);
        own == other
            && !versions(&head, own).is_disjoint(&versions(theirs.unwrap_or_default(), other))
    };
    let collides =
        |(id, own): (&Id, &&str)| their_ids.get(id).is_some_and(|other| !is_same(own, other));
    let mut ids: BTreeSet<_> = new.iter().filter(|one| collides(*one)).map(|(id, _)| *id).collect();
    if may_claim {
        ids.extend(numbers::confirm(repo, |id| new.contains_key(&id) && !ids.contains(&id))?);
    }
    // Plan versions have to stay in their order.
    let first_plan = ids.iter().find(|id| id.kind == Kind::Plan).copied();
    ids.extend(
        new.keys()
            .filter(|id| id.kind == Kind::Plan && first_plan.is_some_and(|first| **id > first)),
    );
    Ok(Taken { ids: ids.into_iter().collect(), base: old.clone(), ours: ours.clone() })
}

impl Taken {
    /// Whether renumbering takes our file away from this path of the repository.
    pub fn moves(&self, repo: &Repo, path: &str) -> bool {
        let path = repo.in_project(path).filter(|path| !self.base.contains_key(path));
        path.and_then(|path| owner(&path)).is_some_and(|id| self.ids.contains(&id))
    }
}

/// The plan or stage-plan whose number is in the path.
pub(super) fn owner(path: &str) -> Option<Id> {
    layout::pass_of(path).map(|(id, _)| id).or_else(|| id_of(path))
}

fn numbered(files: &Files) -> BTreeMap<Id, &str> {
    files.keys().filter_map(|path| Some((id_of(path)?, path.as_str()))).collect()
}

fn id_of(path: &str) -> Option<Id> {
    match layout::role(path) {
        Role::Plan => layout::id_of(Kind::Plan, path),
        Role::StagePlan => layout::id_of(Kind::StagePlan, path),
        _ => None,
    }
}
