//! Marking a stage's exit criteria, or the goal, as met. The plan is frozen, so this is a record.

use baton_formats::id::{Id, Kind};
use baton_formats::plan::Stage;
use baton_formats::record::Review;
use baton_formats::words::{key, one_line};

use crate::base::environment::day_of;
use crate::base::error::{Error, Result};
use crate::base::input::optional;
use crate::conventions::stage_pass::assembly;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::ledger::reviews::{draft, latest_on};
use crate::model::goal::Met;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

/// `target` is a stage's ID, or `goal`.
pub fn mark(
    project: &Project,
    target: &str,
    is_met: bool,
    note: &Option<String>,
    mode: Mode,
) -> Result<Written> {
    assembly::write(project, mode, |work| {
        let unknown = || {
            Error::failed(
                "not-found",
                format!("The current plan has no {target}."),
                "Name a stage, such as S-02, or “goal”.",
            )
        };
        let (id, plan) = work.current_plan().ok_or_else(unknown)?;
        let named = || {
            plan.stages
                .iter()
                .find(|stage| Some(stage.id) == Id::typed(Kind::Stage, target))
                .ok_or_else(unknown)
        };
        let stage = if key(target) == "goal" { None } else { Some(named()?) };
        let name = stage.map_or("goal".to_owned(), |stage| format!("{} {}", stage.id, stage.title));
        let state = if is_met { "met" } else { "not met" };
        if met(work, stage).is_some() == is_met {
            let message = match (stage, is_met) {
                (Some(stage), true) => format!("The stage “{}” is already complete.", stage.title),
                (Some(stage), false) => {
                    format!("The stage “{}” is not marked as complete.", stage.title)
                }
                (None, true) => "The goal is already marked as reached.".to_owned(),
                (None, false) => "The goal is not marked as reached.".to_owned(),
            };
            return Err(Error::conflict("already-marked", message, "There is nothing to do."));
        }
        let review =
            review(work, stage, is_met, optional(note).map(str::to_owned)).ok_or_else(unknown)?;
        let mut draft =
            draft(project, work, Some(id.to_string()), format!("{state}: {name}"), review);
        let is_within = |pass: &&Pass| stage.is_none() || work.stage_of(pass) == stage;
        let open: Vec<_> = work
            .passes
            .iter()
            .filter(|pass| is_met && !pass.is_closed())
            .filter(is_within)
            .take(9)
            .map(|pass| pass.id.to_string())
            .collect();
        draft.remarks.extend(
            (!open.is_empty())
                .then(|| format!("These stage-plans are still open: {}.", open.join(", "))),
        );
        Ok((draft, stage.map(|stage| stage.id), work.plans[&id].path.clone()))
    })
}

/// Of the goal if `stage` is `None`. Where two people disagree unknowingly, it is not met.
pub(crate) fn met(work: &Work, stage: Option<&Stage>) -> Option<Met> {
    let marks =
        latest_on(work, &review(work, stage, true, None)?).into_iter().map(|record| match &record
            .body
        {
            Review::Milestone { is_met: true, note, .. } => {
                Some(Met { by: record.by.clone(), day: day_of(record.at), note: note.clone() })
            }
            _ => None,
        });
    marks.collect::<Option<Vec<_>>>()?.pop()
}

fn review(
    work: &Work,
    stage: Option<&Stage>,
    is_met: bool,
    note: Option<String>,
) -> Option<Review> {
    let (id, plan) = work.current_plan()?;
    let words = match stage {
        Some(stage) => one_line(&format!(
            "{}: {}",
            stage.title,
            stage.exit_criteria.as_deref().unwrap_or_default()
        )),
        None => plan.goal.clone()?,
    };
    Some(Review::Milestone { plan: id, stage: stage.map(|stage| stage.id), words, is_met, note })
}
