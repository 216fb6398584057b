//! A unified diff, made ready to be shown. A person approves what they see, so no line is left out:
//! one that is not understood is shown as written.

use regex::regex;
use serde::Serialize;
use specta::Type;

use super::words::diff_runs;
use crate::markdown::{Mark, Run};

#[derive(Debug, Clone, Default, PartialEq, Serialize, Type)]
pub struct PatchedFile {
    /// Two if it is renamed or copied; none for the text before the first file.
    pub paths: Vec<String>,
    pub lines: Vec<PatchLine>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct PatchLine {
    pub kind: LineKind,
    /// Without the sign in front. Where a line replaces another, the changed words are marked.
    pub runs: Vec<Run>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum LineKind {
    Added,
    Removed,
    Same,
    /// It only names the file, or its blobs.
    Header,
    /// A hunk's position, a file's mode, or anything else.
    Remark,
}

pub fn read_patch(text: &str) -> Vec<PatchedFile> {
    let mut files: Vec<PatchedFile> = Vec::new();
    let mut file = PatchedFile::default();
    // The old and new lines that the hunk has yet to show. They tell a removed `-- x` from a header.
    let (mut old, mut new) = (0u64, 0u64);
    let (mut has_hunks, has_prefixes) = (false, has_prefixes(text));
    for line in text.lines() {
        let (sign, rest) = line.split_at_checked(1).unwrap_or((" ", line));
        let kind = match sign {
            "-" if old > 0 => LineKind::Removed,
            "+" if new > 0 => LineKind::Added,
            " " if old > 0 && new > 0 && (line.is_empty() || line.starts_with(' ')) => {
                LineKind::Same
            }
            _ => LineKind::Remark,
        };
        if kind != LineKind::Remark {
            old -= u64::from(kind != LineKind::Added);
            new -= u64::from(kind != LineKind::Removed);
            file.lines.push(PatchLine { kind, runs: vec![Run::plain(rest)] });
            continue;
        }
        let starts_file = line.starts_with("diff ")
            || (line.starts_with("--- ") && (has_hunks || file.paths.is_empty()));
        if starts_file && !file.lines.is_empty() {
            files.push(std::mem::take(&mut file));
            has_hunks = false;
        }
        if let Some(counts) = hunk_counts(line) {
            ((old, new), has_hunks) = (counts, true);
        } else if !line.starts_with('\\') {
            (old, new) = (0, 0);
        }
        for path in paths_in(line, has_prefixes) {
            if !file.paths.contains(&path) {
                file.paths.push(path);
            }
        }
        let is_header =
            regex!(r"^(diff --git |--- |\+\+\+ |index [0-9a-f.]+( 100644)?$)").is_match(line);
        let kind = if is_header { LineKind::Header } else { kind };
        file.lines.push(PatchLine { kind, runs: vec![Run::plain(line)] });
    }
    files.extend(Some(file).filter(|file| !file.lines.is_empty()));
    files
}

/// Whether its names begin with a folder that only marks the side, such as `a/` and `b/`. The first
/// file decides: without prefixes, both of its names are the same.
pub fn has_prefixes(patch: &str) -> bool {
    let name_after = |start: &str| {
        let line = patch.lines().find_map(|line| line.strip_prefix(start))?;
        Some(unquoted(line.split('\t').next().unwrap_or(line)))
    };
    let first_part = |name: &str| name.split_once('/').map(|(first, _)| first.to_owned());
    if let Some(whole) = patch.lines().find_map(|line| line.strip_prefix("diff --git ")) {
        let header = patch.lines().skip_while(|line| !line.starts_with("diff --git ")).skip(1);
        let mut header =
            header.take_while(|line| !line.starts_with("diff ") && !line.starts_with("@@"));
        let source = header
            .find_map(|line| line.strip_prefix("rename from ").or(line.strip_prefix("copy from ")));
        let halves = whole.split_at_checked(whole.len() / 2);
        return match source {
            Some(source) => !whole.starts_with(&format!("{source} ")),
            None => halves.is_none_or(|(old, new)| old != new.trim_start()),
        };
    }
    match [name_after("--- "), name_after("+++ ")]
        .map(|name| name.filter(|name| name != "/dev/null"))
    {
        [Some(old), Some(new)] => {
            first_part(&old).zip(first_part(&new)).is_some_and(|(old, new)| old != new)
        }
        [Some(only), None] | [None, Some(only)] => {
            first_part(&only).is_some_and(|first| ["a", "b"].contains(&first.as_str()))
        }
        [None, None] => true,
    }
}

/// Marks the changed words where some lines are replaced by as many others.
pub fn mark_words(file: &mut PatchedFile) {
    let is_changed = |line: &PatchLine| matches!(line.kind, LineKind::Removed | LineKind::Added);
    for change in file.lines.chunk_by_mut(|a, b| is_changed(a) && is_changed(b)) {
        let (removed, added) = change.split_at_mut(change.len() / 2);
        let is_paired = removed.len() == added.len()
            && removed.iter().all(|line| line.kind == LineKind::Removed)
            && added.iter().all(|line| line.kind == LineKind::Added);
        for (old, new) in removed.iter_mut().zip(added).filter(|_| is_paired) {
            let merged = diff_runs(&old.runs, &new.runs);
            for (line, other) in [(old, Mark::Added), (new, Mark::Removed)] {
                let own: Vec<_> =
                    merged.iter().filter(|run| run.mark != Some(other)).cloned().collect();
                // The word diff passes over spaces, which in code may be the very change.
                if crate::markdown::text_of(&own) == crate::markdown::text_of(&line.runs) {
                    line.runs = own;
                }
            }
        }
    }
}

fn hunk_counts(line: &str) -> Option<(u64, u64)> {
    let found = regex!(r"^@@ -[0-9]+(?:,([0-9]+))? \+[0-9]+(?:,([0-9]+))? @@").captures(line)?;
    let count = |group| found.get(group).map_or(Some(1), |digits| digits.as_str().parse().ok());
    count(1).zip(count(2))
}

fn paths_in(line: &str, has_prefixes: bool) -> Vec<String> {
    let without_side = |name: &str| {
        let name = unquoted(name);
        name.split_once('/')
            .filter(|_| has_prefixes)
            .map_or(name.as_str(), |(_, rest)| rest)
            .to_owned()
    };
    if let Some(found) = regex!(r"^(?:---|\+\+\+) ([^\t]+)").captures(line) {
        return Vec::from_iter((&found[1] != "/dev/null").then(|| without_side(&found[1])));
    }
    if let Some(found) = regex!(r"^(?:rename|copy) (?:from|to|old|new) (.+)").captures(line) {
        return vec![unquoted(&found[1])];
    }
    // Of an empty or binary file, or a change of mode, only this line has the name: twice over.
    let both = line.strip_prefix("diff --git ").unwrap_or_default();
    let halves = both.split_at_checked(both.len() / 2);
    let names = halves.map(|(old, new)| (without_side(old), without_side(new.trim_start())));
    Vec::from_iter(names.filter(|(old, new)| old == new && !old.is_empty()).map(|(old, _)| old))
}

/// Git writes an unusual name as a C string, with its bytes in octal.
fn unquoted(name: &str) -> String {
    let Some(inner) = name.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')) else {
        return name.to_owned();
    };
    let pieces = regex!(r"\\([0-3][0-7]{2})|\\(.)|[^\\]+").captures_iter(inner);
    let bytes = pieces.flat_map(|piece| match (piece.get(1), piece.get(2).map(|c| c.as_str())) {
        (Some(octal), _) => Vec::from_iter(u8::from_str_radix(octal.as_str(), 8)),
        (_, Some("t")) => vec![b'\t'],
        (_, Some("n")) => vec![b'\n'],
        (_, escaped) => escaped.unwrap_or(&piece[0]).as_bytes().to_vec(),
    });
    String::from_utf8_lossy(&bytes.collect::<Vec<_>>()).into_owned()
}
