use baton_formats::handoff::Update;
use baton_formats::status::Phase;

use super::{Card, Moved, artifact_folders, change, find, guards, set_closed_at};
use crate::base::error::{Error, Result};
use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::handoff;
use crate::ledger::closing;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

/// Closes a stage-plan unfinished, naming the one that takes its place.
pub fn supersede(
    project: &Project,
    target: &str,
    successor: &str,
    fence: Option<u32>,
    mode: Mode,
) -> Result<Moved> {
    let guarded = closing::Request { fence, is_forced: true };
    let (saved, pass) = guards::save(project, target, guarded, mode, |work, pass| {
        let successor = find(work, successor)?;
        if successor.id == pass.id || successor.phase() == Phase::Superseded {
            let why = if successor.id == pass.id {
                "it is the same stage-plan"
            } else {
                "it has itself been replaced"
            };
            return Err(Error::failed(
                "bad-successor",
                format!("{} cannot replace {}, because {why}.", successor.id, pass.id),
                "Choose the stage-plan that continues the work.",
            ));
        }
        let mut change = change(project, pass, "supersede", |editor| {
            editor.set_status("superseded")?;
            set_closed_at(editor, project.environment.today())?;
            editor.set_field("Closed-by", &successor.id.to_string(), &["closedat"])
        })?;
        change.body.push(format!("Superseded by {}.", successor.id));
        change.along_with = artifact_folders(work, pass);
        let mut draft = change.into();
        // The file must not go on sending the next agent to a superseded stage-plan.
        if work.handoff.as_ref().is_some_and(|handoff| handoff.next == Some(pass.id)) {
            let next = if successor.is_closed() {
                handoff::next_after(work, Some(pass.id))
            } else {
                handoff::session_for(work, successor)
            };
            handoff::update(
                project,
                &mut draft,
                Update { next: Some(next), ..handoff::derived(work) },
            );
        }
        Ok((draft, (pass.id, pass.file.path.clone())))
    })?;
    Ok(Moved::new(saved, pass, Vec::new()))
}

/// The likeliest stage-plans to take the place of `target`: open ones first, the newest first.
pub fn successors(project: &Project, target: &str) -> Result<Vec<Card>> {
    const OFFERED: usize = 100;
    let work = work_of(project);
    let pass = find(&work, target)?;
    let mut others: Vec<_> = work
        .passes
        .iter()
        .rev()
        .filter(|other| other.id != pass.id && other.phase() != Phase::Superseded)
        .collect();
    others.sort_by_key(|other| other.is_closed());
    Ok(others.into_iter().take(OFFERED).map(|other| Card::of(project, &work, other)).collect())
}
