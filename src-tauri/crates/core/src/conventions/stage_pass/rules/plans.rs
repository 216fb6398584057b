//! The rules about how a plan is written. They apply from the current version on: an earlier one is
//! frozen, and its faults are mended by the version that follows it.

use baton_formats::diff::diff_plans;
use baton_formats::id::Id;
use baton_formats::plan::Plan;

use super::{Finding, Rule};
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::Work;
use crate::workspace::project::Project;

pub(super) fn of_wording(
    work: &Work,
    path: &str,
    id: Id,
    plan: &Plan,
) -> impl Iterator<Item = Finding> {
    let goal = plan.unmeasurable_goal.map(|line| {
        Rule::PlanGoalUnmeasurable.at(
            path,
            line,
            "The goal has no number or date, so no one can tell when it has been reached",
            "In the next version of the plan, say how much is to be done, or by when.",
        )
    });
    let links = plan.stage_plan_links.iter().map(|line| {
        Rule::PlanHyperlink.at(
            path,
            *line,
            "The plan links to a stage-plan's file, which may be renamed",
            "In the next version of the plan, give the stage-plan's ID instead.",
        )
    });
    // "S-02.1" reads as a second S-02.
    let is_repeat = |index: usize| {
        plan.stages[..index].iter().any(|earlier| earlier.id == plan.stages[index].id)
    };
    let substages = plan
        .stages
        .iter()
        .enumerate()
        .filter(move |(index, stage)| stage.id.letter.is_some() || is_repeat(*index))
        .map(|(_, stage)| {
            Rule::PlanSubstage.at(
                path,
                stage.line,
                format!("The stage “{}” has no number of its own", stage.title),
                "Give the stage its own number in the next version of the plan.",
            )
        });
    let applies = is_in_play(work, id);
    goal.into_iter().chain(links).chain(substages).filter(move |_| applies)
}

pub(super) fn undeclared(project: &Project, work: &Work) -> Vec<Finding> {
    let pairs = work.plans.values().zip(work.plans.iter().skip(1));
    let readable = pairs.filter(|(old, (id, new))| {
        is_in_play(work, **id) && old.fault().is_none() && new.fault().is_none()
    });
    let pairs = Vec::from_iter(readable);
    let sets = Vec::from_iter(pairs.iter().map(|(old, (_, new))| vec![*old, *new]));
    // A command that parses nothing does not have to compile the parsers' patterns.
    let compared = work.remembered("undeclared", &sets, |at| {
        let [old, new] = [0, 1].map(|side| project.document(&sets[at][side].path));
        let declared = sets[at][1].plan().and_then(|plan| plan.declared.as_deref());
        let points = diff_plans(&old, &new, declared.unwrap_or_default()).summary.into_iter();
        let silent = points.filter(|point| point.is_undeclared).map(|point| point.label);
        (Vec::from_iter(silent), new.field("diffvsprev").map_or(1, |field| field.line))
    });
    let findings = pairs.iter().zip(compared).filter_map(|((_, (id, new)), (silent, line))| {
        let message =
            format!("{id} has changes that its summary does not mention: {}", silent.join(", "));
        (!silent.is_empty()).then(|| {
            Rule::PlanDiffUndeclared.at(
                &new.path,
                line,
                message,
                "Compare the two versions to make sure that the changes were intended. This \
                 warning goes away with the next version.",
            )
        })
    });
    findings.collect()
}

pub(super) fn is_in_play(work: &Work, id: Id) -> bool {
    work.current_plan().is_some_and(|(current, _)| id >= current)
}
