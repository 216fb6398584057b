//! The remedies that take no judgement, so that Baton can carry them out.

use baton_formats::handoff::Update;
use baton_formats::id::Kind;
use baton_store::change::{Change, Edit};

use crate::base::error::{Error, Result};
use crate::base::finding::Fix;
use crate::conventions::stage_pass::work::Work;
use crate::conventions::stage_pass::{assembly, handoff, layout, plans, stage_plans};
use crate::model::role::Role;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Written};

pub(super) fn apply(
    project: &Project,
    path: &str,
    fix: Fix,
    mode: Mode,
) -> Option<Result<Written>> {
    let draft = match fix {
        Fix::Renumber => return Some(stage_plans::renumber(project, path, mode)),
        Fix::RefreshHandoff => {
            |project: &Project, work: &Work, _: &str| Ok(refresh_handoff(project, work))
        }
        Fix::PointToNewest => {
            |project: &Project, work: &Work, _: &str| point_to_newest(project, work)
        }
        _ if layout::role(path) == Role::Plan => {
            |project: &Project, _: &Work, path: &str| restore(project, path)
        }
        _ => return None,
    };
    Some(assembly::write(project, mode, |work| {
        Ok((draft(project, work, path)?, None, path.to_owned()))
    }))
}

fn restore(project: &Project, path: &str) -> Result<Draft> {
    let id = layout::id_of(Kind::Plan, path).ok_or_else(|| Error::no_such_file(path))?;
    let edit = Edit::new(
        path,
        project.read_if_present(path)?,
        Some(plans::frozen_content(project, path)?),
    );
    Ok(Change {
        subject: format!("[{id}] restore: the frozen text"),
        edits: vec![edit],
        ..Change::default()
    }
    .into())
}

fn refresh_handoff(project: &Project, work: &Work) -> Draft {
    let mut draft =
        Change { subject: "[workspace] update: the handoff file".to_owned(), ..Change::default() }
            .into();
    let next = handoff::corrected_next(work);
    handoff::update(project, &mut draft, Update { next, ..handoff::derived(work) });
    draft
}

fn point_to_newest(project: &Project, work: &Work) -> Result<Draft> {
    let (id, _) =
        work.plans.last_key_value().ok_or_else(|| Error::no_such_file("plans/PLAN-v1.md"))?;
    Ok(Change {
        subject: format!("[{id}] point: make it current"),
        edits: vec![plans::point_to(project, work, *id)?],
        ..Change::default()
    }
    .into())
}
