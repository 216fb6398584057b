//! Two versions of one spec, by requirement, by section and by word.

use baton_formats::diff::{RequirementChange, SectionDiff, diff_documents};
use serde::Serialize;
use specta::Type;

use super::catalogue::Catalogue;
use super::content::changed_requirements;
use super::list::SpecEntry;
use super::tracked::Tracked;
use super::versions::{SpecVersion, Version, Versions};
use crate::base::error::{Error, Result};
use crate::workspace::links;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct SpecComparison {
    pub spec: SpecEntry,
    /// The newest first.
    pub versions: Vec<SpecVersion>,
    /// `None` if nothing came before `to`, whose sections are then given as unchanged.
    pub from: Option<SpecVersion>,
    pub to: SpecVersion,
    /// Whether Baton finds any in either version. If not, that none changed says nothing.
    pub has_requirements: bool,
    pub requirements: Vec<RequirementChange>,
    pub sections: Vec<SectionDiff>,
    /// Why one of the two cannot be read. Nothing is compared then.
    pub fault: Option<Error>,
    /// Why versions may be missing.
    pub notes: Vec<String>,
}

/// `target` is a path or an item. A version is `working`, `last-looked`, a revision or a date.
/// `to` is the newest by default, and `from` the one before `to`.
pub fn compare(
    project: &Project,
    target: &str,
    from: Option<&str>,
    to: Option<&str>,
) -> Result<SpecComparison> {
    let catalogue = Catalogue::of(project);
    let tracked = catalogue.find(project, target)?;
    let versions = Versions::of(project, &catalogue, tracked)?;
    let mut notes = Vec::from_iter(missing_history(&catalogue));
    let mut named = |typed| {
        let (version, note) = versions.named(typed)?;
        notes.extend(note.filter(|_| !catalogue.history.is_shallow));
        Ok::<_, Error>(version)
    };
    let to = to.map(&mut named).transpose()?.unwrap_or_else(|| versions.newest.clone());
    let from = from.map(&mut named).transpose()?.or_else(|| versions.before(&to));
    let difference = difference(project, tracked, from.as_ref().unwrap_or(&to), &to);
    let fault = difference.as_ref().err().cloned();
    let Difference { has_requirements, requirements, sections } = difference.unwrap_or_default();
    Ok(SpecComparison {
        spec: SpecEntry::of(project, &catalogue, tracked),
        versions: versions.all().map(|version| version.about.clone()).collect(),
        from: from.map(|from| from.about),
        to: to.about,
        has_requirements,
        requirements,
        sections,
        fault,
        notes,
    })
}

#[derive(Default)]
struct Difference {
    has_requirements: bool,
    requirements: Vec<RequirementChange>,
    sections: Vec<SectionDiff>,
}

fn difference(
    project: &Project,
    tracked: &Tracked,
    from: &Version,
    to: &Version,
) -> Result<Difference> {
    let (old, new) = (from.parse(project, tracked)?, to.parse(project, tracked)?);
    let mut sections = diff_documents(&old.document, &new.document).sections;
    for section in &mut sections {
        links::resolve_links(project, &tracked.spec.path, &mut section.blocks);
    }
    let has_requirements = !old.requirements.is_empty() || !new.requirements.is_empty();
    Ok(Difference { has_requirements, requirements: changed_requirements(&old, &new), sections })
}

fn missing_history(catalogue: &Catalogue) -> Option<String> {
    let shallow = "This copy of the project has only recent history (a shallow clone), so versions \
        before its first commit are missing.";
    match &catalogue.obstacle {
        Some(error) => Some(format!("Earlier versions come from git. {error}")),
        None => catalogue.history.is_shallow.then(|| shallow.to_owned()),
    }
}
