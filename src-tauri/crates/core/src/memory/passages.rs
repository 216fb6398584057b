//! Moving passages between memory's files: up into `MEMORY.md`, or away into the archive.

use std::ops::RangeInclusive;

use baton_formats::id::Id;
use baton_formats::markdown::{Block, Content, Document};
use baton_formats::note::tokens;
use baton_formats::words::count;
use baton_store::Hash;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{drafted, markdown_edit};
use crate::input::optional;
use crate::input::readable;
use crate::layout::{self, MEMORY, NOTES, Role};
use crate::saving::Draft;
use crate::{Error, Mode, Project, Result, Written, documents};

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
        documents::resolve_links(project, path, std::slice::from_mut(&mut block));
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
        let own = document
            .passages()
            .into_iter()
            .filter(|passage| ranges.iter().any(|range| range.contains(passage.lines.start())));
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
        drafted(format!("[memory] promote: from {}", layout::file_name(&chosen.path)), vec![edit])
    })
}

/// With no passage chosen it takes a whole note, or of the decision log all that no longer binds.
pub fn prune(project: &Project, chosen: &Chosen, mode: Mode) -> Result<Written> {
    let is_whole = chosen.lines.is_empty() && chosen.sections.is_empty();
    if is_whole && super::decisions::list(project).is_ok_and(|log| log.path == chosen.path) {
        return super::decisions::prune(project, mode);
    }
    if is_whole && chosen.path == MEMORY {
        let hint = "Choose with --line or --section. `baton memory passages MEMORY.md` lists them.";
        return Err(Error::failed("usage", "That would archive all of the curated memory.", hint));
    }
    project.write(mode, |_| {
        let (_, document) = read(project, &chosen.path, chosen.seen.as_deref())?;
        let ranges = chosen.ranges(&document)?;
        super::decisions::require_none_cut(project, &chosen.path, &document, &ranges)?;
        move_to_archive(project, &chosen.path, &ranges)
    })
}

pub(super) fn archive_of(path: &str) -> String {
    format!("{NOTES}/archive/{}", layout::file_name(path))
}

/// Every line that is removed is added to the archive, in the same commit.
pub(super) fn move_to_archive(
    project: &Project,
    path: &str,
    ranges: &[RangeInclusive<u32>],
) -> Result<(Draft, Option<Id>, String)> {
    if ranges.is_empty() || archive_of(path) == path {
        return Err(Error::conflict(
            "nothing-to-prune",
            format!("Nothing in {path} is to be moved."),
            "Nothing was changed.",
        ));
    }
    let is_chosen = |line| ranges.iter().any(|range| range.contains(&line));
    let mut moved = vec![
        format!(
            "<!-- Moved from {} on {} -->",
            layout::file_name(path),
            project.environment.today()
        ),
        String::new(),
    ];
    let source = markdown_edit(project, path, "", |editor| {
        let document = editor.document();
        // Rows mean nothing without their table's head.
        let is_cut = |block: &&Block| matches!(&block.content, Content::Table { table } if !is_chosen(block.line) && table.rows.iter().any(|row| is_chosen(row.line)));
        let heads = document
            .blocks
            .iter()
            .find(is_cut)
            .map(|table| text_of(&document.source_lines(), &(table.line..=table.line + 1)));
        moved.extend(heads.into_iter().flatten().map(str::to_owned));
        moved.extend(editor.remove_lines(is_chosen));
        Ok(())
    })?;
    while moved.pop_if(|line| line.trim().is_empty()).is_some() {}
    let archive = markdown_edit(project, &archive_of(path), "", |editor| {
        editor.append_lines(None, &moved);
        Ok(())
    })?;
    drafted(
        format!(
            "[memory] prune: {} of {}",
            count(ranges.len(), "passage"),
            layout::file_name(path)
        ),
        vec![archive, source],
    )
}

impl Chosen {
    fn ranges(&self, document: &Document) -> Result<Vec<RangeInclusive<u32>>> {
        let missing = |what| {
            Error::failed(
                "not-found",
                format!("{} has no {what}.", self.path),
                "`baton memory passages FILE` lists what it has.",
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
    if layout::role(path) != Role::Memory {
        return Err(Error::failed(
            "not-memory",
            format!("{path} is not one of memory's files."),
            "Name MEMORY.md, SOUL.md or a file in memory/.",
        ));
    }
    let bytes = project.read_as_seen(path, seen)?;
    let document = readable(path, &bytes)?;
    Ok((bytes, document))
}

fn text_of<'a>(source: &[&'a str], lines: &RangeInclusive<u32>) -> Vec<&'a str> {
    lines.clone().filter_map(|line| source.get(line as usize - 1).copied()).collect()
}
