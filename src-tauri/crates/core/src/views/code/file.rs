//! One changed file: its two sides, how much differs, and the lines or pictures to show.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use baton_formats::diff::{CodeLine, code_lines, removed_and_added};
use baton_formats::source::{self, TestChanges};
use baton_formats::text::Text;
use baton_formats::version::digest;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::error::{Error, Result};
use crate::workspace::content::image_type;
use crate::workspace::project::Project;

const LARGEST: u64 = 4 * 1024 * 1024;

#[derive(Debug, Clone, Serialize, Deserialize, Type)]
pub struct FileSides {
    pub path: String,
    /// Blobs.
    pub before: Option<String>,
    pub after: Option<String>,
    /// Its new side is the file on disk.
    pub is_uncommitted: bool,
}

#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct FileDiff {
    pub lines: Vec<CodeLine>,
    /// As `data:` addresses.
    pub picture_before: Option<String>,
    pub picture_after: Option<String>,
    /// Why there are no lines.
    pub remark: Option<String>,
}

pub(super) struct Measured {
    pub added: u32,
    pub removed: u32,
    pub is_text: bool,
    pub is_generated: bool,
    pub is_deleted: bool,
    pub tests: TestChanges,
    pub version: String,
}

enum Side {
    Absent,
    /// It is too large, a submodule, or not in this clone.
    Unread,
    Bytes(Vec<u8>),
}

/// `is_whole` asks for the unchanged lines too.
pub fn diff(project: &Project, sides: &FileSides, is_whole: bool) -> Result<FileDiff> {
    project.folder.require_shown(&sides.path)?;
    let both = read(project, sides, &blobs(project, &[sides])?);
    let picture = |side: &Side| match side {
        Side::Bytes(bytes) => Some(format!(
            "data:{};base64,{}",
            image_type(&sides.path)?,
            BASE64_STANDARD.encode(bytes)
        )),
        _ => None,
    };
    let [picture_before, picture_after] = both.each_ref().map(picture);
    let lines = match both.each_ref().map(Side::text) {
        [Some(before), Some(after)] => {
            Some(code_lines(&before, &after, if is_whole { LARGEST as usize } else { 3 }))
        }
        _ => None,
    };
    let remark = match &lines {
        _ if both.iter().any(|side| matches!(side, Side::Unread)) => Some(
            "The changes cannot be shown, because this file is larger than 4 MiB, is a submodule, \
             or is not in this copy of the project.",
        ),
        None if picture_before.is_none() && picture_after.is_none() => {
            Some("This is not a text file, so its changes cannot be shown.")
        }
        Some(lines) if lines.is_empty() => Some("None of this file's lines has changed."),
        _ => None,
    };
    Ok(FileDiff {
        lines: lines.unwrap_or_default(),
        picture_before,
        picture_after,
        remark: remark.map(str::to_owned),
    })
}

pub(super) fn measure(project: &Project, files: &[&FileSides]) -> Result<Vec<Measured>> {
    /// So many files are in memory at once.
    const AT_A_TIME: usize = 250;
    let mut measured = Vec::new();
    for files in files.chunks(AT_A_TIME) {
        let blobs = blobs(project, files)?;
        measured.par_extend(
            files.par_iter().map(|sides| measure_one(sides, &read(project, sides, &blobs))),
        );
    }
    Ok(measured)
}

/// A line of the file as it is after the change.
pub(super) fn line_of(project: &Project, sides: &FileSides, line: u32) -> Result<Option<String>> {
    let [_, after] = read(project, sides, &blobs(project, &[sides])?);
    Ok(after
        .text()
        .and_then(|text| Some(text.lines().nth((line as usize).checked_sub(1)?)?.to_owned())))
}

fn measure_one(sides: &FileSides, both: &[Side; 2]) -> Measured {
    let [before, after] = both.each_ref().map(Side::text);
    let texts = before.as_deref().zip(after.as_deref());
    let (removed, added) =
        texts.map(|(before, after)| removed_and_added(before, after)).unwrap_or_default();
    let on_disk = if let (Side::Bytes(bytes), true) = (&both[1], sides.is_uncommitted) {
        digest(bytes)
    } else {
        String::new()
    };
    Measured {
        added: added.len() as u32,
        removed: removed.len() as u32,
        is_text: texts.is_some(),
        is_generated: source::is_generated(&sides.path, after.as_deref().unwrap_or_default()),
        is_deleted: matches!(both[1], Side::Absent),
        tests: source::test_changes(&sides.path, &removed, &added),
        version: digest(
            format!("{}\0{}{on_disk}", sides.path, sides.after.as_deref().unwrap_or_default())
                .as_bytes(),
        ),
    }
}

fn blobs(project: &Project, files: &[&FileSides]) -> Result<HashMap<String, Vec<u8>>> {
    let ids = Vec::from_iter(
        files.iter().flat_map(|sides| [&sides.before, &sides.after]).flatten().map(String::as_str),
    );
    // A short ID could be guessed.
    let is_whole =
        |id: &str| matches!(id.len(), 40 | 64) && id.bytes().all(|digit| digit.is_ascii_hexdigit());
    if let Some(id) = ids.iter().find(|id| !is_whole(id)) {
        return Err(Error::failed(
            "usage",
            format!("{id} is not a version of a file."),
            "Open the changes again.",
        ));
    }
    Ok(project.repo()?.blobs(&ids, LARGEST)?)
}

fn read(project: &Project, sides: &FileSides, blobs: &HashMap<String, Vec<u8>>) -> [Side; 2] {
    let in_git = |id: &Option<String>| {
        id.as_ref()
            .map_or(Side::Absent, |id| blobs.get(id).cloned().map_or(Side::Unread, Side::Bytes))
    };
    let on_disk = || match (project.folder.link_target(&sides.path), &sides.path) {
        // Git keeps where a link leads, and not what is there.
        (Some(target), _) => Side::Bytes(target.into_bytes()),
        (None, path) => match project.folder.read(path, LARGEST + 1) {
            Ok(None) => Side::Absent,
            Ok(Some(bytes)) if bytes.len() as u64 <= LARGEST => Side::Bytes(bytes),
            _ => Side::Unread,
        },
    };
    [in_git(&sides.before), if sides.is_uncommitted { on_disk() } else { in_git(&sides.after) }]
}

impl Side {
    fn text(&self) -> Option<String> {
        match self {
            Self::Absent => Some(String::new()),
            Self::Unread => None,
            Self::Bytes(bytes) => Some(Text::preview(bytes)).filter(|text| !text.contains('\0')),
        }
    }
}
