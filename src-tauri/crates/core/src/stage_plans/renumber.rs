use baton_formats::id::{Id, Kind};
use baton_store::change::{Change, Edit};

use super::find;
use crate::layout::{self, file_name, parent};
use crate::saving::{Draft, edited};
use crate::snapshot::{File, Pass};
use crate::{Error, Mode, Project, Result, Written, numbers};

/// Gives one of two stage-plans with the same number the next free one. The artifacts that only it
/// lists as outputs move with it.
pub fn renumber(project: &Project, target: &str, mode: Mode) -> Result<Written> {
    project.write(mode, |snapshot| {
        let pass = find(snapshot, target)?;
        let twins: Vec<_> = snapshot
            .passes_numbered(pass.id)
            .iter()
            .filter(|twin| twin.file.path != pass.file.path)
            .collect();
        if twins.is_empty() {
            return Err(Error::refused(
                "not-a-duplicate",
                format!("No other stage-plan has the number {}.", pass.id),
                "Numbers are changed only to settle a collision, since other files refer to them.",
            ));
        }
        let lists = |pass: &Pass, file: &File| {
            pass.plan.outputs.iter().any(|output| file_name(&output.value) == file_name(&file.path))
        };
        let (own, staying): (Vec<_>, Vec<_>) = snapshot
            .artifacts_of(pass)
            .iter()
            .partition(|file| lists(pass, file) && !twins.iter().any(|twin| lists(twin, file)));
        let moving = std::iter::once(&pass.file)
            .chain(own)
            .map(|file| Ok((file, project.folder.read(&file.path, u64::MAX)?.unwrap_or_default())));
        let moving = moving.collect::<Result<Vec<_>>>()?;

        let id = numbers::claim(project, snapshot, Kind::StagePlan, mode)?;
        let subject = format!("[{id}] renumber from {}: {}", pass.id, pass.file.title());
        let mut draft =
            Draft { claims: vec![id], ..Change { subject, ..Change::default() }.into() };
        for (file, before) in moving {
            let renamed = |editor: &mut baton_formats::markdown::Editor| {
                editor.replace_id(pass.id, id, None);
                Ok(())
            };
            let after = if layout::is_markdown(&file.path) {
                edited(&file.path, &before, renamed)?
            } else {
                before.clone()
            };
            draft.change.edits.extend([
                Edit::new(new_path(&file.path, id), None, Some(after)),
                Edit::new(&file.path, Some(before), None),
            ]);
        }
        if staying
            .iter()
            .any(|file| !twins.iter().any(|twin| lists(twin, file)) || lists(pass, file))
        {
            draft
                .remarks
                .push(format!("Some artifacts could belong to either, and stay with {}.", pass.id));
        }
        draft.remarks.push(format!(
            "Where other files name {}, they now mean the other stage-plan.",
            pass.id
        ));
        Ok((draft, Some(id), new_path(&pass.file.path, id)))
    })
}

fn new_path(path: &str, id: Id) -> String {
    match (layout::pass_of(path), Id::leading(Kind::StagePlan, file_name(path))) {
        (Some((_, folder)), _) => format!("{}/{id}{}", layout::ARTIFACTS, &path[folder.len()..]),
        (None, Some((_, rest))) if rest.contains('.') => format!("{}/{id}-{rest}", parent(path)),
        _ => format!("{}/{id}.md", parent(path)),
    }
}
