//! A person's signed consent that a pass may close, as it stands.

use baton_formats::record::SignOff;
use baton_formats::version::digest;

use super::lookup::find;
use super::versions::{self, require_unchanged};
use crate::base::error::Result;
use crate::base::input::optional;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::keys::Signer;
use crate::ledger::records::Ledger;
use crate::ledger::resources;
use crate::ledger::transaction::Recorded;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// `seen` is the `version` of the close preview that the person saw. Returns the stage-plan's ID.
pub fn sign_off(
    project: &Project,
    target: &str,
    note: &Option<String>,
    seen: Option<&str>,
    signer: &Signer,
    mode: Mode,
) -> Result<Recorded> {
    project.record(mode, |transaction| {
        transaction.may_wait = true;
        let work = work_of(project);
        let pass = find(&work, target)?;
        require_unchanged(&work, pass, seen)?;
        transaction.subject(format!("[{}] sign off: {}", pass.id, pass.file.title()));
        let send_backs = work.reviews.send_backs(pass.id).iter().map(|sent| sent.id.clone());
        let sign_off = SignOff {
            stage_plan: pass.id,
            version: signed_version(project, &work, pass)?,
            note: optional(note).map(str::to_owned),
        };
        transaction.sign(signer, send_backs.collect(), sign_off)?;
        Ok(pass.id.to_string())
    })
}

/// The approver who signed off this version, unless it was sent back afterwards.
pub(crate) fn signed_off_by(
    project: &Project,
    work: &Work,
    ledger: &Ledger,
    pass: &Pass,
) -> Option<String> {
    let current = std::cell::LazyCell::new(|| signed_version(project, work, pass).ok());
    ledger.sign_offs.iter().find_map(|record| {
        let statement =
            record.body.statement().filter(|statement| statement.says.stage_plan == pass.id)?;
        let is_overruled =
            work.reviews.send_backs(pass.id).iter().any(|sent| !statement.seen.contains(&sent.id));
        let holds = !is_overruled && Some(&statement.says.version) == current.as_ref();
        Some(ledger.trust.verify(&record.body).ok().filter(|_| holds)?.name.clone())
    })
}

fn signed_version(project: &Project, work: &Work, pass: &Pass) -> Result<String> {
    let files = versions::shared_files(&project.folder, work, pass);
    let version = |path: &str| {
        Ok(format!("{path}\0{}\0", resources::of_file(project, &project.folder.real_path(path)?)?))
    };
    Ok(digest(files.into_iter().map(version).collect::<Result<String>>()?.as_bytes()))
}
