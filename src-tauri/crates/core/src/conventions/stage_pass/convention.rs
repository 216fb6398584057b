use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Document;
use baton_store::change::Edit;
use baton_store::git::Repo;
use baton_store::git::history::Commit;
use baton_store::git::merge::Settled;

use super::lookup::{find, find_open};
use super::protection;
use super::reader::StagePass;
use super::rules::{self, Moment};
use super::stage_plans::{self, Card, CloseRequest};
use super::{
    evidence, export, fixes, handoff, items, layout, reconciling, reviews, sign_off, versions,
};
use crate::base::error::{Error, Result};
use crate::base::finding::{Finding, Fix, Rule};
use crate::contract::convention::{Checked, Convention};
use crate::contract::merging::{Clashing, Reconciliation};
use crate::contract::moves::Step;
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::keys::Signer;
use crate::ledger::records::Ledger;
use crate::ledger::transaction::Recorded;
use crate::model::check::{Badge, ItemCheck};
use crate::model::column::{Column, Effect};
use crate::model::event::{EventKind, Subject, Told, without_prefix};
use crate::model::evidence::Evidence;
use crate::model::field::{Field, Values};
use crate::model::goal::{Goal, Group};
use crate::model::item::{Item, ItemDocument, ItemKey};
use crate::model::problem::Problem;
use crate::model::role::Role;
use crate::report::contribution::Contribution;
use crate::report::model::Section;
use crate::report::period::Landmark;
use crate::report::sources::Sources;
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::reader::Reader;
use crate::workspace::saving::edited;
use crate::workspace::saving::{Draft, Mode, Written};

impl Convention for StagePass {
    fn is_used(&self, project: &Project) -> bool {
        let work = work_of(project);
        !work.passes.is_empty() || !work.plans.is_empty() || work.pointer.is_some()
    }

    fn goal(&self, project: &Project) -> Option<Goal> {
        let work = work_of(project);
        let (id, plan) = work.current_plan()?;
        Some(Goal {
            name: plan.title.clone(),
            text: plan.goal.clone(),
            plan: Some(id.to_string()),
            start: work.plans.values().filter_map(|file| file.plan()?.frozen_on()).min(),
            deadline: plan.deadline,
            met: reviews::met(&work, None),
        })
    }

    fn groups(&self, project: &Project) -> Vec<Group> {
        let work = work_of(project);
        let stages = work.current_plan().into_iter().flat_map(|(_, plan)| &plan.stages);
        let groups = stages.map(|stage| Group {
            key: stage.id.to_string(),
            title: stage.title.clone(),
            code: Some(stage.id.to_string()),
            estimated: stage.estimated_sessions,
            is_complete: reviews::met(&work, Some(stage)).is_some(),
        });
        groups.collect()
    }

    fn badges(&self, project: &Project, item: &Item) -> Vec<Badge> {
        with_pass(project, item, |work, pass| {
            items::badges(work, pass, &Card::with_clock(project, work, pass))
        })
    }

    fn effect(&self, item: &Item, to: Column) -> Effect {
        items::effect(
            if item.is_untouched && to == item.column { Column::UpNext } else { item.column },
            to,
        )
    }

    fn documents(&self, project: &Project, item: &Item) -> Vec<ItemDocument> {
        with_pass(project, item, |work, pass| {
            work.files_of(pass).map(|file| ItemDocument::file(file.title(), &file.path)).collect()
        })
    }

    fn evidence(&self, project: &Project, path: &str, document: &Document) -> Vec<Evidence> {
        match layout::role(path) {
            Role::Artifact | Role::StagePlan => {
                let all = evidence::of_document(project, &work_of(project), path, document);
                all.into_iter().map(|(evidence, _)| evidence).collect()
            }
            _ => Vec::new(),
        }
    }

    fn check(&self, project: &Project) -> Checked {
        let mut report = rules::check(project, &work_of(project));
        report.unchecked.retain(|_| self.is_used(project));
        let mut followed = super::flow::problems(&work_of(project), None);
        let is_told = |path: &str| {
            report.findings.iter().any(|one| one.rule == Rule::FamilyRelabel && one.path == path)
        };
        followed.retain(|problem| problem.rule != "items-relabelled" || !is_told(&problem.path));
        Checked {
            problems: report
                .findings
                .into_iter()
                .map(problem)
                .chain(super::strays::find(&project.snapshot()))
                .chain(super::strays::linked_folders(&project.folder))
                .chain(followed)
                .collect(),
            unchecked: report.unchecked,
        }
    }

    fn fix(&self, project: &Project, path: &str, fix: Fix, mode: Mode) -> Option<Result<Written>> {
        fixes::apply(project, path, fix, mode)
    }

    fn close_checks(&self, project: &Project, item: &Item) -> Vec<ItemCheck> {
        with_pass(project, item, |work, pass| {
            let checks = stage_plans::checklist(
                project,
                work,
                pass,
                rules::of_pass_in_full(project, work, pass, Moment::AtClose),
            );
            let check = |check: stage_plans::Check| ItemCheck {
                outcome: check.outcome,
                text: check.text,
                finding: check.finding.map(problem),
            };
            checks.into_iter().map(check).collect()
        })
    }

    fn version(&self, project: &Project, item: &Item) -> String {
        with_pass(project, item, versions::seen_version)
    }

    fn plan(&self, project: &Project, item: &Item, step: &Step) -> Result<Draft> {
        let work = work_of(project);
        let pass = find_open(&work, &item.path)?;
        match *step {
            Step::Start => stage_plans::start_draft(project, &work, pass),
            Step::SendBack { note } => stage_plans::send_back_draft(project, &work, pass, note),
            Step::Close { note, waiver } => {
                let request =
                    CloseRequest { note: note.map(str::to_owned), ..CloseRequest::default() };
                // It opens no stage-plan, so there is no number to claim.
                Ok(stage_plans::close_draft(project, &work, pass, waiver, &request, Mode::DryRun)?
                    .0)
            }
            Step::Cancel { .. } => Err(Error::refused(
                "not-cancellable",
                format!("{} is a stage-plan, so it cannot be cancelled, only replaced.", item.id),
                "Replace it with another stage-plan. On the command line, use `baton sp \
                 supersede`.",
            )),
            Step::Judge { .. } => Err(crate::contract::usual::unknown_step(item)),
            Step::Tick { .. } => {
                let message = format!("The boxes in {} can only be ticked by its agent.", item.id);
                Err(Error::refused(
                    "read-only",
                    message,
                    "Send the stage-plan back with a note instead.",
                ))
            }
        }
    }

    fn protection(&self, project: &Project, path: &str) -> Option<Error> {
        protection::of(project, path)
    }

    fn set_fields(&self, project: &Project, item: &Item, values: &mut Values) -> Result<Vec<Edit>> {
        let own = Vec::from_iter(
            values.extract_if(.., |(field, _)| matches!(field, Field::Title | Field::Owner)),
        );
        let before = project.read(&item.file)?;
        let after = edited(&item.file, &before, |editor| {
            own.iter().try_for_each(|(field, value)| match field {
                Field::Title => {
                    editor.set_title(&item.id, value);
                    Ok(())
                }
                _ => {
                    editor.set_field("For", if value.is_empty() { "—" } else { value }, &["status"])
                }
            })
        })?;
        Ok(Vec::from_iter(
            (after != before).then(|| Edit::new(&item.file, Some(before), Some(after))),
        ))
    }

    fn sign_off(
        &self,
        project: &Project,
        item: &Item,
        note: Option<String>,
        signer: &Signer,
        mode: Mode,
    ) -> Result<Recorded> {
        sign_off::sign_off(project, &item.path, &note, None, signer, mode)
    }

    fn signed_off_by(&self, project: &Project, ledger: &Ledger, item: &Item) -> Option<String> {
        with_pass(project, item, |work, pass| sign_off::signed_off_by(project, work, ledger, pass))
    }

    fn follow_question(&self, project: &Project, draft: &mut Draft, path: &str, is_open: bool) {
        handoff::update_if_present(project, &work_of(project), draft, |update| {
            handoff::set_blocker(update, path, is_open)
        });
    }

    fn subject_of(&self, commit: &Commit) -> Option<String> {
        let mut kinds = [Kind::StagePlan, Kind::Plan].into_iter();
        kinds
            .find_map(|kind| Id::leading(kind, without_prefix(&commit.subject)))
            .map(|(id, _)| id.to_string())
    }

    fn tell<'a>(&self, &Subject { tag, verb, text, .. }: &Subject<'a>) -> Option<Told<'a>> {
        let is_plan = Id::leading(Kind::Plan, tag).is_some();
        let (kind, verb) = match verb {
            "met" => (EventKind::Review, "Marked complete"),
            "not" => (EventKind::Review, "Marked incomplete"),
            "restore" if is_plan => (EventKind::Plan, "Restored"),
            _ if is_plan => (EventKind::Plan, "Plan"),
            "renumber" => (EventKind::Open, "Renumbered"),
            "supersede" => (EventKind::Supersede, "Replaced"),
            "spot" => (EventKind::Review, "Checked"),
            _ => return None,
        };
        Some((kind, verb, text))
    }

    fn contribute(&self, sources: &Sources, summary: &mut Contribution) {
        export::contribute(sources, &work_of(sources.project), summary);
    }

    fn account_for(&self, sources: &Sources, item: &Item, summary: &mut Contribution) {
        with_pass(sources.project, item, |work, pass| {
            export::account_for(sources, work, pass, summary)
        });
    }

    fn result_of(&self, sources: &Sources, item: &Item) -> String {
        with_pass(sources.project, item, |work, pass| export::result_of(sources, work, pass))
    }

    fn landmarks(&self, project: &Project) -> Vec<Landmark> {
        let landmark = |(id, file): (&Id, &File)| Landmark {
            name: id.to_string(),
            path: file.path.clone(),
            day: file.plan().and_then(|plan| plan.frozen_on()),
        };
        work_of(project).plans.iter().map(landmark).collect()
    }

    fn landmark_for(&self, typed: &str) -> Option<String> {
        // "Plan 5 December" would name no version.
        let is_whole = Id::leading(Kind::Plan, typed).is_none_or(|(_, rest)| rest.is_empty());
        Id::typed(Kind::Plan, typed).filter(|_| is_whole).map(|id| id.to_string())
    }

    fn compare_plans(
        &self,
        project: &Project,
        from: Option<&str>,
        to: Option<&str>,
    ) -> Option<Result<(String, Vec<Section>)>> {
        Some(export::diff(project, from, to))
    }

    fn settle(&self, _project: &Project, clash: &Clashing) -> Option<Settled> {
        reconciling::settle(clash)
    }

    fn crossings(&self, project: &Project) -> Vec<Problem> {
        reconciling::sent_back_and_closed(&work_of(project))
    }

    fn reconcile(
        &self,
        repo: &Repo,
        base: Option<&str>,
        theirs: Option<&str>,
        may_write: bool,
    ) -> Result<Option<Box<dyn Reconciliation>>> {
        Ok(Some(Box::new(reconciling::find(repo, base, theirs, may_write)?)))
    }
}

/// The default if its file has just gone.
fn with_pass<T: Default>(
    project: &Project,
    item: &Item,
    look: impl FnOnce(&Work, &Pass) -> T,
) -> T {
    let work = work_of(project);
    find(&work, &item.path).map(|pass| look(&work, pass)).unwrap_or_default()
}

fn problem(finding: Finding) -> Problem {
    let item = finding.stage_plan.map(|id| ItemKey::new(StagePass.about().name, &id.to_string()));
    Problem::settled(finding, item)
}
