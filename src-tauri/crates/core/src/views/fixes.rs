//! The remedies that take no judgement, so that Baton can carry them out.

use baton_store::change::{Change, Edit};

use crate::base::error::{Error, Result};
use crate::base::finding::Fix;
use crate::ledger::append;
use crate::registry;
use crate::views::check;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Saved, Written};

/// Carries out the remedy of the first finding about `path` that has one.
pub fn apply(project: &Project, path: &str, mode: Mode) -> Result<Written> {
    let findings = check::all(project).findings.into_iter();
    let fix = findings
        .filter(|finding| finding.path == path)
        .find_map(|finding| finding.fix)
        .ok_or_else(|| {
            Error::refused(
                "nothing-to-fix",
                format!("Baton has no automatic fix for {path}."),
                "Each problem or warning says how to fix it by hand.",
            )
        })?;
    if fix == Fix::RebuildClaims {
        return Ok(Written {
            id: None,
            path: path.to_owned(),
            saved: append::rebuild_claims(project, mode)?,
        });
    }
    if path == check::GIT_INDEX {
        // Whoever takes the lock mends the index first.
        let remarks = vec!["Git's index matches the last commit again.".to_owned()];
        let saved = Saved { remarks, dry_run: project.writer(mode)?.is_none(), ..Saved::default() };
        return Ok(Written { id: None, path: path.to_owned(), saved });
    }
    let own = registry::ALL.iter().find_map(|convention| convention.fix(project, path, fix, mode));
    own.unwrap_or_else(|| restore_record(project, path, mode))
}

fn restore_record(project: &Project, path: &str, mode: Mode) -> Result<Written> {
    project.write(mode, |_| {
        let original = project.contents(project.history()?.of(path).first()).into_values().next();
        let original = original.ok_or_else(|| Error::no_such_file(path))?;
        let edits = vec![Edit::new(path, project.read_if_present(path)?, Some(original))];
        let subject = "[record] restore: an altered record".to_owned();
        Ok((Change { subject, edits, ..Change::default() }.into(), None, path.to_owned()))
    })
}
