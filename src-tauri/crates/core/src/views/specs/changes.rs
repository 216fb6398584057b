//! The requirements that were added, changed or removed since some time, in the whole project.

use baton_formats::diff::{Change, RequirementChange};
use rayon::prelude::*;
use serde::Serialize;
use specta::Type;

use super::catalogue::Catalogue;
use super::content::{Content, changed_requirements};
use super::list::SpecEntry;
use super::moment::{LAST_LOOKED, Moment};
use super::tracked::Tracked;
use crate::base::error::{Error, Result};
use crate::base::page::Page;
use crate::workspace::project::Project;

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct SpecChanges {
    /// What to give `compare` as the older version.
    pub since: String,
    /// It completes “since”, as “4 May 2026” does.
    pub label: String,
    /// Why that is not quite the time that was asked for.
    pub note: Option<String>,
    /// How many requirements, on all pages.
    pub added: u32,
    pub changed: u32,
    pub removed: u32,
    /// One page of the specs whose requirements have changed.
    pub specs: Vec<ChangedSpec>,
    pub spec_count: u32,
    /// The same page of those in which only something else has.
    pub others: Vec<ChangedSpec>,
    pub other_count: u32,
    /// The specs that could not be compared.
    pub unreadable: Vec<Error>,
}

#[derive(Debug, Clone, Serialize, Type)]
#[non_exhaustive]
pub struct ChangedSpec {
    #[serde(flatten)]
    pub spec: SpecEntry,
    /// Whether the whole document was added, removed or changed.
    pub change: Change,
    pub requirements: Vec<RequirementChange>,
}

/// From a revision, the start of a day, or by default the last `mark_seen`, to what is on disk.
pub fn changes(project: &Project, since: Option<&str>, page: Page) -> Result<SpecChanges> {
    let (catalogue, since) = (Catalogue::of(project), since.unwrap_or(LAST_LOOKED));
    let moment = Moment::named(project, &catalogue, since)?;
    let (mut specs, mut others, mut unreadable) = (Vec::new(), Vec::new(), Vec::new());
    let then = moment.contents(project, &catalogue.specs);
    let differences: Vec<_> = (catalogue.specs.par_iter().zip(&then))
        .map(|(tracked, then)| difference(project, tracked, then, &moment.label))
        .collect();
    for (tracked, difference) in catalogue.specs.iter().zip(differences) {
        match difference {
            Ok((Change::Same, _)) => {}
            Ok((change, requirements)) => {
                let list = if requirements.is_empty() { &mut others } else { &mut specs };
                let spec = SpecEntry::of(project, &catalogue, tracked);
                list.push(ChangedSpec { spec, change, requirements });
            }
            Err(error) => unreadable.push(error),
        }
    }
    // A reworded line is easier to miss than a whole document that came or went.
    specs.sort_by_key(|spec| (spec.change != Change::Changed, spec.change == Change::Added));
    let count = |change| {
        let all = specs.iter().flat_map(|spec| &spec.requirements);
        all.filter(|requirement| requirement.change == change).count() as u32
    };
    Ok(SpecChanges {
        since: since.to_owned(),
        label: moment.label,
        note: moment.note,
        added: count(Change::Added),
        changed: count(Change::Changed),
        removed: count(Change::Removed),
        spec_count: specs.len() as u32,
        specs: page.of(specs.into_iter()).collect(),
        other_count: others.len() as u32,
        others: page.of(others.into_iter()).collect(),
        unreadable,
    })
}

fn difference(
    project: &Project,
    tracked: &Tracked,
    then: &Content,
    label: &str,
) -> Result<(Change, Vec<RequirementChange>)> {
    let now = Content::on_disk(project, tracked);
    let change = match (then.exists(), now.exists()) {
        _ if now.is_same_as(then) => return Ok((Change::Same, Vec::new())),
        (false, _) => Change::Added,
        (_, false) => Change::Removed,
        _ => Change::Changed,
    };
    let new = now.parse(tracked, "as it is now")?;
    let old = then.parse(tracked, &format!("as of {label}"))?;
    Ok((change, changed_requirements(&old, &new)))
}
