//! Finding the stage-plan that somebody names.

use baton_formats::id::{Id, Kind};
use baton_formats::words::key;

use super::layout;
use super::rules::{self, Moment};
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::conventions::stage_pass::work::{Pass, Work};

pub(crate) fn find<'a>(work: &'a Work, target: &str) -> Result<&'a Pass> {
    let name = paths::file_name(target.rsplit('\\').next().unwrap_or(target));
    let numbered = Id::typed(Kind::StagePlan, name).map_or(&[][..], |id| work.passes_numbered(id));
    let exact = numbered.iter().find(|pass| pass.file.path == target);
    let words = Id::leading(Kind::StagePlan, name).map(|(_, rest)| key(rest)).unwrap_or_default();
    let is_named = |pass: &&Pass| match paths::is_markdown(name) {
        true => paths::file_name(&pass.file.path) == name,
        // Words after the number have to be its own, or else "SP-7-8" would be SP-007.
        false => [pass.file.title(), layout::title_from_name(&pass.file.path)]
            .iter()
            .any(|title| key(title).starts_with(&words)),
    };
    match (exact, &numbered.iter().filter(is_named).collect::<Vec<_>>()[..]) {
        (Some(pass), _) | (None, &[pass]) => Ok(pass),
        (None, []) => Err(Error::failed(
            "not-found",
            format!("There is no stage-plan {target}."),
            "Look for the stage-plan on the board. On the command line, use `baton sp list`.",
        )),
        (None, several) => {
            let paths: Vec<_> = several.iter().map(|pass| pass.file.path.as_str()).collect();
            Err(Error::refused(
                "sp-duplicate-id",
                format!("More than one stage-plan has the number {target}: {}.", paths.join(", ")),
                "Give the file's path instead of the ID.",
            ))
        }
    }
}

/// Finds a stage-plan that can still be moved on.
pub(crate) fn find_open<'a>(work: &'a Work, target: &str) -> Result<&'a Pass> {
    let pass = find(work, target)?;
    if let Some(fault) = pass.file.fault() {
        let findings = rules::of_pass(work, pass, Moment::Now, Vec::new());
        return Err(Error {
            kind: crate::base::error::ErrorKind::Refused,
            findings,
            ..Error::unreadable(&pass.file.path, fault)
        });
    }
    match pass.plan().status.as_ref().filter(|_| pass.is_closed()) {
        Some(status) => Err(Error::conflict(
            "already-closed",
            format!("{} is already {}.", pass.id, status.word),
            "Create a new stage-plan for any further work.",
        )),
        None => Ok(pass),
    }
}
