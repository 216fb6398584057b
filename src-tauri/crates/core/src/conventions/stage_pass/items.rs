//! A stage-plan as an item, and what its card says.

use baton_formats::status::{Phase, Status};
use baton_formats::verify::State;
use baton_formats::words::count;

use super::facts::{Judged, PassFacts};
use super::flow;
use super::stage_plans::Card;
use crate::base::finding::Rule;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::model::about::About;
use crate::model::check::{Badge, Tone};
use crate::model::column::{Column, Effect};
use crate::model::item::{Acceptance, Item};

pub(super) fn item(about: &About, work: &Work, pass: &Pass) -> Item {
    let PassFacts { plan, checked_by } = pass.facts_once();
    let (id, is_open) = (pass.id.to_string(), !pass.is_closed());
    let status = plan.status.as_ref().filter(|_| pass.file.fault().is_none());
    let is_forced = pass.is_closed() && !plan.waived.is_empty();
    let checked_by = checked_by.filter(|_| !is_open);
    let forced_because = Some(plan.waived_because.clone().unwrap_or_else(|| "none".to_owned()));
    Item {
        column: pass.column,
        status: status.map(|status| status.word.clone()),
        status_note: status.map(|status| status.note.clone()).filter(|note| !note.is_empty()),
        is_finished: pass.phase() == Phase::Done,
        group: work.stage_of(pass).map(|stage| stage.id.to_string()),
        labels: Vec::from_iter(plan.scope.clone()),
        owner: plan.addressee.clone(),
        closed_on: pass.closed_on(),
        is_blocked: status.is_some_and(Status::is_blocked),
        questions: work.questions_for(pass).map(|file| file.path.clone()).collect(),
        sent_back: work
            .reviews
            .send_back(pass.id)
            .filter(|_| is_open)
            .map(|sent| sent.note.clone()),
        acceptance: (is_forced || checked_by.is_some()).then_some(Acceptance {
            by: checked_by,
            note: None,
            forced_because: forced_because.filter(|_| is_forced),
            has_changed_since: false,
        }),
        is_in_hand: work.handoff.as_ref().is_some_and(|handoff| handoff.next == Some(pass.id)),
        is_untouched: pass.column == Column::InProgress && work.is_untouched(pass),
        fault: pass.file.fault().cloned(),
        name: id.clone(),
        ..Item::new(about, &id, pass.file.title(), &pass.file.path)
    }
}

pub(super) fn badges(work: &Work, pass: &Pass, card: &Card) -> Vec<Badge> {
    // A mismatch is not among these, since the verify block's own badge shows it.
    let faults = [
        (Rule::SpDuplicateId, "Number used twice"),
        (Rule::OutputMissing, "Output missing"),
        (Rule::VerifyMissing, "No evidence"),
        (Rule::SignOffMissing, "Not signed off"),
    ];
    let broken = faults.into_iter().filter(|(rule, _)| card.errors.contains(rule));
    let mut badges: Vec<_> = broken.map(|(_, text)| Badge::new(Tone::Bad, text)).collect();
    // A block that only states its requirements is no news before the work is done.
    let is_news = |Judged { verdict, .. }: &&Judged| {
        verdict.state != State::Incomplete
            && !(card.carried_over.is_some() && verdict.is_unfinished)
    };
    badges.extend(
        work.verdict_of(pass).as_ref().map(|(_, judged)| judged).filter(is_news).map(Judged::badge),
    );
    // A shortfall in its own block has said so already.
    let is_told = card.errors.contains(&Rule::VerifyMismatch);
    let followed = if is_told { Vec::new() } else { flow::problems(work, Some(pass)) };
    let mut followed = followed.into_iter().filter_map(|problem| problem.configured(&work.config));
    badges.extend(followed.next().map(|problem| {
        let text = problem.rule.replace("items-", "Items ");
        Badge::new(Tone::Warn, text).explained(Some(problem.message))
    }));
    badges.extend(match (card.spot_checks.right, card.spot_checks.wrong) {
        (0, 0) => None,
        (right, 0) => Some(Badge::new(Tone::Ok, format!("{right} spot-checked"))),
        (_, wrong) => Some(Badge::new(Tone::Bad, count(wrong as usize, "wrong row"))),
    });
    let plain = |text: String| Badge::new(Tone::Plain, text);
    badges.extend(card.carried_over.map(|next| plain(format!("Continued in {next}"))));
    let has_own_word = match card.column {
        Column::Other => !card.errors.contains(&Rule::Unreadable),
        _ => card.status.as_deref() == Some("partial"),
    };
    let word = has_own_word.then(|| card.status.clone().unwrap_or_else(|| "No status".to_owned()));
    badges.extend(word.map(|word| plain(word).explained(card.status_note.clone())));
    badges.extend(
        card.closed_by
            .filter(|_| card.column == Column::Superseded)
            .map(|by| plain(format!("Replaced by {by}"))),
    );
    let is_timed = card.column == Column::UpNext || card.due_at.is_some();
    badges.extend(card.time_box.clone().filter(|_| is_timed).map(|time| Badge {
        until: card.due_at,
        detail: Some(format!("Time limit: {time}")),
        ..plain(time)
    }));
    badges
}

pub(crate) fn effect(from: Column, to: Column) -> Effect {
    use Column::*;
    match (from, to) {
        (Done | Superseded, _) => Effect::Refused(
            "A closed stage-plan cannot be reopened. Create a new stage-plan for any further work.",
        ),
        (_, Done) => Effect::Close,
        (_, Superseded) => Effect::Supersede,
        (UpNext | Other, InProgress) => Effect::Start,
        (_, Review) => Effect::Refused(
            "A card moves to this column automatically once its outputs exist and its counts add \
             up.",
        ),
        (_, InProgress) => Effect::SendBack,
        (Other, UpNext) => Effect::Refused(
            "The author gave this stage-plan a different status. You can start it, close it or \
             replace it.",
        ),
        (_, UpNext) => Effect::Refused(
            "Work on this stage-plan has already begun. If the plan has changed, replace the \
             stage-plan.",
        ),
        (_, Other) => Effect::Refused(
            "This column is only for cards with a status that Baton does not recognise.",
        ),
    }
}
