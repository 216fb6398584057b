//! The remedies that take no judgement, so that Baton can carry them out.

use baton_formats::handoff::Update;
use baton_formats::id::Kind;
use baton_store::change::{Change, Edit};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::layout::{self, Role};
use crate::saving::Draft;
use crate::snapshot::Snapshot;
use crate::{Error, Mode, Project, Result, Written, handoff, ledger, plans, rules, stage_plans};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Fix {
    Renumber,
    RefreshHandoff,
    PointToNewest,
    /// Puts back a frozen plan or a record.
    Restore,
    /// Needs a summary, and so goes through `plans::bump`. `apply` restores instead.
    NewVersion,
    RebuildClaims,
}

/// Carries out the remedy of the first finding about `path` that has one.
pub fn apply(project: &Project, path: &str, mode: Mode) -> Result<Written> {
    let fix = rules::check(project)
        .findings
        .into_iter()
        .filter(|finding| finding.path == path)
        .find_map(|finding| finding.fix);
    let fix = fix.ok_or_else(|| {
        Error::refused(
            "nothing-to-fix",
            format!("Baton has no remedy to carry out for {path}."),
            "Each finding says what to do by hand.",
        )
    })?;
    if fix == Fix::Renumber {
        return stage_plans::renumber(project, path, mode);
    }
    if fix == Fix::RebuildClaims {
        return Ok(Written {
            id: None,
            path: path.to_owned(),
            saved: ledger::rebuild(project, mode)?,
        });
    }
    project.write(mode, |snapshot| {
        let draft = match fix {
            Fix::RefreshHandoff => refresh_handoff(project, snapshot),
            Fix::PointToNewest => point_to_newest(project, snapshot)?,
            _ => restore(project, path)?,
        };
        Ok((draft, None, path.to_owned()))
    })
}

fn refresh_handoff(project: &Project, snapshot: &Snapshot) -> Draft {
    let mut draft =
        Change { subject: "[workspace] update: the handoff file".to_owned(), ..Change::default() }
            .into();
    let next = handoff::corrected_next(snapshot);
    handoff::update(project, &mut draft, Update { next, ..handoff::derived(snapshot) });
    draft
}

fn point_to_newest(project: &Project, snapshot: &Snapshot) -> Result<Draft> {
    let (id, _) =
        snapshot.plans.last_key_value().ok_or_else(|| Error::no_such_file("plans/PLAN-v1.md"))?;
    Ok(Change {
        subject: format!("[{id}] point: make it current"),
        edits: vec![plans::point_to(project, snapshot, *id)?],
        ..Change::default()
    }
    .into())
}

fn restore(project: &Project, path: &str) -> Result<Draft> {
    let (subject, original) =
        match layout::id_of(Kind::Plan, path).filter(|_| layout::role(path) == Role::Plan) {
            Some(id) => {
                (format!("[{id}] restore: the frozen text"), plans::frozen_content(project, path)?)
            }
            None => {
                let original =
                    project.contents(project.history()?.of(path).first()).into_values().next();
                (
                    "[record] restore: an altered record".to_owned(),
                    original.ok_or_else(|| Error::no_such_file(path))?,
                )
            }
        };
    Ok(Change {
        subject,
        edits: vec![Edit::new(path, project.read_if_present(path)?, Some(original))],
        ..Change::default()
    }
    .into())
}
