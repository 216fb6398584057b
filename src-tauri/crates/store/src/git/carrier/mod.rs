//! The shared branch that carries a project's state while its own branch takes no pushes.
//!
//! Each push to it ends in a seal: a commit that adds its parent's ID to [`LIST`]. That file reaches
//! the main branch with the rest, so it tells what has arrived there, even after a squash or a rebase.

mod list;
mod parcel;
pub(super) mod repeats;

use std::collections::BTreeSet;

pub use list::{LIST, united};
pub use parcel::Parcel;

use super::Repo;
use super::commit::OPERATION_TRAILER;
use super::remote::Remote;
use crate::{Error, Result};

pub(super) const BRANCHES: &str = "baton-state/";
const SEAL_TRAILER: &str = "Baton-Carries";

/// Where the team's work stood on the remote at the last fetch.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tips {
    pub main: Option<String>,
    pub carrier: Option<String>,
    /// The carrier, unless all that it has is on the main branch.
    pub pending: Option<String>,
}

impl Tips {
    /// Those that a clone has to take in.
    pub fn current(&self) -> Vec<&str> {
        self.main.iter().chain(&self.pending).map(String::as_str).collect()
    }

    /// Also a carrier that has been merged, since its commits need no sending either.
    fn published(&self) -> Vec<&str> {
        self.main.iter().chain(&self.carrier).map(String::as_str).collect()
    }
}

/// Tells by a path of the repository whether it is state, and so may be carried.
pub type IsState<'a> = &'a dyn Fn(&str) -> bool;

impl Repo {
    /// Each project in a repository has its own.
    pub fn carrier_of(&self, remote: &Remote) -> Remote {
        let project = match self.prefix.is_empty() {
            true => String::new(),
            false => format!("-{:.8}", crate::Hash::of(self.prefix.as_bytes()).0),
        };
        Remote { branch: format!("{BRANCHES}{}{project}", remote.branch), ..remote.clone() }
    }

    /// In one call, so that a person signs in only once.
    pub fn fetch_tips(&self, remote: &Remote) -> Result<Tips> {
        let carrier = self.carrier_of(remote);
        // A pattern may match nothing, where a name would be an error.
        let refspecs = [(remote, ""), (&carrier, "*")].map(|(one, any)| {
            format!("+refs/heads/{}{any}:{}{any}", one.branch, one.tracking_ref())
        });
        match self.fetching(remote).arg("--prune").arg(&refspecs[0]).arg(&refspecs[1]).run_remote()
        {
            Err(Error::Remote { output, .. }) if output.contains("couldn't find remote ref") => {
                Ok(Tips::default())
            }
            other => other.map(|()| self.tips(remote)),
        }
    }

    pub fn tips(&self, remote: &Remote) -> Tips {
        let main = self.target_of(&remote.tracking_ref());
        let carrier =
            main.as_ref().and_then(|_| self.target_of(&self.carrier_of(remote).tracking_ref()));
        let pending = carrier
            .clone()
            .filter(|own| main.as_ref().is_some_and(|main| !self.has_arrived(own, main)));
        Tips { main, carrier, pending }
    }

    /// Whether any of this commit's state has ever gone by the carrier.
    fn has_carried(&self, commit: &str) -> bool {
        self.has_file(commit, LIST)
    }

    /// The remote's own branch, if this commit's state goes there by the carrier.
    pub fn carried_to<'a>(&self, tips: &'a Tips, commit: &str) -> Option<&'a str> {
        tips.main.as_deref().filter(|_| tips.pending.is_some() || self.has_carried(commit))
    }

    /// How many changes one of `tips` has that `commit` lacks.
    pub fn count_to_receive(&self, tips: &[&str], commit: Option<&str>) -> u32 {
        self.changes_of(tips, commit).len() as u32
    }

    /// The changes of `commit` that have reached the team by no way, the oldest first.
    pub fn unsent(&self, commit: &str, tips: &Tips) -> Vec<String> {
        let known = tips.published();
        self.changes_beyond(commit, &known, list::Named::OriginalsToo)
    }

    /// The subjects of the commits that Baton did not make, and that a push of `commit` would publish.
    pub fn foreign_unsent(&self, commit: &str, tips: &Tips) -> Vec<String> {
        let known = tips.published();
        let listed = self.listed_in(&known, commit, list::Named::Carried);
        let excluded = known.into_iter().chain(listed.iter().map(String::as_str));
        let own = format!("--grep=^{OPERATION_TRAILER}: ");
        self.walk(
            &["--no-commit-header", "--format=%s", "--invert-grep", &own],
            &[commit],
            excluded,
        )
    }

    /// Whether the carrier would publish state from a commit that Baton did not make.
    pub fn would_carry_foreign(
        &self,
        commit: &str,
        tips: &Tips,
        is_state: IsState,
    ) -> Result<bool> {
        let steps = self.steps(&self.unsent(commit, tips))?;
        let mut foreign = steps.iter().filter(|step| !step.is_batons());
        Ok(foreign.any(|step| step.entries.iter().any(|entry| is_state(&entry.path))))
    }

    /// The paths of the repository that `commit` has changed since it last took `main` in.
    pub fn changed_beside(&self, commit: &str, main: &str) -> Result<BTreeSet<String>> {
        let base = self.merge_base(main, commit).unwrap_or_else(|| main.to_owned());
        Ok(self.entries_between(&base, commit)?.into_iter().map(|entry| entry.path).collect())
    }

    /// What somebody has put on the carrier without Baton, and that is not state.
    pub fn stowaways(&self, carrier: &str, main: &str, is_state: IsState) -> Result<Vec<String>> {
        let sealed = match self.last_seal(carrier, main) {
            Some((seal, _)) if seal == carrier => return Ok(Vec::new()),
            Some((seal, _)) => self.changed_beside(&seal, main)?,
            None => BTreeSet::new(),
        };
        let changed = self.changed_beside(carrier, main)?.into_iter();
        Ok(changed.filter(|path| !sealed.contains(path) && !is_state(path)).collect())
    }

    /// A stand-in for `commit` in a merge with `other`. Its parents include what `commit` has of
    /// `other` through a squash or a rebase, so that nothing which has since been undone comes back.
    pub fn with_known_past(&self, commit: &str, other: &str) -> Result<String> {
        let mut listed = self.listed_in(&[commit], other, list::Named::Carried);
        if !listed.is_empty() {
            // What a common ancestor contains already would only be a second, older base for the merge.
            let bases = self.ask(&["merge-base", "--all", commit, other]).unwrap_or_default();
            let known = Vec::from_iter(bases.lines().map(|base| self.list_at(base)));
            listed.retain(|id| !known.iter().any(|list| list.contains(id)));
        }
        listed.extend(self.copies_of(commit, other));
        if listed.is_empty() {
            return Ok(commit.to_owned());
        }
        let newest = self.git(&["merge-base", "--independent"]);
        let newest = listed.iter().rev().take(50).fold(newest, super::Git::arg).run()?;
        let start = self.git(&["commit-tree", &format!("{commit}^{{tree}}"), "-p", commit]);
        let stand_in = newest.lines().fold(start, |git, parent| git.arg("-p").arg(parent));
        // It is never published, and a dry run needs it before anybody has given their name.
        let stand_in = ["AUTHOR", "COMMITTER"].iter().fold(stand_in, |git, role| {
            git.env(&format!("GIT_{role}_NAME"), "Baton")
                .env(&format!("GIT_{role}_EMAIL"), "baton@localhost")
        });
        Ok(stand_in.input("stand-in").run()?.trim().to_owned())
    }

    fn has_arrived(&self, carrier: &str, main: &str) -> bool {
        let seal = self.last_seal(carrier, main);
        let arrived =
            seal.filter(|(_, parent)| self.list_at(main).contains(parent)).map(|(seal, _)| seal);
        self.walk(&["--no-merges", "-1"], &[carrier], arrived.as_deref().into_iter().chain([main]))
            .is_empty()
    }

    /// With its parent.
    fn last_seal(&self, carrier: &str, main: &str) -> Option<(String, String)> {
        let args = ["-1", "--topo-order", "--parents", &format!("--grep=^{SEAL_TRAILER}: ")];
        let line = self.walk(&args, &[carrier], [main]).pop()?;
        line.split_once(' ').map(|(seal, parent)| (seal.to_owned(), parent.to_owned()))
    }

    /// The changes of `commit` that none of `known` has, in its history or in its list.
    fn changes_beyond(&self, commit: &str, known: &[&str], named: list::Named) -> Vec<String> {
        let listed = self.listed_in(known, commit, named);
        self.changes_of(&[commit], known.iter().copied().chain(listed.iter().map(String::as_str)))
    }

    /// Without merges and seals, the oldest first.
    fn changes_of<'a>(
        &self,
        tips: &[&str],
        excluded: impl IntoIterator<Item = &'a str>,
    ) -> Vec<String> {
        let seals = format!("--grep=^{SEAL_TRAILER}: ");
        self.walk(
            &["--no-merges", "--date-order", "--reverse", "--invert-grep", &seals],
            tips,
            excluded,
        )
    }

    fn walk<'a>(
        &self,
        args: &[&str],
        tips: &[&str],
        excluded: impl IntoIterator<Item = &'a str>,
    ) -> Vec<String> {
        let tips = tips.iter().map(|tip| format!("{tip}\n"));
        let input =
            String::from_iter(tips.chain(excluded.into_iter().map(|id| format!("^{id}\n"))));
        let listing = self.git(&[&["rev-list", "--stdin"], args].concat()).input(input).run();
        listing.unwrap_or_default().lines().map(str::to_owned).collect()
    }
}
