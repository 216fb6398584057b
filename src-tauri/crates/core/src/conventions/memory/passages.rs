//! Moving passages between memory's files: up into `MEMORY.md`, or away into the archive.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use baton_formats::markdown::{self, Block, Content, Document};
use baton_formats::note::tokens;
use baton_formats::words::{count, one_line};

use baton_store::Hash;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::archive::{move_to_archive, text_of};
use super::{drafted, markdown_edit};
use crate::base::error::{Error, Result};
use crate::base::input::{optional, readable};
use crate::base::paths;
use crate::conventions::memory::layout::MEMORY;
use crate::model::role::Role;
use crate::workspace::links;
use crate::workspace::project::Project;
use crate::workspace::saving::{Mode, Written};

#[derive(Debug, Clone, Serialize, Type)]
pub struct Passages {
    pub passages: Vec<Passage>,
    pub version: String,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Passage {
    pub line: u32,
    /// A heading's passage is its whole section.
    pub last_line: u32,
    pub tokens: u32,
    pub block: Block,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "ChosenPassages")]
pub struct Chosen {
    pub path: String,
    /// The lines on which passages start.
    pub lines: Vec<u32>,
    /// Headings. With neither, it is the whole file.
    pub sections: Vec<String>,
    /// The `version` that the person saw.
    pub seen: Option<String>,
}

pub fn list(project: &Project, path: &str) -> Result<Passages> {
    let (bytes, document) = read(project, path, None)?;
    let source = document.source_lines();
    let passage = |baton_formats::markdown::Passage { lines, mut block }| {
        links::resolve_links(project, path, std::slice::from_mut(&mut block));
        document.show_typed_as_prose(std::slice::from_mut(&mut block));
        Passage {
            tokens: tokens(&text_of(&source, &lines).join("\n")),
            line: *lines.start(),
            last_line: *lines.end(),
            block,
        }
    };
    Ok(Passages {
        passages: document.passages().into_iter().map(passage).collect(),
        version: Hash::of(&bytes).0,
    })
}

/// Copies them to the end of a section of `MEMORY.md`. The note keeps them too.
pub fn promote(
    project: &Project,
    chosen: &Chosen,
    section: &Option<String>,
    mode: Mode,
) -> Result<Written> {
    project.write(mode, |_| {
        let (_, document) = read(project, &chosen.path, chosen.seen.as_deref())?;
        let (ranges, source) = (chosen.ranges(&document)?, document.source_lines());
        let mut lines: Vec<String> = Vec::new();
        let mut own = document.passages();
        own.retain(|passage| ranges.iter().any(|range| range.contains(passage.lines.start())));
        let doubled = drop_those_kept(project, &mut own)?;
        for passage in own {
            let is_item = matches!(passage.block.content, Content::List { .. });
            lines.extend(
                lines
                    .last()
                    .filter(|last| !is_item || !last.starts_with(['-', '*', ' ']))
                    .map(|_| String::new()),
            );
            match passage.block.content {
                // As a heading it would end the section that it is put into.
                Content::Heading { .. } => lines.push(format!(
                    "**{}**",
                    baton_formats::markdown::escape(&passage.block.text())
                )),
                _ => lines.extend(text_of(&source, &passage.lines).into_iter().map(str::to_owned)),
            }
        }
        let edit = markdown_edit(project, MEMORY, "# Memory\n", |editor| {
            editor.append_lines(Some(optional(section).unwrap_or("Notes")), &lines);
            editor.set_last_updated(project.environment.today());
            Ok(())
        })?;
        let subject = format!("[memory] promote: from {}", paths::file_name(&chosen.path));
        let (mut draft, id, path) = drafted(subject, vec![edit])?;
        let remark = || {
            format!(
                "Some of the text was left out because it is already in {MEMORY}: {}.",
                count(doubled, "passage")
            )
        };
        draft.remarks.extend((doubled > 0).then(remark));
        Ok((draft, id, path))
    })
}

/// Leaves out what the curated memory says already, and counts that. It fails if nothing else is left.
fn drop_those_kept(project: &Project, chosen: &mut Vec<markdown::Passage>) -> Result<usize> {
    let is_heading = |block: &Block| matches!(block.content, Content::Heading { .. });
    let words = |passage: &markdown::Passage| one_line(&passage.block.text());
    let kept: HashSet<_> = project.document(MEMORY).passages().iter().map(words).collect();
    let before = chosen.len();
    chosen.retain(|passage| is_heading(&passage.block) || !kept.contains(&words(passage)));
    if chosen.len() < before && chosen.iter().all(|passage| is_heading(&passage.block)) {
        let message = "That text is already in the curated memory.";
        return Err(Error::conflict("already-so", message, "Nothing was changed."));
    }
    Ok(before - chosen.len())
}

/// With no passage chosen it takes a whole note, or of the decision log all that no longer binds.
pub fn prune(project: &Project, chosen: &Chosen, mode: Mode) -> Result<Written> {
    let is_whole = chosen.lines.is_empty() && chosen.sections.is_empty();
    if is_whole && super::decisions::list(project).is_ok_and(|log| log.path == chosen.path) {
        return super::decisions::prune(project, mode);
    }
    if is_whole && chosen.path == MEMORY {
        let hint = "Choose the passages to archive. On the command line, use `--line` or \
            `--section`; `baton memory passages MEMORY.md` lists the passages.";
        return Err(Error::failed("usage", "That would archive all of the curated memory.", hint));
    }
    project.write(mode, |_| {
        let (_, document) = read(project, &chosen.path, chosen.seen.as_deref())?;
        let ranges = chosen.ranges(&document)?;
        super::decisions::require_none_cut(project, &chosen.path, &document, &ranges)?;
        move_to_archive(project, &chosen.path, &ranges)
    })
}

impl Chosen {
    fn ranges(&self, document: &Document) -> Result<Vec<RangeInclusive<u32>>> {
        let missing = |what| {
            Error::failed(
                "not-found",
                format!("{} has no {what}.", self.path),
                "`baton memory passages FILE` lists the file's passages.",
            )
        };
        let headed = self.sections.iter().map(|name| {
            let section = document.section(&[&baton_formats::words::key(name)]);
            section.map(|section| section.line).ok_or_else(|| missing(format!("section “{name}”")))
        });
        let (lines, passages) =
            ([self.lines.clone(), headed.collect::<Result<_>>()?].concat(), document.passages());
        if lines.is_empty() {
            return Ok(passages.into_iter().map(|passage| passage.lines).collect());
        }
        let range = |line: &u32| {
            let own = passages.iter().find(|passage| passage.lines.start() == line);
            own.map(|passage| passage.lines.clone())
                .ok_or_else(|| missing(format!("passage that starts on line {line}")))
        };
        lines.iter().map(range).collect()
    }
}

fn read(project: &Project, path: &str, seen: Option<&str>) -> Result<(Vec<u8>, Document)> {
    if project.layout().role(path) != Role::Memory {
        return Err(Error::failed(
            "not-memory",
            format!("{path} is not a memory file."),
            "Name MEMORY.md, SOUL.md or a file in memory/.",
        ));
    }
    let bytes = project.read_as_seen(path, seen)?;
    let document = readable(path, &bytes)?;
    Ok((bytes, document))
}
