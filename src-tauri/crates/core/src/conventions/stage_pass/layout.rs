//! Where the stage-pass method keeps what.

use baton_formats::id::{Id, Kind};

use crate::base::paths;
use crate::base::paths::stem;
use crate::model::item::ItemKey;
use crate::model::role::Role;

pub(crate) const HANDOFF: &str = ".planning/HANDOFF.json";
pub(crate) const STAGE_PLANS: &str = "stage-plan";
pub(crate) const ARTIFACTS: &str = "artifacts";

pub(crate) const PLANS: &str = "plans";
pub(crate) const POINTER: &str = "plans/PLAN-current.md";

/// `Other` for a path that is not this convention's.
pub(crate) fn role(path: &str) -> Role {
    let (is_markdown, stem) = (paths::is_markdown(path), paths::stem(path));
    match path.split_once('/') {
        _ if path == HANDOFF => Role::Handoff,
        None if ["AGENTS.md", "CLAUDE.md"].contains(&path) => Role::Conventions,
        // What all steps of a workflow share is memory, and no result.
        Some((ARTIFACTS, "context.md" | "constraints.md")) => Role::Other,
        _ if paths::is_template(path) => Role::Other,
        Some((ARTIFACTS, _)) if is_markdown => Role::Artifact,
        Some((ARTIFACTS, _)) => Role::Data,
        _ if !is_markdown => Role::Other,
        Some((PLANS, name)) if name.contains('/') => Role::Other,
        Some((PLANS, _)) if baton_formats::words::key(stem) == "plancurrent" => Role::Pointer,
        Some((PLANS, _))
            if Id::leading(Kind::Plan, stem).is_some_and(|(_, rest)| rest.is_empty()) =>
        {
            Role::Plan
        }
        Some((STAGE_PLANS, _)) if Id::leading(Kind::StagePlan, stem).is_some() => Role::StagePlan,
        _ => Role::Other,
    }
}

/// The pass that a stage-plan or an artifact is part of, by its path alone.
pub(crate) fn owner_of(path: &str) -> Option<Id> {
    let own = || id_of(Kind::StagePlan, path).filter(|_| role(path) == Role::StagePlan);
    pass_of(path).map(|(id, _)| id).or_else(own)
}

/// The ID that a file's name starts with.
pub(crate) fn id_of(kind: Kind, path: &str) -> Option<Id> {
    Id::leading(kind, stem(path)).map(|(id, _)| id)
}

/// The pass whose folder holds an artifact, and that folder.
pub(crate) fn pass_of(artifact: &str) -> Option<(Id, &str)> {
    let (folder, _) = artifact.strip_prefix("artifacts/")?.split_once('/')?;
    Some((Id::leading(Kind::StagePlan, folder)?.0, &artifact[.."artifacts/".len() + folder.len()]))
}

/// A title for a file that has none: `SP-003-sort-it.md` gives `sort it`.
pub(crate) fn title_from_name(path: &str) -> String {
    let stem = stem(path);
    let words = [Kind::StagePlan, Kind::Artifact]
        .iter()
        .find_map(|kind| Id::leading(*kind, stem))
        .map(|(_, rest)| rest);
    words
        .filter(|words| !words.is_empty())
        .map_or(stem.to_owned(), |words| words.replace(['-', '_'], " "))
}

pub(crate) const NAME: &str = "stage-pass";

pub(crate) fn key_of(pass: Id) -> ItemKey {
    ItemKey::new(NAME, &pass.to_string())
}
