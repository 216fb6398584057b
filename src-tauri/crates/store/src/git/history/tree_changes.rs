//! Comparing trees by their bytes. Git decodes every entry of both, which in a folder of thousands of files
//! makes reading the history take the number of commits times the number of files.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::rc::Rc;

use git2::{Odb, OdbObject, Oid};

use super::FileChange;

const ID_BYTES: usize = 20;
const DEEPEST: usize = 200;

/// For comparing one commit after another.
pub(super) struct Trees<'a> {
    objects: &'a Odb<'a>,
    /// A commit's new trees are mostly the next one's old ones.
    previous: HashMap<Oid, Rc<OdbObject<'a>>>,
    current: HashMap<Oid, Rc<OdbObject<'a>>>,
}

/// A mode, a space, a name, a NUL and an ID.
#[derive(Clone, Copy)]
struct Entry<'a>(&'a [u8]);

impl<'a> Trees<'a> {
    pub fn of(objects: &'a Odb<'a>) -> Self {
        // Hashing each tree again would take longer than all the rest, and git does not do it either.
        git2::opts::strict_hash_verification(false);
        Self { objects, previous: HashMap::new(), current: HashMap::new() }
    }

    /// In git's order. `None` if a tree is missing or damaged.
    pub fn changes(&mut self, before: Option<Oid>, after: Oid) -> Option<Vec<FileChange>> {
        self.previous = std::mem::take(&mut self.current);
        let mut changes = Vec::new();
        self.compare("", [before, Some(after)], &mut changes)?;
        Some(changes)
    }

    fn compare(
        &mut self,
        folder: &str,
        ids: [Option<Oid>; 2],
        changes: &mut Vec<FileChange>,
    ) -> Option<()> {
        (folder.matches('/').count() < DEEPEST).then_some(())?;
        let [old, new] = ids.map(|id| id.map_or(Some(None), |id| self.read(id).map(Some)));
        let trees = [old?, new?];
        let [mut old, mut new] =
            trees.each_ref().map(|tree| tree.as_ref().map_or(&[][..], |tree| tree.data()));
        while old != new {
            while let Some(same) = Entry::first_of(old).filter(|entry| new.starts_with(entry.0)) {
                (old, new) = (&old[same.0.len()..], &new[same.0.len()..]);
            }
            let pair = match (Entry::first_of(old), Entry::first_of(new)) {
                (Some(one), Some(other)) => match one.order().cmp(other.order()) {
                    Ordering::Less => [Some(one), None],
                    Ordering::Equal => [Some(one), Some(other)],
                    Ordering::Greater => [None, Some(other)],
                },
                (one, other) => [one, other],
            };
            let entry = pair[0].or(pair[1])?;
            let [gone, come] = pair.map(|entry| entry.map_or(0, |entry| entry.0.len()));
            (old, new) = (&old[gone..], &new[come..]);
            let path = format!("{folder}{}", String::from_utf8_lossy(entry.name()));
            let ids = pair.map(|entry| entry?.id());
            if entry.is_folder() {
                self.compare(&(path + "/"), ids, changes)?;
            } else {
                let [before, after] = ids.map(|id| id.map(|id| id.to_string()));
                changes.push(FileChange { path, before, after });
            }
        }
        Some(())
    }

    fn read(&mut self, id: Oid) -> Option<Rc<OdbObject<'a>>> {
        let tree = self.previous.remove(&id).or_else(|| self.objects.read(id).ok().map(Rc::new))?;
        self.current.insert(id, Rc::clone(&tree));
        Some(tree)
    }
}

impl<'a> Entry<'a> {
    fn first_of(tree: &'a [u8]) -> Option<Self> {
        tree.get(..memchr::memchr(0, tree)? + 1 + ID_BYTES).map(Self)
    }

    fn name(self) -> &'a [u8] {
        let mode_and_name = &self.0[..self.0.len() - 1 - ID_BYTES];
        mode_and_name.splitn(2, |byte| *byte == b' ').last().unwrap_or_default()
    }

    fn is_folder(self) -> bool {
        self.0.starts_with(b"40000 ") || self.0.starts_with(b"040000 ")
    }

    fn id(self) -> Option<Oid> {
        Oid::from_bytes(&self.0[self.0.len() - ID_BYTES..]).ok()
    }

    /// Git sorts a folder as if its name ended in a slash.
    fn order(self) -> impl Iterator<Item = &'a u8> {
        self.name().iter().chain(self.is_folder().then_some(&b'/'))
    }
}
