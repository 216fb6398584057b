//! What a sync has to do for plans and stage-plans, whose numbers two people may both have used.

mod collisions;
mod crossings;
mod renumbering;

use baton_formats::id::Kind;
use baton_formats::markdown::Document;
use baton_formats::merge::{self, Sides};
use baton_formats::plan;
use baton_store::change::{Change, Writer};
use baton_store::git::Repo;
use baton_store::git::merge::Settled;
use collisions::Taken;

pub(super) use collisions::find;
pub(super) use crossings::sent_back_and_closed;

use super::{handoff, layout};
use crate::base::error::Result;
use crate::contract::merging::{Clashing, Reconciliation};
use crate::conventions::stage_pass::assembly::work_of;
use crate::model::event::without_prefix;
use crate::model::role::Role;
use crate::workspace::project::Project;
use crate::workspace::saving::Draft;

pub(super) fn settle(clash: &Clashing) -> Option<Settled> {
    let merged = match layout::role(clash.path) {
        Role::Handoff => merge::handoff(clash.sides?),
        Role::Pointer => later_pointer(clash.sides?),
        _ => None,
    };
    merged.map(Settled::Bytes)
}

impl Reconciliation for Taken {
    fn moves(&self, repo: &Repo, path: &str) -> bool {
        Taken::moves(self, repo, path)
    }

    fn before_merge(&self, project: &Project, repo: &Repo, writer: &Writer) -> Result<Vec<String>> {
        renumbering::apply(project, repo, writer, self)
    }

    fn after_merge(
        &self,
        project: &Project,
        repo: &Repo,
        writer: &Writer,
        [own, other]: &[Vec<String>; 2],
    ) -> Vec<String> {
        let is_renumbered = |subject: &String| {
            self.ids.iter().any(|id| without_prefix(subject).starts_with(&format!("[{id}]")))
        };
        let own: Vec<_> = own.iter().filter(|subject| !is_renumbered(subject)).cloned().collect();
        let mut remarks = crossings::remarks(&own, other, &work_of(project));
        remarks.extend(recompute_handoff(project, repo, writer).err().map(|error| error.message));
        remarks
    }
}

/// Each side's file was true of that side alone.
fn recompute_handoff(project: &Project, repo: &Repo, writer: &Writer) -> Result<()> {
    let work = work_of(project);
    let subject = "[sync] update: the handoff file".to_owned();
    let mut draft = Draft::from(Change { subject, ..Change::default() });
    handoff::update_if_present(project, &work, &mut draft, |update| {
        update.next = handoff::corrected_next(&work);
    });
    let is_stale = draft.change.edits.iter().any(|edit| edit.before != edit.after);
    if is_stale && repo.uncommitted(&[layout::HANDOFF])?.is_empty() {
        project.save_with(Some(writer), draft)?;
    }
    Ok(())
}

fn later_pointer(Sides { ours, theirs, .. }: Sides) -> Option<Vec<u8>> {
    let named = |bytes| {
        plan::read_pointer(&Document::read(bytes))
            .map(|id| id.value)
            .filter(|id| id.kind == Kind::Plan)
    };
    Some(if named(ours)? > named(theirs)? { ours } else { theirs }.to_vec())
}
