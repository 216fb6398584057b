//! Adding records: first the swap that makes them count, then their files, then the commit.

use baton_formats::config::FORMAT;
use baton_store::change::{Change, Edit, Writer};
use baton_store::git::Repo;
use baton_store::git::claims::{self, Swap};

use crate::base::error::{Error, Result};
use crate::ledger::claims::{require_fresh_claims, require_seen};
use crate::ledger::demands;
use crate::ledger::records::Ledger;
use crate::ledger::transaction::{LedgerTransaction, Recorded};
use crate::workspace::places::{RECORDS, RECORDS_IN_REF, path_of};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Saved, commit_stragglers, require_known_format};

impl Project {
    /// `plan` runs again whenever another process gets in first, so what it sees is what holds
    /// when its records are added. Nothing that git is busy with, and no hook, can stop those.
    pub(crate) fn append<T>(
        &self,
        mode: Mode,
        mut plan: impl FnMut(&mut LedgerTransaction) -> Result<T>,
    ) -> Result<(Saved, T)> {
        require_known_format(&self.snapshot())?;
        let repo = self.repo()?;
        let writer = self.writer(mode).inspect_err(|_| self.refresh());
        let actor = self.actor();
        let mut step = |tip: Option<&str>| {
            let ledger = Ledger::load(self, tip)?;
            require_known_records(&ledger)?;
            let (now, by) = (self.environment.now(), actor.clone());
            let mut transaction = LedgerTransaction {
                ledger: &ledger,
                tip,
                now,
                by,
                draft: Draft::default(),
                may_wait: false,
            };
            let outcome = plan(&mut transaction)?;
            demands::record_config(self, &mut transaction);
            let LedgerTransaction { draft, may_wait, .. } = transaction;
            let new = draft
                .change
                .records
                .iter()
                .map(|record| (&record.path[RECORDS.len() + 1..], record.after.clone()));
            let swap = swap_of(&draft.change.subject, new, &ledger);
            Ok::<_, Error>((swap, (draft, outcome, ledger.unwritten, may_wait)))
        };
        if mode == Mode::DryRun {
            let (_, (draft, outcome, ..)) = step(claims::tip(&repo).as_deref())?;
            return Ok((self.preview(draft)?, outcome));
        }
        // Kept for when the push breaks off: it may have arrived, and must not get a twin.
        let mut planned = None;
        let swapped = claims::swap(&repo, |tip| {
            planned = None;
            step(tip).map(|(swap, result)| {
                planned = Some(result);
                (swap, ())
            })
        });
        let offline = swapped
            .map(|()| None)
            .or_else(|error| if error.is_offline() { Ok(Some(error)) } else { Err(error) })?;
        let planned = planned
            .map_or_else(|| step(claims::tip(&repo).as_deref()).map(|(_, result)| result), Ok);
        let (mut draft, outcome, mut unwritten, _) = match (planned, &offline) {
            (Ok((.., false)), Some(error)) => return Err(error.clone()),
            (Err(own), Some(error)) if own.code == "not-found" => return Err(error.clone()),
            (planned, _) => planned?,
        };
        draft.remarks.extend(offline.map(|error| {
            format!("{} The team will see this change after the next sync.", error.message)
        }));
        // Colleagues' records arrive with their own commits, unless those are lost.
        unwritten.retain(|(_, bytes)| {
            self.visit.is_none() && (!repo.shares_claims || self.is_overdue(bytes))
        });
        let saved = self.commit_records(writer.as_ref().map(Option::as_ref), draft);
        if let (Ok(Some(writer)), false) = (&writer, unwritten.is_empty()) {
            let file = |(file, bytes): (String, _)| Edit::new(path_of(&file), None, Some(bytes));
            let missing =
                Change { records: unwritten.into_iter().map(file).collect(), ..Change::default() };
            let _ = missing.write_records(&self.folder).map(|()| commit_stragglers(self, writer));
        }
        self.refresh_paths(&[RECORDS]);
        Ok((saved, outcome))
    }

    fn is_overdue(&self, record: &[u8]) -> bool {
        let at = serde_json::from_slice(record)
            .ok()
            .and_then(|json: serde_json::Value| json["at"].as_str()?.parse().ok());
        at.is_some_and(|at| {
            crate::base::environment::after(at, 7 * 86_400) < self.environment.now()
        })
    }

    /// Like `append`, for an operation that returns a record's ID.
    pub(crate) fn record(
        &self,
        mode: Mode,
        plan: impl FnMut(&mut LedgerTransaction) -> Result<String>,
    ) -> Result<Recorded> {
        self.append(mode, plan).map(|(saved, id)| Recorded { id, saved })
    }

    /// The records count already, so a failure here is only remarked on.
    fn commit_records(&self, writer: Result<Option<&Writer>, &Error>, draft: Draft) -> Saved {
        if draft.change.records.is_empty() {
            return Saved {
                subject: draft.change.subject,
                remarks: draft.remarks,
                ..Saved::default()
            };
        }
        let Draft { change, mut remarks, .. } = draft.clone();
        let error =
            match writer.map_err(Error::clone).and_then(|writer| self.save_with(writer, draft)) {
                Ok(saved) => return saved,
                Err(error) => error,
            };
        let cause = [Some(error.message), error.output].into_iter().flatten().collect::<Vec<_>>();
        remarks.push(format!(
            "This has taken effect, but has not been committed yet. {} It will be committed with \
             the next change.",
            cause.join(" ")
        ));
        remarks.extend(change.edits.iter().map(|edit| format!("{} is unchanged.", edit.path)));
        let records = Change { edits: Vec::new(), ..change };
        remarks.extend(records.write_records(&self.folder).err().map(|error| error.to_string()));
        Saved { dry_run: false, ..crate::workspace::saving::describe(records, Vec::new(), remarks) }
    }
}

/// Puts the records that were made offline, or without shared claims, into the ref.
pub(crate) fn claim_unclaimed(project: &Project, repo: &Repo) -> Result<()> {
    claims::swap(repo, |tip| {
        Ok((swap_of("add earlier records", std::iter::empty(), &Ledger::load(project, tip)?), ()))
    })
}

/// Takes along whatever else the ref lacks.
fn swap_of<'a>(
    subject: &str,
    new: impl Iterator<Item = (&'a str, Option<Vec<u8>>)>,
    ledger: &'a Ledger,
) -> Swap {
    let copies = ledger.unclaimed.iter().map(|(file, bytes)| (file.as_str(), Some(bytes.clone())));
    let files = new.chain(copies).map(|(file, bytes)| (format!("{RECORDS_IN_REF}/{file}"), bytes));
    Swap { subject: subject.to_owned(), files: files.collect() }
}

fn require_known_records(ledger: &Ledger) -> Result<()> {
    let newer = ledger.invalid.iter().find_map(|record| Some((&record.path, record.newer_format?)));
    newer.map_or(Ok(()), |(path, format)| {
        let message = format!(
            "{path} is in format {format}, but this version of Baton only understands format \
             {FORMAT}."
        );
        Err(Error::failed("newer-format", message, "Install a newer version of Baton."))
    })
}

/// Puts back what git still has of the ref, and every record that the project holds.
pub(crate) fn rebuild_claims(project: &Project, mode: Mode) -> Result<Saved> {
    if claims::has_never_seen(&project.repo()?) {
        require_fresh_claims(project)?;
        require_seen(&project.repo()?)?;
    }
    let is_whole = mode == Mode::DryRun || claims::recover(&project.repo()?)?;
    let rebuilt = project.append(mode, |transaction| {
        transaction.subject("[record] rebuild: the claims".to_owned());
        if !is_whole {
            transaction.remark(
                "Git no longer has the old list of used approvals and reservations, so Baton has \
                 rebuilt it from the records alone. Any work that was reserved has to be reserved \
                 again.",
            );
        }
        Ok(())
    });
    rebuilt.map(|(saved, ())| saved)
}
