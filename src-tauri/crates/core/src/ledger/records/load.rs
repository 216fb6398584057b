//! Gathering the records from the disk, the claims ref and the history.

use std::collections::{BTreeMap, HashSet};

use baton_formats::record::{
    Action, Body, Decision, Kind, PlacedProposal, Record, Task, newer_format,
};
use baton_formats::signing::Signed;
use baton_formats::text::Text;
use baton_formats::{Diagnostic, MAX_PARSED_BYTES};
use baton_store::git::claims;

use super::{Ending, InvalidRecord, Ledger};
use crate::base::error::Result;
use crate::ledger::trust::Trust;
use crate::workspace::places;
use crate::workspace::places::{RECORDS, RECORDS_IN_REF, path_of};
use crate::workspace::project::Project;

impl Ledger {
    pub(crate) fn load(project: &Project, tip: Option<&str>) -> Result<Self> {
        let mut ledger = Self::default();
        let repo = project.repo().ok();
        let claimed = repo.as_ref().map(|repo| claims::files(repo, tip, RECORDS_IN_REF));
        let claimed = claimed.transpose()?.unwrap_or_default();
        let snapshot = project.snapshot();
        let on_disk: Vec<_> =
            snapshot.records().filter_map(|file| ledger_file(&file.path)).collect();

        let mut sound = HashSet::new();
        for file in &on_disk {
            let bytes = project.read(&path_of(file)).unwrap_or_default();
            match ledger.add(file, &bytes) {
                Ok(()) if claimed.contains_key(*file) => {}
                Ok(()) => ledger.unclaimed.push(((*file).to_owned(), bytes)),
                Err(_) => {
                    ledger.invalid.extend(InvalidRecord::about(file, &bytes));
                    continue;
                }
            }
            sound.insert(*file);
        }

        // A clone brings no ref, and there only the history knows of a record that was deleted.
        let is_in_use = !on_disk.is_empty() || !claimed.is_empty();
        let committed = if is_in_use { first_commits(project) } else { BTreeMap::new() };
        let mut elsewhere: BTreeMap<_, _> = claimed.iter().chain(&committed).collect();
        elsewhere.retain(|file, _| !sound.contains(file.as_str()));
        if let Some(repo) = &repo {
            let wanted = elsewhere
                .keys()
                .flat_map(|file| [&claimed, &committed].map(|blobs| blobs.get(*file)));
            let wanted: Vec<_> = wanted.flatten().map(String::as_str).collect();
            let blobs = repo.blobs(&wanted, MAX_PARSED_BYTES)?;
            for file in elsewhere.into_keys() {
                let copy = |source: &BTreeMap<String, String>| blobs.get(source.get(file)?);
                match (copy(&claimed), copy(&committed)) {
                    (Some(bytes), original) => match ledger.add(file, bytes) {
                        Ok(()) if original.is_none() && !on_disk.contains(&file.as_str()) => {
                            ledger.unwritten.push((file.clone(), bytes.clone()))
                        }
                        Ok(()) => {}
                        Err(_) => ledger.invalid.extend(InvalidRecord::about(file, bytes)),
                    },
                    (None, Some(bytes)) if ledger.add(file, bytes).is_ok() => {
                        ledger.unclaimed.push((file.clone(), bytes.clone()))
                    }
                    _ => {}
                }
            }
            ledger.is_lost = claims::is_lost(repo);
        }

        ledger
            .begins
            .values_mut()
            .for_each(|begins| begins.sort_by_key(|begin| (begin.body.attempt, begin.at)));
        let altered = ledger.invalid.iter().find(|record| record.kind == Kind::Approver);
        ledger.trust =
            Trust::of(project, &ledger.approvers, altered.map(|record| record.path.clone()));
        ledger.leave_strangers_unclaimed();
        Ok(ledger)
    }

    fn add(&mut self, file: &str, bytes: &[u8]) -> Result<(), Diagnostic> {
        let Some((kind, id)) = places::record_named(file) else { return Ok(()) };
        match kind {
            Kind::Task => self.add_task(Record::read(id, bytes)?),
            Kind::Observation => {
                drop(self.observations.insert(id.to_owned(), Record::read(id, bytes)?))
            }
            Kind::Proposal => {
                let placed = Record::<PlacedProposal>::read(id, bytes)?;
                self.folders
                    .extend(placed.body.folder.clone().map(|folder| (id.to_owned(), folder)));
                let record = placed.holding(placed.body.proposal.clone());
                self.replacements
                    .extend(record.body.replaces.clone().map(|old| (old, id.to_owned())));
                self.proposals.insert(id.to_owned(), record);
            }
            Kind::Decision => {
                let record = Record::<Signed<Decision>>::read(id, bytes)?;
                match record.body.statement() {
                    Some(statement) => {
                        self.decisions.entry(statement.says.proposal).or_default().push(record)
                    }
                    None => self.invalid.extend(InvalidRecord::about(file, bytes)),
                }
            }
            Kind::Approver => self.approvers.push(Record::read(id, bytes)?),
            Kind::Policy => self.policies.push(Record::read(id, bytes)?),
            Kind::SignOff => self.sign_offs.push(Record::read(id, bytes)?),
            Kind::Action => self.add_action(Record::read(id, bytes)?),
            Kind::Verification => {
                let record = Record::<baton_formats::record::Verification>::read(id, bytes)?;
                self.verifications.entry(record.body.key.clone()).or_default().push(record);
            }
            Kind::Review => {}
        }
        Ok(())
    }

    fn add_task(&mut self, record: Record<Task>) {
        match record.body.clone() {
            Task::Open(assignment) => {
                drop(self.tasks.insert(record.id.clone(), record.holding(assignment)))
            }
            Task::End { task, status, note } => {
                drop(self.task_ends.insert(task, record.holding((status, note))))
            }
        }
    }

    fn add_action(&mut self, record: Record<Action>) {
        let is_reconciliation = matches!(record.body, Action::Reconcile(_));
        match record.body.clone() {
            Action::Begin(begin) => {
                self.uses
                    .extend(begin.proposal.clone().map(|proposal| (proposal, begin.key.clone())));
                self.begins.entry(begin.key.clone()).or_default().push(record.holding(begin));
            }
            Action::Accept(signed) => self.acceptances.push(record.holding(signed)),
            Action::Denial(denial) => {
                self.denials.entry(denial.key.clone()).or_default().push(record.holding(denial))
            }
            Action::Finish(end) | Action::Reconcile(end) => self
                .ends
                .entry(end.begin.clone())
                .or_default()
                .push(record.holding(Ending { end, is_reconciliation })),
        }
    }

    /// What is in the ref stays for good, so a forgery or another project's record is kept out.
    fn leave_strangers_unclaimed(&mut self) {
        if self.unclaimed.is_empty() {
            return;
        }
        fn strangers<'a, B: Body + 'a>(
            trust: &'a Trust,
            records: impl IntoIterator<Item = &'a Record<Signed<B>>> + 'a,
        ) -> impl Iterator<Item = String> + 'a {
            records.into_iter().filter(|record| !trust.is_own(record)).map(Record::file)
        }
        let files: HashSet<_> = strangers(&self.trust, self.decisions.values().flatten())
            .chain(strangers(&self.trust, &self.approvers))
            .chain(strangers(&self.trust, &self.sign_offs))
            .collect();
        self.unclaimed.retain(|(file, _)| !files.contains(file));
    }
}

impl InvalidRecord {
    fn about(file: &str, bytes: &[u8]) -> Option<Self> {
        let (kind, id) = places::record_named(file)?;
        Some(Self {
            kind,
            id: id.to_owned(),
            path: path_of(file),
            text: Text::preview(bytes),
            newer_format: newer_format(bytes),
        })
    }
}

/// A path's part below the records' folder, if it is a record of the ledger.
fn ledger_file(path: &str) -> Option<&str> {
    places::record_at(path)
        .filter(|(kind, _)| *kind != Kind::Review)
        .map(|_| &path[RECORDS.len() + 1..])
}

/// The blob with which each record was first committed.
fn first_commits(project: &Project) -> BTreeMap<String, String> {
    let Ok(history) = project.history() else { return BTreeMap::new() };
    let first =
        |path| Some((ledger_file(path)?.to_owned(), history.of(path).first()?.file.after.clone()?));
    history.paths_in(RECORDS).filter_map(first).collect()
}
