//! What two people did without knowing of each other, and that merges although it does not fit.

use std::collections::BTreeSet;

use baton_formats::id::{Id, Kind};

use crate::conventions::stage_pass::work::Work;
use crate::ledger::questions;
use crate::model::event::without_prefix;
use crate::model::problem::Problem;

/// Each side is the subjects of its commits, and `merged` the result.
pub(super) fn remarks(ours: &[String], theirs: &[String], merged: &Work) -> Vec<String> {
    let did = |subjects: &[String], kind, verb: &str| -> BTreeSet<Id> {
        let named =
            subjects.iter().filter_map(|subject| Id::leading(kind, without_prefix(subject)));
        named.filter(|(_, rest)| rest.starts_with(verb)).map(|(id, _)| id).collect()
    };
    let closed = [ours, theirs].map(|side| did(side, Kind::StagePlan, "close:"));
    let mut remarks = Vec::new();
    for pass in
        merged.passes.iter().filter(|pass| closed.iter().any(|side| side.contains(&pass.id)))
    {
        let id = pass.id;
        if closed.iter().all(|side| side.contains(&id)) {
            remarks.push(format!(
                "You and a colleague have both closed {id}. Check that the stage-plan that follows \
                 it was not created twice."
            ));
        } else if !pass.is_closed() && closed[1].contains(&id) {
            remarks.push(format!("A colleague had closed {id}, and it is now open again."));
        }
    }
    let [own, other] = [ours, theirs].map(|side| did(side, Kind::Plan, "bump").pop_last());
    if let Some((own, other)) = own.zip(other) {
        remarks.push(format!(
            "{own} and {other} were written independently of each other, so compare the two under \
             Plans."
        ));
    }
    remarks
}

/// A close settles the notes that it knows of, so one that is still open was made at the same time.
pub(crate) fn sent_back_and_closed(work: &Work) -> Vec<Problem> {
    let remedy = "The stage-plan stays closed. Put what is missing into a new stage-plan, then \
        mark the note as dealt with.";
    let closed = work.passes.iter().filter(|pass| pass.is_closed());
    let crossed = closed.filter_map(|pass| {
        let is_open = |path: &str| {
            work.file(path).and_then(questions::facts_of).is_some_and(|note| note.is_open)
        };
        let sent =
            work.reviews.send_backs(pass.id).iter().rfind(|sent| is_open(&sent.note_path))?;
        let message = format!("{} was sent back and closed at the same time", pass.id);

        Some(Problem::of_file("sent-back-and-closed", &sent.note_path, 1, message, remedy))
    });
    crossed.collect()
}
