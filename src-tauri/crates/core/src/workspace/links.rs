//! Where a document's links lead.

use baton_formats::markdown::{Block, Link, for_each_run};
use baton_store::join;
use serde::Serialize;
use specta::Type;

use crate::base::paths;
use crate::workspace::excerpts;
use crate::workspace::project::Project;

/// Turns links as written into paths of the project, and drops those that would leave it.
pub(crate) fn resolve_links(project: &Project, path: &str, blocks: &mut [Block]) {
    for_each_run(blocks, &mut |run| {
        run.link = run.link.take().and_then(|link| resolve(project, path, link))
    });
    excerpts::link_lines(project, blocks);
}

pub(crate) fn resolve(project: &Project, path: &str, link: Link) -> Option<Link> {
    let in_project = |target: &str| {
        // Agents also write links from the project's root.
        let from_root = join("", target.trim_start_matches('/'))
            .filter(|path| target.starts_with('/') || project.folder.exists(path));
        let beside = join(paths::parent(path), target);
        beside.clone().filter(|path| project.folder.exists(path)).or(from_root).or(beside)
    };
    match link {
        Link::Web(_) | Link::Line(..) => Some(link),
        Link::File(target) => in_project(&target).map(Link::File),
        Link::Image(target) => in_project(&target).map(Link::Image),
    }
}

/// Something that a file names, with its path if it is in the project.
#[derive(Debug, Clone, Serialize, Type)]
pub struct Named {
    pub name: String,
    pub path: Option<String>,
}

impl Named {
    pub(crate) fn file(project: &Project, name: &str) -> Self {
        let path = baton_store::join("", name)
            .filter(|path| project.folder.exists(path) && !project.folder.is_folder(path));
        Self { name: name.to_owned(), path }
    }
}
