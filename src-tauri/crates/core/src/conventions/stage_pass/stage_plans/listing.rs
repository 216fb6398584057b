//! Lists of stage-plans, which can have thousands of cards.

use std::sync::Arc;

use baton_formats::id::Id;
use rayon::prelude::*;
use serde::{Serialize, Serializer};

use super::{Card, lease_on};
use crate::base::page::Page;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::work::Work;
use crate::ledger::leases::Lease;
use crate::model::column::Column;
use crate::workspace::project::Project;

const CARDS_AT_A_TIME: usize = 512;

/// A list whose cards are made as they are read, so that they are never all in memory.
pub struct Listing {
    work: Arc<Work>,
    /// Each listed pass's place, with the lease on it.
    shown: Vec<(usize, Option<Box<Lease>>)>,
}

pub fn list(project: &Project) -> Vec<Card> {
    list_some(project, None, None, Page { offset: 0, limit: u32::MAX }).cards().collect()
}

/// One page of those in a column and a stage.
pub fn list_some(
    project: &Project,
    column: Option<Column>,
    stage: Option<Id>,
    page: Page,
) -> Listing {
    let work = work_of(project);
    let fitting = work.passes.iter().enumerate().filter(|(_, pass)| {
        column.is_none_or(|column| pass.column == column)
            && (stage.is_none() || work.stage_number_of(pass) == stage)
    });
    let shown = fitting.skip(page.offset as usize).take(page.limit as usize);
    let shown = shown.map(|(at, pass)| (at, lease_on(project, pass).map(Box::new))).collect();
    Listing { work, shown }
}

impl Listing {
    pub fn cards(&self) -> impl Iterator<Item = Card> {
        let card = |(at, lease): &(usize, Option<Box<Lease>>)| {
            Card::with_lease(&self.work, &self.work.passes[*at], lease.as_deref().cloned())
        };
        let batches = self.shown.chunks(CARDS_AT_A_TIME);
        batches
            .flat_map(move |batch| Vec::from_par_iter(batch.par_iter().with_min_len(128).map(card)))
    }

    /// Whether the project has any stage-plans, listed or not.
    pub fn project_has_any(&self) -> bool {
        !self.work.passes.is_empty()
    }
}

impl Serialize for Listing {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.cards())
    }
}
