use std::cmp::Ordering;

use baton_formats::id::{Id, Kind};
use baton_formats::markdown::Editor;
use baton_store::change::{Change, Edit};

use super::find;
use crate::base::error::{Error, Result};
use crate::base::paths;
use crate::base::paths::{file_name, parent};
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::Pass;
use crate::conventions::stage_pass::{assembly, layout, numbers};
use crate::workspace::file::File;
use crate::workspace::project::Project;
use crate::workspace::saving::{Draft, Mode, Written, edited};

/// Gives one of two stage-plans with the same number the next free one. A file goes with it if only it
/// lists that file as an output, or if the file was committed on its side of the merge.
pub fn renumber(project: &Project, target: &str, mode: Mode) -> Result<Written> {
    assembly::write(project, mode, |work| {
        let pass = find(work, target)?;
        let twins: Vec<_> = work
            .passes_numbered(pass.id)
            .iter()
            .filter(|twin| twin.file.path != pass.file.path)
            .collect();
        if twins.is_empty() {
            return Err(Error::refused(
                "not-a-duplicate",
                format!("No other stage-plan has the number {}.", pass.id),
                "A stage-plan is renumbered only when two have the same number, because other \
                 files refer to it by that number.",
            ));
        }
        let (repo, history) = (project.repo()?, project.history()?);
        let first_commit = |file: &File| Some(history.of(&file.path).first()?.commit.id.clone());
        let knew = |file: &File, pass: &Pass| {
            let lists = pass
                .plan()
                .outputs
                .iter()
                .any(|output| file_name(&output.value) == file_name(&file.path));
            (
                lists,
                first_commit(&pass.file)
                    .zip(first_commit(file))
                    .is_some_and(|(opened, written)| repo.leads_to(&opened, &written)),
            )
        };
        // Some(true) for this pass's, Some(false) for a twin's.
        let is_own = |file: &File| {
            twins
                .iter()
                .map(|twin| knew(file, twin))
                .max()
                .map(|theirs| knew(file, pass).cmp(&theirs))
                .filter(|order| order.is_ne())
                .map(Ordering::is_gt)
        };
        let is_about_it = |file: &&File| {
            let is_frozen = file.plan().is_some()
                || twins.iter().chain([&pass]).any(|twin| twin.file.path == file.path);
            !is_frozen && (is_in_folder(file, pass) || file.mentions().contains(&pass.id))
        };
        let sides: Vec<_> =
            work.files.iter().filter(is_about_it).map(|file| (file, is_own(file))).collect();
        let own = sides
            .iter()
            .filter(|(_, side)| *side == Some(true))
            .map(|(file, _)| *file)
            .chain([&pass.file]);
        let own = own
            .map(|file| Ok((file, project.folder.read(&file.path, u64::MAX)?.unwrap_or_default())))
            .collect::<Result<Vec<_>>>()?;

        let id = numbers::claim(project, work, Kind::StagePlan, mode)?;
        let subject = format!("[{id}] renumber from {}: {}", pass.id, pass.file.title());
        let mut draft = Draft::from(Change { subject, ..Change::default() });
        numbers::hold(project, &mut draft, id);
        for (file, before) in own {
            let renamed = |editor: &mut Editor| {
                editor.replace_id(pass.id, id, None);
                Ok(())
            };
            let after = if paths::is_markdown(&file.path) {
                edited(&file.path, &before, renamed)?
            } else {
                before.clone()
            };
            match is_in_folder(file, pass) || file.path == pass.file.path {
                true => draft.change.edits.extend([
                    Edit::new(renumbered_path(&file.path, id), None, Some(after)),
                    Edit::new(&file.path, Some(before), None),
                ]),
                false => draft.change.edits.push(Edit::new(&file.path, Some(before), Some(after))),
            }
        }
        let unclear = sides.iter().filter(|(_, side)| side.is_none());
        draft.remarks.extend(unclear.map(|(file, _)| {
            format!(
                "{} could belong to either stage-plan, so it stays with {}.",
                file.path, pass.id
            )
        }));
        Ok((draft, Some(id), renumbered_path(&pass.file.path, id)))
    })
}

fn is_in_folder(file: &File, pass: &Pass) -> bool {
    layout::pass_of(&file.path).is_some_and(|(id, _)| id == pass.id)
}

pub(crate) fn renumbered_path(path: &str, id: Id) -> String {
    match (layout::pass_of(path), Id::leading(Kind::StagePlan, file_name(path))) {
        (Some((_, folder)), _) => format!("{}/{id}{}", layout::ARTIFACTS, &path[folder.len()..]),
        (None, Some((_, rest))) if rest.contains('.') => format!("{}/{id}-{rest}", parent(path)),
        _ => format!("{}/{id}.md", parent(path)),
    }
}
