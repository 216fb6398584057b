//! The commits for one push to the carrier: the main branch's code, with this clone's state.

use std::collections::HashSet;

use super::list::{LIST, Named, united};
use super::{IsState, SEAL_TRAILER, Tips};
use crate::Result;
use crate::git::Repo;
use crate::git::commit::OPERATION_TRAILER;
use crate::git::draft::{DraftTree, Entry};

#[derive(Debug)]
#[non_exhaustive]
pub struct Parcel {
    /// What to push.
    pub seal: String,
    /// Whether it begins the carrier anew, in place of one that the main branch has squashed or rebased.
    pub starts_again: bool,
    /// What this clone takes in once the push has arrived.
    pub receipt: String,
    /// How many of this clone's commits it brings.
    pub changes: u32,
}

/// A commit, with all that a copy of it needs.
pub(super) struct Step {
    /// The name, the address and the time.
    author: [String; 3],
    message: String,
    pub entries: Vec<Entry>,
}

impl Step {
    pub fn is_batons(&self) -> bool {
        self.message.contains(&format!("\n{OPERATION_TRAILER}: "))
    }
}

impl Repo {
    /// `ours` has to contain both tips. `None` if the carrier needs nothing. No ref moves.
    pub fn pack(
        &self,
        ours: &str,
        tips: &Tips,
        may_start_again: bool,
        is_state: IsState,
    ) -> Result<Option<Parcel>> {
        let Some(main) = tips.main.as_deref() else { return Ok(None) };
        // What another clone has sent as state stays so, whatever this one's settings say.
        let aboard = tips
            .pending
            .as_ref()
            .map(|own| self.changed_beside(own, main))
            .transpose()?
            .unwrap_or_default();
        let goes = |entry: &Entry| is_state(&entry.path) || aboard.contains(&entry.path);
        let (state, code): (Vec<_>, Vec<_>) =
            self.entries_between(main, ours)?.into_iter().partition(goes);
        let is_needed = match &tips.pending {
            Some(own) => {
                !self.leads_to(main, own) || self.entries_between(own, ours)?.iter().any(goes)
            }
            None => !state.is_empty(),
        };
        if !is_needed {
            return Ok(None);
        }

        let is_rewritten = |own: &&str| !self.listed_in(&[main], own, Named::Carried).is_empty();
        let starts_again =
            may_start_again && tips.carrier.as_deref().filter(is_rewritten).is_some();
        let base = tips
            .carrier
            .as_deref()
            .filter(|own| !starts_again && !self.leads_to(own, main))
            .unwrap_or(main);
        let steps = self.steps(&self.changes_beyond(ours, &[main, base], Named::OriginalsToo))?;
        let unsent = self.steps(&self.unsent(ours, tips))?;
        let changes = unsent.iter().filter(|step| step.entries.iter().any(goes)).count() as u32;
        let goes_as_it_is = code.is_empty()
            && steps.iter().all(|step| step.entries.iter().all(goes))
            && self.leads_to(base, ours)
            // A host's rebase drops merges, and would then have to settle again what they settled.
            && self.walk(&["--merges", "-1"], &[ours], [main, base]).is_empty()
            && self.listed_in(&[main, base], ours, Named::OriginalsToo).is_empty();
        let (tip, line) = match goes_as_it_is {
            true => (ours.to_owned(), ours.to_owned()),
            false => {
                let tip = self.with_main(self.copies(steps, base, &goes)?, main, &state)?;
                (tip.clone(), format!("{tip} {ours}"))
            }
        };

        let list = self.entry_of(LIST, united(self.list_at(ours).as_bytes(), line.as_bytes()))?;
        let listed = |commit: &str| DraftTree::of(self, commit)?.with(std::slice::from_ref(&list));
        let message = format!(
            "{}{SEAL_TRAILER}: {tip}\n",
            self.own_message("[sync] note: what this branch carries")
        );
        let seal = self.commit_of(&listed(&tip)?, &[&tip], &message, None)?;
        let receipt = match goes_as_it_is {
            true => seal.clone(),
            false => self.commit_of(
                &listed(ours)?,
                &[ours, &seal],
                &self.own_message("[sync] merge: what was sent"),
                None,
            )?,
        };
        Ok(Some(Parcel { seal, starts_again, receipt, changes }))
    }

    /// Each step's state as a commit on `base`, under its own author and message.
    fn copies(
        &self,
        steps: Vec<Step>,
        base: &str,
        goes: &dyn Fn(&Entry) -> bool,
    ) -> Result<String> {
        let (draft, mut tip, mut seen) =
            (DraftTree::of(self, base)?, base.to_owned(), HashSet::new());
        let mut last_tree = draft.with(&[])?;
        for Step { author, message, mut entries } in steps {
            entries.retain(goes);
            // After a carrier was deleted, a clone has both a commit and its earlier copy.
            if entries.is_empty()
                || !seen.insert((author.clone(), message.clone(), entries.clone()))
            {
                continue;
            }
            let tree = draft.with(&entries)?;
            if tree != last_tree {
                (tip, last_tree) = (self.commit_of(&tree, &[&tip], &message, Some(&author))?, tree);
            }
        }
        Ok(tip)
    }

    /// Takes `main` in, and whatever merges have settled, which no single step has.
    fn with_main(&self, tip: String, main: &str, state: &[Entry]) -> Result<String> {
        let tree = DraftTree::of(self, main)?.with(state)?;
        if !self.leads_to(main, &tip) {
            return self.commit_of(
                &tree,
                &[&tip, main],
                &self.own_message("[sync] merge: the main branch"),
                None,
            );
        }
        match self.entries_between(&tip, &tree)?.is_empty() {
            true => Ok(tip),
            false => self.commit_of(
                &tree,
                &[&tip],
                &self.own_message("[sync] update: what merges have settled"),
                None,
            ),
        }
    }

    pub(super) fn steps(&self, commits: &[String]) -> Result<Vec<Step>> {
        if commits.is_empty() {
            return Ok(Vec::new());
        }
        let format = "--format=%x01%an%x00%ae%x00%ad%x00%B";
        let listing = self
            .raw_diff()
            .arg("--stdin")
            .arg("--root")
            .arg("--always")
            .arg("--date=raw")
            .arg(format);
        let output = listing.input(commits.join("\n") + "\n").bytes()?;
        let (output, list) = (String::from_utf8_lossy(&output), self.in_repository(LIST));
        let (mut fields, mut steps) = (output.split('\0'), Vec::<Step>::new());
        while let Some(field) = fields.next().map(|field| field.trim_start_matches('\n')) {
            let mut next = || fields.next().unwrap_or_default().to_owned();
            if let Some(name) = field.strip_prefix('\u{1}') {
                steps.push(Step {
                    author: [name.to_owned(), next(), next()],
                    message: next(),
                    entries: Vec::new(),
                });
            } else if let Some(step) = steps.last_mut().filter(|_| field.starts_with(':')) {
                step.entries
                    .extend(Entry::listed(field, &next()).filter(|entry| entry.path != list));
            }
        }
        Ok(steps)
    }

    /// What turns `from` into `to`, apart from the list.
    pub(super) fn entries_between(&self, from: &str, to: &str) -> Result<Vec<Entry>> {
        let (fields, list) = (self.raw_diff().arg(from).arg(to).list()?, self.in_repository(LIST));
        let entries =
            fields.as_chunks().0.iter().filter_map(|[about, path]| Entry::listed(about, path));
        Ok(entries.filter(|entry| entry.path != list).collect())
    }

    fn raw_diff(&self) -> crate::git::Git {
        self.at_top(&["diff-tree", "-r", "-z", "--raw", "--no-renames", "--no-abbrev"])
    }
}
