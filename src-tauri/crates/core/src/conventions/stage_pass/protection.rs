//! The files that nobody may edit.

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::id::Kind;
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use baton_store::Folder;

use super::assembly::work_of;
use super::layout::{self, STAGE_PLANS};
use crate::base::error::Error;
use crate::model::role::Role;
use crate::workspace::project::Project;

/// A plan changes only by a new version, and a closed pass not at all.
pub(super) fn of(project: &Project, path: &str) -> Option<Error> {
    if matches!(project.layout().role(path), Role::Plan | Role::Pointer) {
        let message = format!("{path} belongs to the agreed plan, which cannot be edited.");
        return Some(Error::refused(
            "frozen",
            message,
            "Draft the next version under Plans instead. On the command line, use `baton plan bump`.",
        ));
    }
    let work = work_of(project);
    let pass = work.pass_with(path).filter(|pass| pass.is_closed())?;
    let message = format!("{} is closed, so {path} cannot be edited.", pass.id);
    Some(Error::conflict("already-closed", message, "Put further work into a new stage-plan."))
}

/// From the disk alone. A new version of the plan, and the pointer to it, may be written by hand.
pub(super) fn may_apply(folder: &Folder, path: &str) -> bool {
    let is_closed = |file: &str| {
        let bytes = folder.read(file, MAX_PARSED_BYTES).ok().flatten().unwrap_or_default();
        !is_plainly_open(&bytes)
            && Document::read(&bytes)
                .status()
                .is_some_and(|status| matches!(status.phase(), Phase::Done | Phase::Superseded))
    };
    match (layout::role(path), layout::owner_of(path)) {
        (Role::Plan, _) => folder.exists(path),
        (Role::StagePlan, _) => is_closed(path),
        (_, Some(pass)) => {
            let number = pass.number.to_string();
            let is_own = |name: &str| {
                name.contains(&number) && layout::id_of(Kind::StagePlan, name) == Some(pass)
            };
            let own = folder.unsorted_names_in(STAGE_PLANS).find(|name| is_own(name));
            own.is_none_or(|name| is_closed(&format!("{STAGE_PLANS}/{name}")))
        }
        _ => false,
    }
}

/// Preparing the parser takes longer than all else that a hook does, and the usual file does not need it.
fn is_plainly_open(bytes: &[u8]) -> bool {
    const OPEN: [&str; 3] = ["**status:** planned", "**status:** in-progress", "**status:** open"];
    let text = String::from_utf8_lossy(bytes).to_ascii_lowercase();
    let mut lines = text
        .lines()
        .filter(|line| line.contains("status:") || line.contains("| status"))
        .peekable();
    lines.peek().is_some() && lines.all(|line| OPEN.contains(&line.trim()))
}
