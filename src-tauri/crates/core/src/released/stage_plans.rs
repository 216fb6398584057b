//! An agent's wait for a person's word on its pass.

use std::sync::Arc;
use std::time::Duration;

use baton_formats::id::Id;
use serde::Serialize;

use crate::base::error::Result;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::lookup::find;
use crate::conventions::stage_pass::sign_off::signed_off_by;
use crate::model::column::Column;
use crate::views::waiting;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize)]
pub struct Awaited {
    pub id: Id,
    pub column: Column,
    /// The reviewer's, if the pass was sent back.
    pub note: Option<String>,
    /// Who signed it off, so that the agent may close it.
    pub signed_off_by: Option<String>,
}

/// Returns when the pass is closed, sent back or signed off, or at once if it already is.
pub fn wait(project: &Arc<Project>, target: &str, limit: Duration) -> Result<Awaited> {
    waiting::until_said(project, target, limit, verdict_on)
}

fn verdict_on(project: &Project, target: &str) -> Result<Option<Awaited>> {
    let work = work_of(project);
    let pass = find(&work, target)?;
    let note =
        work.reviews.send_back(pass.id).filter(|_| !pass.is_closed()).map(|sent| sent.note.clone());
    let signed_off_by = signed_off_by(project, &work, &*project.ledger()?, pass);
    Ok((pass.is_closed() || note.is_some() || signed_off_by.is_some()).then_some(Awaited {
        id: pass.id,
        column: pass.column,
        note,
        signed_off_by,
    }))
}
