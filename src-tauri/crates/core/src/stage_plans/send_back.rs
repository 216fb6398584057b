//! Sending a pass back to its agent.

use baton_formats::handoff::Update;
use baton_formats::record::Review;
use baton_formats::status::Phase;
use baton_store::change::{Change, Edit};

use super::{Moved, find_open};
use crate::blockers::{self, NewBlocker};
use crate::input::required;
use crate::saving::{Draft, edited};
use crate::snapshot::{Pass, Snapshot};
use crate::{Error, Mode, Project, Result, handoff, reviews};

/// Leaves the note in the agents' inbox. The pass stays out of review until one of its files changes.
pub fn send_back(project: &Project, target: &str, note: &str, mode: Mode) -> Result<Moved> {
    let (saved, pass) = project.save(mode, |snapshot| {
        let pass = find_open(snapshot, target)?;
        required("note", note)?;
        if pass.phase() != Phase::Open {
            return Err(Error::refused(
                "not-started",
                format!("{} is not in progress, so there is nothing to send back.", pass.id),
                "Leave a note for the next agent instead.",
            ));
        }
        let title = format!("{} was sent back", pass.id);
        let file = blockers::file(
            project,
            &NewBlocker {
                title,
                text: Some(note.to_owned()),
                is_for_agents: true,
                ..NewBlocker::default()
            },
        )?;
        let version = reviews::pass_version(&project.folder, snapshot, pass);
        let review = Review::SendBack {
            stage_plan: pass.id,
            version,
            note: note.trim().to_owned(),
            note_path: file.path.clone(),
        };
        let mut draft = Draft::from(Change {
            subject: format!("[{}] send back: {}", pass.id, pass.file.title()),
            body: note.lines().map(|line| format!("> {line}")).collect(),
            records: vec![reviews::record(project, snapshot, review)],
            ..Change::default()
        });
        handoff::update_if_present(project, snapshot, &mut draft, |update| {
            handoff::set_blocker(update, &file.path, true)
        });
        draft.change.edits.insert(0, file);
        Ok((draft, (pass.id, pass.file.path.clone())))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}

/// Once a pass is closed, its send-back notes would only mislead the next agent.
pub(super) fn settle_notes(
    project: &Project,
    snapshot: &Snapshot,
    pass: &Pass,
    draft: &mut Draft,
    update: &mut Update,
) -> Result<()> {
    let notes = snapshot
        .reviews
        .send_backs(pass.id)
        .iter()
        .filter_map(|sent| snapshot.file(&sent.note_path));
    for file in notes.filter(|file| {
        file.facts().fault.is_none() && file.blocker().is_some_and(|note| note.is_open)
    }) {
        let before = project.read(&file.path)?;
        let after = edited(&file.path, &before, |editor| editor.set_status("resolved"))?;
        draft.change.edits.push(Edit::new(&file.path, Some(before), Some(after)));
        handoff::set_blocker(update, &file.path, false);
    }
    Ok(())
}
