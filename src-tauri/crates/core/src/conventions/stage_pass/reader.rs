use std::collections::BTreeSet;

use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_formats::status::Phase;
use baton_formats::version;
use baton_store::git::Repo;
use baton_store::git::history::History;
use rayon::prelude::*;

use super::assembly::work_in;
use super::layout::{self, ARTIFACTS, HANDOFF, PLANS, POINTER, STAGE_PLANS};
use super::{facts, items};
use crate::model::about::{About, Noun};
use crate::model::item::Item;
use crate::model::role::Role;
use crate::workspace::history::Changes;
use crate::workspace::reader::{Claim, Reader, Reading, Source};
use crate::workspace::snapshot::Snapshot;

pub(crate) struct StagePass;

impl Reader for StagePass {
    fn about(&self) -> &'static About {
        const ABOUT: About = About {
            name: layout::NAME,
            title: "Stage-pass",
            item: Noun::new("stage-plan", "stage-plans"),
            group: Noun::new("stage", "stages"),
            dropped: "Replaced",
            looked_for: &[
                ("plans/PLAN-v1.md", "The agreed versions of the plan"),
                ("stage-plan/SP-001-….md", "One stage-plan for each handoff"),
                ("artifacts/SP-001/", "What each stage-plan produced"),
                (HANDOFF, "Where the last agent stopped"),
            ],
            scopes: &[PLANS, STAGE_PLANS, ARTIFACTS, HANDOFF, "AGENTS.md", "CLAUDE.md"],
            markers: &[STAGE_PLANS, POINTER, "plans/PLAN-v1.md"],
            ..About::PLAIN
        };
        &ABOUT
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        match layout::role(path) {
            Role::Other => None,
            Role::Data => Some(Claim::to_list(Role::Data)),
            role => Some(Claim::to_read(role)),
        }
    }

    fn read(&self, source: &Source) -> Reading {
        facts::read(source)
    }

    fn items(&self, snapshot: &Snapshot) -> Vec<Item> {
        let work = work_in(snapshot);
        work.passes
            .par_iter()
            .with_min_len(256)
            .map(|pass| items::item(self.about(), &work, pass))
            .collect()
    }

    /// A closed stage-plan's card says nothing of other stage-plans, or of git.
    fn changed_items(
        &self,
        snapshot: &Snapshot,
        known: &[Item],
        edited: &[usize],
    ) -> Option<Vec<Item>> {
        let work = work_in(snapshot);
        let ids = edited.iter().map(|at| Id::typed(Kind::StagePlan, &known[*at].id));
        let ids = ids.collect::<Option<BTreeSet<_>>>()?;
        // Where a number is used twice, the keys depend on the order.
        let is_single = |id: &Id| work.passes_numbered(*id).len() == 1;
        ids.iter().all(is_single).then_some(())?;
        let changed =
            work.passes.iter().filter(|pass| !pass.column.is_closed() || ids.contains(&pass.id));
        changed
            .map(|pass| is_single(&pass.id).then(|| items::item(self.about(), &work, pass)))
            .collect()
    }

    fn may_protect(&self, folder: &baton_store::Folder, path: &str) -> bool {
        super::protection::may_apply(folder, path)
    }

    fn id_in(&self, path: &str) -> Option<String> {
        layout::owner_of(path).map(|id| id.to_string())
    }

    fn finished_in(&self, _snapshot: &Snapshot, path: &str, bytes: &[u8]) -> Vec<String> {
        let is_done =
            Document::read(bytes).status().is_some_and(|status| status.phase() == Phase::Done);
        Vec::from_iter(self.id_in(path).filter(|_| is_done))
    }

    fn renumberings(&self, repo: &Repo, history: &History) -> Changes {
        super::renumberings::find(repo, history)
    }

    fn name_for(&self, typed: &str) -> Option<String> {
        let id = match layout::role(typed) {
            Role::StagePlan => layout::id_of(Kind::StagePlan, typed),
            _ if typed.bytes().all(|byte| byte.is_ascii_digit()) => {
                typed.parse().ok().map(|number| Id::new(Kind::StagePlan, number))
            }
            _ => Id::leading(Kind::StagePlan, typed)
                .filter(|(_, rest)| rest.is_empty())
                .map(|(id, _)| id),
        };
        id.map(|id| id.to_string())
    }

    fn approved_version(&self, path: &str, bytes: &[u8]) -> Option<String> {
        (layout::role(path) == Role::StagePlan).then(|| version::of_stage_plan(bytes))
    }

    fn sought(&self, snapshot: &Snapshot) -> Vec<String> {
        let work = work_in(snapshot);
        let outputs =
            work.unsettled().flat_map(|pass| super::rules::outputs_to_look_for(&work, pass));
        outputs.flat_map(|(.., places)| places).collect()
    }

    fn surroundings(&self, snapshot: &Snapshot) -> Vec<String> {
        work_in(snapshot).missing_outputs.iter().map(|missing| format!("{missing:?}")).collect()
    }
}
