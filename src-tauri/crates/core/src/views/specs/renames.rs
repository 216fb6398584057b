//! Following a spec to its new path, so that a move does not read as a deletion and an addition.

use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

use baton_store::git::history::{History, Revision};

use super::content::Content;
use super::tracked::Tracked;
use crate::workspace::project::Project;

/// Makes each deleted spec that lives on at another path one of that spec's former paths.
pub(super) fn join(project: &Project, history: &History, mut specs: Vec<Tracked>) -> Vec<Tracked> {
    if specs.iter().all(|own| !own.is_deleted) {
        return specs;
    }
    let lives =
        Lives { specs: &specs, all: specs.iter().map(|own| history.of(&own.spec.path)).collect() };
    let mut successors = lives.by_item(project);
    successors.extend(lives.by_git(project, &lives.unexplained(&successors)));
    successors.extend(lives.by_content(project, &lives.unexplained(&successors)));
    let mut moved: Vec<_> = successors.keys().copied().collect();
    moved.sort_by_key(|old| Reverse(lives.last_edit(*old)));
    for old in moved {
        let chain = std::iter::successors(Some(old), |at| successors.get(at).copied());
        let path = specs[old].spec.path.clone();
        specs[chain.last().unwrap_or(old)].former_paths.push(path);
    }
    let kept = specs.into_iter().enumerate().filter(|(at, _)| !successors.contains_key(at));
    kept.map(|(_, own)| own).collect()
}

/// From the index of a deleted spec to that of the one that took its place.
type Successors = HashMap<usize, usize>;

struct Lives<'a> {
    specs: &'a [Tracked],
    /// The revisions at the path of each of them.
    all: Vec<Vec<Revision<'a>>>,
}

impl Lives<'_> {
    /// The same item's document of the same kind, however much it has changed.
    fn by_item(&self, project: &Project) -> Successors {
        let (layout, mut alike) = (project.layout(), HashMap::<_, Vec<usize>>::new());
        for (at, Tracked { spec, .. }) in self.specs.iter().enumerate() {
            if let Some(key) = layout.key_in(&spec.path) {
                alike.entry((key, spec.kind)).or_default().push(at);
            }
        }
        let successor = |old: usize, group: &[usize]| {
            let later = group.iter().filter_map(|new| Some((self.start_after(old, *new)?, *new)));
            Some((old, later.min()?.1))
        };
        let deleted = alike.values().flat_map(|group| group.iter().map(move |old| (*old, group)));
        deleted
            .filter(|(old, _)| self.specs[*old].is_deleted)
            .filter_map(|(old, group)| successor(old, group))
            .collect()
    }

    /// What git takes for a rename in the commit that deleted it.
    fn by_git(&self, project: &Project, deleted: &[usize]) -> Successors {
        let ends = deleted.iter().filter_map(|old| self.all[*old].last());
        let commits: BTreeSet<_> =
            ends.filter(|end| end.file.after.is_none()).map(|end| end.commit.id.as_str()).collect();
        let renames = project.repo().map(|repo| repo.renames_in(commits)).unwrap_or_default();
        let places: HashMap<_, _> =
            self.specs.iter().enumerate().map(|(at, own)| (&own.spec.path, at)).collect();
        let pairs =
            renames.iter().filter_map(|(old, new)| Some((*places.get(old)?, *places.get(new)?)));
        pairs
            .filter(|(old, new)| deleted.contains(old) && self.start_after(*old, *new).is_some())
            .collect()
    }

    /// A move that is not committed yet shows only in the text.
    fn by_content(&self, project: &Project, deleted: &[usize]) -> Successors {
        let blob = |old: &usize| Some((*old, self.all[*old].last()?.file.after.as_deref()?));
        let blobs: Vec<_> = deleted.iter().filter_map(blob).collect();
        if blobs.is_empty() {
            return Successors::new();
        }
        let before = Content::of_blobs(project, blobs.iter().map(|(_, blob)| *blob));
        let mut untracked: Vec<_> = (0..self.specs.len())
            .filter(|new| self.is_untracked(*new))
            .map(|new| (new, Content::on_disk(project, &self.specs[new])))
            .collect();
        let successor = |(old, blob): (usize, &str)| {
            let same = untracked.iter().position(|(_, now)| before[blob].is_same_as(now))?;
            Some((old, untracked.swap_remove(same).0))
        };
        blobs.into_iter().filter_map(successor).collect()
    }

    fn unexplained(&self, successors: &Successors) -> Vec<usize> {
        let is_unexplained =
            |at: &usize| self.specs[*at].is_deleted && !successors.contains_key(at);
        (0..self.specs.len()).filter(is_unexplained).collect()
    }

    /// When `new` came to be, if that was after the last edit of `old`. So no chain has a cycle.
    fn start_after(&self, old: usize, new: usize) -> Option<usize> {
        let starts = self.all[new].iter().filter(|revision| revision.file.before.is_none());
        let uncommitted = self.is_untracked(new).then_some(usize::MAX);
        let last_edit = self.last_edit(old)?;
        starts.map(|start| start.position).chain(uncommitted).find(|start| *start > last_edit)
    }

    fn last_edit(&self, at: usize) -> Option<usize> {
        self.all[at].iter().rfind(|one| one.file.after.is_some()).map(|one| one.position)
    }

    fn is_untracked(&self, at: usize) -> bool {
        !self.specs[at].is_deleted
            && self.all[at].last().is_none_or(|last| last.file.after.is_none())
    }
}
