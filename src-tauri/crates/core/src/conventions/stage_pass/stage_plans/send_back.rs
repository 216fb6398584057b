//! Sending a pass back to its agent.

use baton_formats::handoff::Update;
use baton_formats::record::Review;
use baton_formats::status::Phase;
use baton_store::change::{Change, Edit};

use super::{Moved, find_open};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{assembly, handoff};
use crate::ledger::questions::NewBlocker;
use crate::ledger::recent_commits::Recent;
use crate::ledger::{questions, reviews};
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, edited};

/// Leaves the note in the agents' inbox. The pass stays out of review until one of its files, or its code, changes.
pub fn send_back(project: &Project, target: &str, note: &str, mode: Mode) -> Result<Moved> {
    let (saved, pass) = assembly::save(project, mode, |work| {
        let pass = find_open(work, target)?;
        Ok((draft(project, work, pass, note)?, (pass.id, pass.file.path.clone())))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}

pub(crate) fn draft(project: &Project, work: &Work, pass: &Pass, note: &str) -> Result<Draft> {
    required("note", note)?;
    if pass.phase() != Phase::Open {
        return Err(Error::refused(
            "not-started",
            format!("{} is not in progress, so there is nothing to send back.", pass.id),
            "Leave a note for the next agent instead.",
        ));
    }
    let title = format!("{} was sent back", pass.id);
    let file = questions::file(
        project,
        &NewBlocker {
            title,
            text: Some(note.to_owned()),
            is_for_agents: true,
            ..NewBlocker::default()
        },
    )?;
    let version =
        crate::conventions::stage_pass::versions::pass_version(&project.folder, work, pass);
    let review = Review::SendBack {
        stage_plan: pass.id,
        version,
        note: note.trim().to_owned(),
        note_path: file.path.clone(),
    };
    let snapshot = project.snapshot();
    let mark = Recent::of(&snapshot).review_mark(&snapshot, &layout::key_of(pass.id));
    let mut draft = Draft::from(Change {
        subject: format!("[{}] send back: {}", pass.id, pass.file.title()),
        body: note.lines().map(|line| format!("> {line}")).chain([mark]).collect(),
        records: vec![reviews::record(project, work, review)],
        ..Change::default()
    });
    handoff::update_if_present(project, work, &mut draft, |update| {
        handoff::set_blocker(update, &file.path, true)
    });
    draft.change.edits.insert(0, file);
    Ok(draft)
}

/// Once a pass is closed, its send-back notes would only mislead the next agent.
pub(super) fn settle_notes(
    project: &Project,
    work: &Work,
    pass: &Pass,
    draft: &mut Draft,
    update: &mut Update,
) -> Result<()> {
    let notes =
        work.reviews.send_backs(pass.id).iter().filter_map(|sent| work.file(&sent.note_path));
    for file in notes.filter(|file| {
        file.fault().is_none() && questions::facts_of(file).is_some_and(|note| note.is_open)
    }) {
        let before = project.read(&file.path)?;
        let after = edited(&file.path, &before, |editor| editor.set_status("resolved"))?;
        draft.change.edits.push(Edit::new(&file.path, Some(before), Some(after)));
        handoff::set_blocker(update, &file.path, false);
    }
    Ok(())
}
