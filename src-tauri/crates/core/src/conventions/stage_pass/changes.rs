//! Bringing a `Work` up to date, and forgetting what is known of the passes that a change reaches.

use std::collections::BTreeSet;
use std::sync::Arc;

use baton_formats::id::Id;

use super::flow::REACH;
use super::layout;
use super::work::{Kept, Pass, Work, sort_artifacts};
use crate::base::cache::Cache;
use crate::base::finding::Rule;
use crate::ledger::questions;
use crate::model::role::Role;
use crate::workspace::file::File;
use crate::workspace::lineage::Difference;
use crate::workspace::places;
use crate::workspace::snapshot::Files;

/// `None` if the change may reach any pass: one of a plan or the config, or a file that is gone, which any may cite.
pub(super) fn apply(work: &mut Work, files: &Arc<Files>, differences: &[Difference]) -> Option<()> {
    let (mut edited, mut added) = (BTreeSet::new(), BTreeSet::new());
    for Difference { path, is_new_or_gone } in differences {
        let file = files.file(path).filter(|_| path != places::CONFIG)?;
        match layout::role(path) {
            Role::StagePlan => {
                let id = replace_stage_plan(work, file)?;
                added.extend(is_new_or_gone.then_some(id));
            }
            Role::Artifact | Role::Data => replace_artifact(work, file),
            Role::Handoff => {
                work.handoff = None;
                work.add(file);
            }
            Role::Other => continue,
            _ => return None,
        }
        edited.extend(layout::owner_of(path));
    }
    work.indexed = Arc::clone(files);
    work.questions = questions::open(files).cloned().collect();
    work.derived = Cache::default();
    for at in reached(work, &edited, &added) {
        work.passes[at].kept = Kept::default();
    }
    Some(())
}

fn replace_stage_plan(work: &mut Work, file: &File) -> Option<Id> {
    let id = layout::owner_of(&file.path)?;
    if let Some(at) = work.places_of(id).find(|at| work.passes[*at].file.path == file.path) {
        work.passes.remove(at);
    }
    work.add(file);
    let new = work.passes.pop_if(|pass| pass.file.path == file.path)?;
    let at = work.passes.partition_point(|pass| (pass.id, &pass.file.path) < (id, &file.path));
    work.passes.insert(at, new);
    Some(id)
}

fn replace_artifact(work: &mut Work, file: &File) {
    let folder = layout::pass_of(&file.path).map(|(id, _)| id);
    work.artifacts.entry(folder).or_default().retain(|other| other.path != file.path);
    work.add(file);
    work.artifacts.entry(folder).and_modify(|files| sort_artifacts(files));
}

/// The places of the edited passes, of the later ones that may take their items, and of those that may refer to a new one.
fn reached(work: &Work, edited: &BTreeSet<Id>, added: &BTreeSet<Id>) -> Vec<usize> {
    let all = work.passes.len();
    let near = edited.iter().map(|id| work.places_of(*id));
    let near = near.flat_map(|own| own.start..all.min(own.end + REACH));
    // Twins look back from the same place.
    let near = near.flat_map(|at| work.places_of(work.passes[at].id));
    let later = edited.first().map_or(all, |id| work.places_of(*id).end)..all;
    let naming = later.filter(|at| {
        work.files_of(&work.passes[*at]).flat_map(File::mentions).any(|id| edited.contains(&id))
    });
    let refers = |Pass { outline, kept, .. }: &Pass| {
        outline.carried_over.is_some_and(|id| added.contains(&id))
            || kept.findings.iter().any(|finding| finding.rule == Rule::ReferenceUnknown)
    };
    let referring = (0..all).filter(|at| !added.is_empty() && refers(&work.passes[*at]));
    near.chain(naming).chain(referring).collect()
}
