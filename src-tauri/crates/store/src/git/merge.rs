//! Merging without the working tree, which is touched only by the fast-forward at the end.

use std::collections::{BTreeMap, BTreeSet};

use super::Repo;
use super::commit::NESTING_MARKER;
use super::draft::{DraftTree, Entry};
use crate::{Error, Result};

/// Paths here are from the top of the repository, since a conflict can be outside the project.
pub struct Merge {
    ours: String,
    theirs: String,
    tree: String,
    pub clashes: Vec<Clash>,
}

#[derive(Debug, Clone, Default)]
pub struct Clash {
    pub path: String,
    /// Where git has put the file for now: elsewhere, if the other side has a folder at `path`.
    pub parked_at: String,
    pub base: Option<Version>,
    pub ours: Option<Version>,
    pub theirs: Option<Version>,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Version {
    mode: String,
    pub blob: String,
}

pub enum Settled {
    /// `None` deletes the file.
    As(Option<Version>),
    Bytes(Vec<u8>),
}

impl Repo {
    /// What merging would give. It changes nothing but git's store of objects.
    pub fn plan_merge(&self, ours: &str, theirs: &str) -> Result<Merge> {
        let merge = self.merge_trees(
            &self.with_known_past(ours, theirs)?,
            &self.with_known_past(theirs, ours)?,
        )?;
        Ok(Merge { ours: ours.to_owned(), theirs: theirs.to_owned(), ..merge })
    }

    /// Like `merge_base`, but it knows what one side has of the other through a squash or a rebase.
    pub fn last_in_common(&self, ours: &str, theirs: &str) -> Result<Option<String>> {
        Ok(self
            .merge_base(&self.with_known_past(ours, theirs)?, &self.with_known_past(theirs, ours)?))
    }

    fn merge_trees(&self, ours: &str, theirs: &str) -> Result<Merge> {
        // With directory renames, git would move a colleague's new message into the read folder.
        let args = [
            "-c",
            "merge.directoryRenames=false",
            "merge-tree",
            "--write-tree",
            "-z",
            "--no-messages",
            ours,
            theirs,
        ];
        let output = self.at_top(&args).attempt()?;
        let listing = String::from_utf8_lossy(&output.stdout).into_owned();
        let mut entries = listing.split_terminator('\0');
        let Some(tree) = entries.next().map(str::to_owned) else {
            return Err(Error::Git {
                command: "merge-tree".to_owned(),
                output: output.everything(),
            });
        };
        let mut clashes = BTreeMap::<_, Clash>::new();
        for (about, path) in entries.filter_map(|entry| entry.split_once('\t')) {
            let [mode, blob, stage] = about.split(' ').collect::<Vec<_>>()[..] else { continue };
            let own_path = [ours, theirs]
                .iter()
                .find_map(|side| path.strip_suffix(side)?.strip_suffix('~'))
                .unwrap_or(path);
            let clash = clashes.entry(path).or_insert(Clash {
                path: own_path.to_owned(),
                parked_at: path.to_owned(),
                ..Clash::default()
            });
            let side = match stage {
                "1" => &mut clash.base,
                "2" => &mut clash.ours,
                _ => &mut clash.theirs,
            };
            *side = Some(Version { mode: mode.to_owned(), blob: blob.to_owned() });
        }
        let (ours, theirs) = (ours.to_owned(), theirs.to_owned());
        Ok(Merge { ours, theirs, tree, clashes: clashes.into_values().collect() })
    }

    /// The merge's commit, with one settlement for each clash in their order. No ref moves yet.
    pub fn commit_merge(
        &self,
        merge: &Merge,
        settled: Vec<Settled>,
        subject: &str,
    ) -> Result<String> {
        let mut entries = Vec::new();
        for (clash, settled) in merge.clashes.iter().zip(settled) {
            let (mode, blob) = ("0".to_owned(), "0".repeat(merge.tree.len()));
            entries.push(Entry { mode, blob, path: clash.parked_at.clone() });
            let (mode, blob) = match settled {
                Settled::As(Some(Version { mode, blob })) => (mode, blob),
                Settled::As(None) => continue,
                Settled::Bytes(bytes) => {
                    let is_script = clash.ours.as_ref().is_some_and(|ours| ours.mode == "100755");
                    (if is_script { "100755" } else { "100644" }.to_owned(), self.blob_of(bytes)?)
                }
            };
            entries.push(Entry { mode, blob, path: clash.path.clone() });
        }
        let tree = DraftTree::of(self, &merge.tree)?.with(&entries)?;
        self.commit_of(&tree, &[&merge.ours, &merge.theirs], &self.own_message(subject), None)
    }

    /// The files of the repository that the merge would change on our side.
    pub fn changed_by(&self, merge: &Merge) -> Result<Vec<String>> {
        let args =
            ["diff-tree", "-r", "-z", "--name-only", "--no-renames", &merge.ours, &merge.tree];
        self.at_top(&args).list()
    }

    /// Like `in_the_way`, for a merge that is not committed yet.
    pub fn in_the_way_of(&self, merge: &Merge) -> Result<Vec<String>> {
        self.in_the_way(&merge.tree)
    }

    /// The files with uncommitted work that moving to `commit` would write.
    pub fn in_the_way(&self, commit: &str) -> Result<Vec<String>> {
        let changing = match self.head().commit {
            Some(head) => self.at_top(&[
                "diff-tree",
                "-r",
                "-z",
                "--name-only",
                "--no-renames",
                &head,
                commit,
            ]),
            None => self.at_top(&["ls-tree", "-r", "-z", "--name-only", commit]),
        };
        let changing = BTreeSet::from_iter(changing.list()?);
        let status = [
            "status",
            "--porcelain",
            "-z",
            "--untracked-files=all",
            "--ignored=matching",
            "--no-renames",
        ];
        let dirty = self.at_top(&status).list()?;
        let dirty = dirty.iter().filter_map(|entry| entry.get(3..));
        // A file can also be in the way of a folder, and a folder in that of a file.
        let collides = |path: &&str| {
            let mut above = path.match_indices('/').map(|(at, _)| &path[..at]);
            let mut below = changing.range(format!("{path}/")..format!("{path}0"));
            changing.contains(*path)
                || above.any(|folder| changing.contains(folder))
                || below.next().is_some()
        };
        Ok(dirty.filter(collides).map(str::to_owned).collect())
    }

    pub fn fast_forward(&self, commit: &str) -> Result<()> {
        let args = [
            "merge",
            "--quiet",
            "--ff-only",
            "--no-autostash",
            "--no-overwrite-ignore",
            "--no-squash",
            commit,
        ];
        self.git(&args).env(NESTING_MARKER, "1").run().map(drop)
    }
}
