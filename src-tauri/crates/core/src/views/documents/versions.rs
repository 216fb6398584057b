//! A file's earlier versions, each as what it changed.

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::diff::{changed_lines, changes_only, diff_blocks};
use baton_formats::markdown::{Block, Content, Document, for_each_block};
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::base::error::Result;
use crate::base::paths;
use crate::workspace::history::day_of_commit;
use crate::workspace::links;
use crate::workspace::project::Project;

/// Of a diff's lines, or of a table's rows.
const MOST_SHOWN: usize = 200;

#[derive(Debug, Clone, Serialize, Type)]
pub struct Revision {
    /// `None` for what is on disk and in no commit yet.
    pub commit: Option<String>,
    #[specta(type = String)]
    pub day: Date,
    pub author: Option<String>,
    pub subject: String,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
pub struct Difference {
    pub path: String,
    pub is_new: bool,
    pub is_deleted: bool,
    /// Of a Markdown file, the changed blocks.
    pub blocks: Vec<Block>,
    /// Of any other, the changed lines, each with `-` or `+` in front.
    pub lines: Vec<String>,
    /// More changed than is shown.
    pub is_cut: bool,
}

/// The newest first.
pub fn revisions(project: &Project, path: &str) -> Result<Vec<Revision>> {
    let history = project.history()?;
    let is_uncommitted = !project.repo()?.uncommitted(&[path])?.is_empty();
    let on_disk = is_uncommitted.then(|| Revision {
        commit: None,
        day: project.environment.today(),
        author: None,
        subject: "Not committed yet".to_owned(),
    });
    let committed = history.of(path).into_iter().rev().map(|revision| Revision {
        commit: Some(revision.commit.id.clone()),
        day: day_of_commit(revision.commit),
        author: Some(revision.commit.author.clone()),
        subject: revision.commit.subject.clone(),
    });
    Ok(on_disk.into_iter().chain(committed).collect())
}

/// What one of a file's `revisions` changed.
pub fn revision(project: &Project, path: &str, commit: Option<&str>) -> Result<Difference> {
    project.folder.require_shown(path)?;
    let history = project.history()?;
    let revisions = history.of(path);
    let (before, after) =
        match revisions.iter().find(|revision| Some(revision.commit.id.as_str()) == commit) {
            Some(revision) => (revision.file.before.as_deref(), revision.file.after.as_deref()),
            None => (revisions.last().and_then(|last| last.file.after.as_deref()), None),
        };
    let blobs = project
        .repo()?
        .blobs(&[before, after].into_iter().flatten().collect::<Vec<_>>(), MAX_PARSED_BYTES)?;
    // One that is too large, or not in this clone, shows as binary does.
    let content = |blob: Option<&str>| blob.map(|blob| blobs.get(blob).cloned().unwrap_or(vec![0]));
    let after = if commit.is_some() { content(after) } else { project.read_if_present(path)? };
    Ok(difference(project, path, content(before).as_deref(), after.as_deref()))
}

/// What changed from one file to another, such as `plan-v1.md` and `plan-v2.md`.
pub fn between(project: &Project, old: &str, new: &str) -> Result<Difference> {
    Ok(difference(project, new, Some(&project.read(old)?), Some(&project.read(new)?)))
}

fn difference(
    project: &Project,
    path: &str,
    before: Option<&[u8]>,
    after: Option<&[u8]>,
) -> Difference {
    let mut difference = Difference {
        path: path.to_owned(),
        is_new: before.is_none(),
        is_deleted: after.is_none(),
        ..Difference::default()
    };
    let [old, new] = [before, after].map(Option::unwrap_or_default);
    if paths::is_markdown(path) {
        difference.blocks =
            changes_only(diff_blocks(&Document::read(old).blocks, &Document::read(new).blocks));
        links::resolve_links(project, path, &mut difference.blocks);
    }
    if difference.blocks.is_empty() {
        difference.lines = changed_lines(old, new);
        difference.is_cut = difference.lines.iter().any(|line| line.contains('\0'));
        difference.lines.retain(|_| !difference.is_cut);
    }
    difference.is_cut |= difference.lines.len().max(difference.blocks.len()) > MOST_SHOWN;
    difference.lines.truncate(MOST_SHOWN);
    difference.blocks.truncate(MOST_SHOWN);
    for_each_block(&mut difference.blocks, &mut |block| {
        if let Content::Table { table } = &mut block.content {
            difference.is_cut |= table.rows.len() > MOST_SHOWN;
            table.rows.truncate(MOST_SHOWN);
            table.row_count = table.rows.len() as u32;
        }
    });
    difference
}
