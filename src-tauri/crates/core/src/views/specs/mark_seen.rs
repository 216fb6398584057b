//! Marking the changes as seen, including those that are not committed yet.

use std::collections::BTreeMap;

use super::catalogue::Catalogue;
use super::content::Content;
use super::moment::Moment;
use super::seen::Seen;
use crate::base::error::Result;
use crate::workspace::project::Project;

/// Makes “since I last looked” start from now.
pub fn mark_seen(project: &Project) -> Result<()> {
    let catalogue = Catalogue::of(project);
    let commit = catalogue.history.head.clone();
    let committed = Moment::at(project, commit.as_deref())?.contents(project, &catalogue.specs);
    let mut uncommitted = BTreeMap::new();
    for (tracked, committed) in catalogue.specs.iter().zip(committed) {
        let text = match Content::on_disk(project, tracked) {
            on_disk if on_disk.is_same_as(&committed) => continue,
            // Nobody has seen what it says.
            Content::Unreadable(_) => continue,
            Content::Text(text) => Some(text.content),
            Content::Absent => None,
        };
        uncommitted.extend(tracked.former_paths.iter().map(|path| (path.clone(), None)));
        uncommitted.insert(tracked.spec.path.clone(), text);
    }
    Seen { at: project.environment.now(), commit, uncommitted }.save(project)
}
