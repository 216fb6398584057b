//! What an ID in a text stands for, and which files name it.

use baton_formats::id::{Id, Kind};
use serde::Serialize;
use specta::Type;

use crate::conventions::stage_pass::assembly::work_of;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::layout;
use crate::conventions::stage_pass::work::Work;
use crate::model::role::Role;
use crate::workspace::file::File;
use crate::workspace::project::Project;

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
    let work = work_of(project);
    let (id, _) = Id::all_in(text).last()?;
    let own_pass = || from.and_then(|path| work.pass_with(path));
    match id.kind {
        Kind::Plan => work.plans.get(&id).map(|file| target(&work, id, file)),
        Kind::StagePlan => {
            work.passes_numbered(id).first().map(|pass| target(&work, id, &pass.file))
        }
        Kind::Artifact => {
            let pass = Id::find(Kind::StagePlan, text)
                .map_or_else(own_pass, |named| work.passes_numbered(named).first())?;
            let file = work
                .artifacts_of(pass)
                .iter()
                .find(|file| layout::id_of(Kind::Artifact, &file.path) == Some(id))?;
            Some(target(&work, id, file))
        }
        Kind::Stage => {
            let own_plan = from
                .and_then(|path| layout::id_of(Kind::Plan, path))
                .or_else(|| Some(own_pass()?.plan().plan.as_ref()?.value));
            let file = work.plans.get(
                &own_plan
                    .filter(|id| work.plans.contains_key(id))
                    .or(work.current_plan().map(|(id, _)| id))?,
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
    let work = work_of(project);
    let Some(id) =
        [Kind::StagePlan, Kind::Plan].into_iter().find_map(|kind| layout::id_of(kind, path))
    else {
        return Vec::new();
    };
    let is_own = |file: &File| {
        file.path == path
            || layout::pass_of(&file.path).is_some_and(|(pass, _)| pass == id)
            || layout::role(&file.path) == Role::Pointer
    };
    let files = work.files.iter().rev();
    let mut naming: Vec<_> =
        files.filter(|file| file.mentions().contains(&id) && !is_own(file)).collect();
    naming.sort_by_cached_key(|file| {
        std::cmp::Reverse(work.pass_with(&file.path).map(|pass| pass.id))
    });
    naming
        .into_iter()
        .take(MOST)
        .map(|file| target(&work, work.pass_with(&file.path).map_or(id, |pass| pass.id), file))
        .collect()
}

fn target(work: &Work, id: Id, file: &File) -> Target {
    let pass = work.pass_with(&file.path).filter(|pass| pass.file.path == file.path);
    let (title, detail) = match (pass, file.plan()) {
        (Some(pass), _) => {
            let verdict =
                work.verdict_of(pass).map(|(_, own)| format!(" · {}", own.verdict.headline));
            (file.title(), Some(format!("{}{}", pass.column.title(), verdict.unwrap_or_default())))
        }
        (None, Some(plan)) => (file.title(), plan.goal.clone()),
        (None, None) => (file.title(), work.verdict(file).map(|verdict| verdict.headline.clone())),
    };
    Target { id, title, detail, path: file.path.clone(), line: None }
}
