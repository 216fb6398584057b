//! A person's signed consent that a pass may close, as it stands.

use std::collections::BTreeSet;

use baton_formats::id::Id;
use baton_formats::record::SignOff;
use baton_formats::version::digest;

use super::{find, require_unchanged};
use crate::approvers::Signer;
use crate::input::optional;
use crate::ledger::{Ledger, Recorded};
use crate::snapshot::{Pass, Snapshot};
use crate::{Mode, Project, Result, resources, reviews};

/// `seen` is the `version` of the close preview that the person saw. Returns the stage-plan's ID.
pub fn sign_off(
    project: &Project,
    target: &str,
    note: &Option<String>,
    seen: Option<&str>,
    signer: &Signer,
    mode: Mode,
) -> Result<Recorded> {
    project.record(mode, |pen| {
        pen.may_wait = true;
        let snapshot = project.snapshot();
        let pass = find(&snapshot, target)?;
        require_unchanged(&snapshot, pass, seen)?;
        pen.subject(format!("[{}] sign off: {}", pass.id, pass.file.title()));
        let send_backs = snapshot.reviews.send_backs(pass.id).iter().map(|sent| sent.id.clone());
        let sign_off = SignOff {
            stage_plan: pass.id,
            version: signed_version(project, &snapshot, pass)?,
            note: optional(note).map(str::to_owned),
        };
        pen.sign(signer, send_backs.collect(), sign_off)?;
        Ok(pass.id.to_string())
    })
}

/// The approver who signed off this version, unless it was sent back afterwards.
pub(crate) fn signed_off_by(
    project: &Project,
    snapshot: &Snapshot,
    ledger: &Ledger,
    pass: &Pass,
) -> Option<String> {
    let current = std::cell::LazyCell::new(|| signed_version(project, snapshot, pass).ok());
    ledger.sign_offs.iter().find_map(|record| {
        let statement =
            record.body.statement().filter(|statement| statement.says.stage_plan == pass.id)?;
        let is_overruled = snapshot
            .reviews
            .send_backs(pass.id)
            .iter()
            .any(|sent| !statement.seen.contains(&sent.id));
        let holds = !is_overruled && Some(&statement.says.version) == current.as_ref();
        Some(ledger.trust.verify(&record.body).ok().filter(|_| holds)?.name.clone())
    })
}

/// In any version, since the close itself may add a note.
pub(crate) fn ever_signed_off(ledger: &Ledger) -> BTreeSet<Id> {
    let trusted = ledger
        .sign_offs
        .iter()
        .filter(|record| ledger.trust.verify_under_pin(&record.body).is_ok());
    trusted.filter_map(|record| Some(record.body.statement()?.says.stage_plan)).collect()
}

fn signed_version(project: &Project, snapshot: &Snapshot, pass: &Pass) -> Result<String> {
    let files = reviews::shared_files(&project.folder, snapshot, pass);
    let version = |path: &str| {
        Ok(format!("{path}\0{}\0", resources::of_file(project, &project.folder.real_path(path)?)?))
    };
    Ok(digest(files.into_iter().map(version).collect::<Result<String>>()?.as_bytes()))
}
