//! What an ID in a text stands for, and which files name it.

use baton_formats::id::{Id, Kind};
use serde::Serialize;
use specta::Type;

use crate::snapshot::{File, Snapshot};
use crate::{Project, layout};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Target {
    pub id: Id,
    pub title: String,
    /// Its state in a few words.
    pub detail: Option<String>,
    pub path: String,
    pub line: Option<u32>,
}

/// `from` is the file in which the ID stands: `A-01` and `S-02` mean different things in different ones.
pub fn resolve(project: &Project, text: &str, from: Option<&str>) -> Option<Target> {
    let snapshot = project.snapshot();
    let (id, _) = Id::all_in(text).last()?;
    let own_pass = || from.and_then(|path| snapshot.pass_with(path));
    match id.kind {
        Kind::Plan => snapshot.plans.get(&id).map(|file| target(&snapshot, id, file)),
        Kind::StagePlan => {
            snapshot.passes_numbered(id).first().map(|pass| target(&snapshot, id, &pass.file))
        }
        Kind::Artifact => {
            let pass = Id::find(Kind::StagePlan, text)
                .map_or_else(own_pass, |named| snapshot.passes_numbered(named).first())?;
            let file = snapshot
                .artifacts_of(pass)
                .iter()
                .find(|file| layout::id_of(Kind::Artifact, &file.path) == Some(id))?;
            Some(target(&snapshot, id, file))
        }
        Kind::Stage => {
            let own_plan = from
                .and_then(|path| layout::id_of(Kind::Plan, path))
                .or_else(|| Some(own_pass()?.plan.plan.as_ref()?.value));
            let file = snapshot.plans.get(
                &own_plan
                    .filter(|id| snapshot.plans.contains_key(id))
                    .or(snapshot.current_plan().map(|(id, _)| id))?,
            )?;
            let stage = file.plan()?.stages.iter().find(|stage| stage.id == id)?;
            let detail =
                stage.exit_criteria.as_ref().map(|criteria| format!("Finished when: {criteria}"));
            Some(Target {
                id,
                title: stage.title.clone(),
                detail,
                path: file.path.clone(),
                line: Some(stage.line),
            })
        }
    }
}

/// The files that name the stage-plan or plan at `path`, apart from its own: the latest passes' first,
/// and at most 200.
pub fn backlinks(project: &Project, path: &str) -> Vec<Target> {
    const MOST: usize = 200;
    let snapshot = project.snapshot();
    let Some(id) =
        [Kind::StagePlan, Kind::Plan].into_iter().find_map(|kind| layout::id_of(kind, path))
    else {
        return Vec::new();
    };
    let is_own = |file: &File| {
        file.path == path
            || layout::pass_of(&file.path).is_some_and(|(pass, _)| pass == id)
            || layout::role(&file.path) == layout::Role::Pointer
    };
    let files = snapshot.files.iter().rev();
    let mut naming: Vec<_> =
        files.filter(|file| file.facts().mentions.contains(&id) && !is_own(file)).collect();
    naming
        .sort_by_key(|file| std::cmp::Reverse(snapshot.pass_with(&file.path).map(|pass| pass.id)));
    naming
        .into_iter()
        .take(MOST)
        .map(|file| {
            target(&snapshot, snapshot.pass_with(&file.path).map_or(id, |pass| pass.id), file)
        })
        .collect()
}

fn target(snapshot: &Snapshot, id: Id, file: &File) -> Target {
    let pass = snapshot.pass_with(&file.path).filter(|pass| pass.file.path == file.path);
    let (title, detail) = match (pass, file.plan()) {
        (Some(pass), _) => {
            let verdict =
                snapshot.verdict_of(pass).map(|(_, verdict)| format!(" · {}", verdict.headline));
            (file.title(), Some(format!("{}{}", pass.column.title(), verdict.unwrap_or_default())))
        }
        (None, Some(plan)) => (file.title(), plan.goal.clone()),
        (None, None) => {
            (file.title(), file.facts().verdict.as_ref().map(|verdict| verdict.headline.clone()))
        }
    };
    Target { id, title, detail, path: file.path.clone(), line: None }
}
