//! Decoding a file, and writing an edited text back in the form that the file had.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::ops::Range;

use crate::id::Id;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use crate::{Diagnostic, MAX_MARKS, MAX_PARSED_BYTES};

const UTF_8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// A file's characters, without its byte order mark but with its own line ends.
#[derive(Debug, Clone)]
pub struct Text {
    pub content: String,
    encoding: Encoding,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Text {
    /// The file with other IDs in place of these, on the lines that `is_meant` accepts.
    pub fn with_ids(&self, new: &BTreeMap<Id, Id>, is_meant: impl Fn(&str) -> bool) -> Vec<u8> {
        let lines = self.content.split_inclusive('\n').map(|line| {
            let mut edited = line.to_owned();
            let named: Vec<_> = Id::all_in(line)
                .filter(|_| is_meant(line.trim_end_matches(['\r', '\n'])))
                .collect();
            for (id, span) in
                named.into_iter().rev().filter_map(|(id, span)| Some((new.get(&id)?, span)))
            {
                id.put_at(&mut edited, span);
            }
            edited
        });
        self.encode(&lines.collect::<String>(), String::from)
    }

    /// Decodes without loss, so that `encode` gives the same bytes back.
    pub fn decode(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Self::decode_unparsed(bytes)?;
        if is_too_dense(&text.content) { Err(Diagnostic::too_dense()) } else { Ok(text) }
    }

    /// Like `decode`, for text that will not become a tree, and so may have any number of marks.
    pub fn decode_unparsed(bytes: &[u8]) -> Result<Self, Diagnostic> {
        if bytes.len() as u64 > MAX_PARSED_BYTES {
            return Err(Diagnostic::too_large());
        }
        let (encoding, body) = detect(bytes);
        let content = encoding
            .decoder()
            .decode_without_bom_handling_and_without_replacement(body)
            .ok_or_else(|| {
                let (lossy, _) = encoding.decoder().decode_without_bom_handling(body);
                not_text(&lossy, '\u{FFFD}', "some of its characters are damaged or cut short")
            })?;
        if content.contains('\0') {
            return Err(not_text(&content, '\0', "it contains binary data instead of text"));
        }
        Ok(Self { content: content.into_owned(), encoding })
    }

    /// As written, without their line ends.
    pub fn lines(&self) -> Vec<&str> {
        let spans = Lines::of(&self.content).spans(self.content.len());
        spans.into_iter().map(|span| self.content[span].trim_end_matches(['\r', '\n'])).collect()
    }

    /// Decodes the start of a file for display, where the last character may be cut in half.
    pub fn preview(bytes: &[u8]) -> String {
        let (encoding, body) = detect(bytes);
        let is_cut_utf8 = str::from_utf8(body).is_err_and(|error| error.error_len().is_none());
        if encoding == Encoding::Windows1252 && is_cut_utf8 {
            return String::from_utf8_lossy(body).into_owned();
        }
        encoding.decoder().decode_without_bom_handling(body).0.into_owned()
    }

    /// Encodes `edited` as this file was encoded. `escape` spells what the encoding lacks.
    pub(crate) fn encode(&self, edited: &str, escape: fn(char) -> String) -> Vec<u8> {
        let with_bom = || std::iter::once(0xFEFF).chain(edited.encode_utf16());
        match self.encoding {
            Encoding::Utf8 => edited.as_bytes().to_vec(),
            Encoding::Utf8WithBom => [UTF_8_BOM, edited.as_bytes()].concat(),
            Encoding::Utf16Le => with_bom().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => with_bom().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => edited
                .chars()
                .flat_map(|character| match WINDOWS_1252.encode(&character.to_string()) {
                    (bytes, _, false) => bytes.into_owned(),
                    _ => escape(character).into_bytes(),
                })
                .collect(),
        }
    }

    /// Like `encode`, with Markdown's way to spell any character.
    pub(crate) fn encode_markdown(&self, edited: &str) -> Vec<u8> {
        self.encode(edited, |character| format!("&#{};", u32::from(character)))
    }

    /// Whether its encoding can spell these words without an escape.
    pub(crate) fn can_hold(&self, words: &str) -> bool {
        self.encoding != Encoding::Windows1252 || !WINDOWS_1252.encode(words).2
    }

    /// The line end that new lines should use.
    pub(crate) fn newline(&self) -> &'static str {
        match self.content.find(['\r', '\n']).map(|at| &self.content[at..]) {
            Some(rest) if rest.starts_with("\r\n") => "\r\n",
            Some(rest) if rest.starts_with('\r') => "\r",
            _ => "\n",
        }
    }
}

impl From<&str> for Text {
    fn from(content: &str) -> Self {
        Self { content: content.to_owned(), encoding: Encoding::Utf8 }
    }
}

impl Encoding {
    fn decoder(self) -> &'static encoding_rs::Encoding {
        match self {
            Self::Utf8 | Self::Utf8WithBom => encoding_rs::UTF_8,
            Self::Utf16Le => UTF_16LE,
            Self::Utf16Be => UTF_16BE,
            Self::Windows1252 => WINDOWS_1252,
        }
    }
}

fn detect(bytes: &[u8]) -> (Encoding, &[u8]) {
    match bytes {
        [0xEF, 0xBB, 0xBF, body @ ..] => (Encoding::Utf8WithBom, body),
        [0xFF, 0xFE, body @ ..] => (Encoding::Utf16Le, body),
        [0xFE, 0xFF, body @ ..] => (Encoding::Utf16Be, body),
        _ if first_windows_1252(bytes).is_some() => (Encoding::Windows1252, bytes),
        _ => (Encoding::Utf8, bytes),
    }
}

/// Where a file stops being UTF-8, if it holds no longer UTF-8 character at all. With one, it is damaged.
fn first_windows_1252(bytes: &[u8]) -> Option<usize> {
    let at = str::from_utf8(bytes).err()?.valid_up_to();
    bytes.utf8_chunks().all(|chunk| chunk.valid().is_ascii()).then_some(at)
}

/// The first line that is read as Windows-1252, which nothing in a file can confirm.
pub fn line_in_windows_1252(bytes: &[u8]) -> Option<u32> {
    let at = first_windows_1252(bytes).filter(|_| detect(bytes).0 == Encoding::Windows1252)?;
    Some(line_at(str::from_utf8(&bytes[..at]).ok()?, at))
}

/// The 1-based line that holds `offset`, whatever the line ends.
pub fn line_at(text: &str, offset: usize) -> u32 {
    Lines::of(text).number_at(offset)
}

/// Whether it has too many of the signs that begin a node in Markdown, JSON or YAML.
pub(crate) fn is_too_dense(text: &str) -> bool {
    let is_mark = |pair: &&[u8]| match pair {
        [b'\r', next] => *next != b'\n',
        [b'-' | b'+', next] => *next == b' ',
        [sign, _] => b"\n#|,*_`~[]{<>&\\".contains(sign),
        _ => false,
    };
    text.len() > MAX_MARKS && text.as_bytes().windows(2).filter(is_mark).nth(MAX_MARKS).is_some()
}

fn not_text(content: &str, culprit: char, cause: &str) -> Diagnostic {
    let line = line_at(content, content.find(culprit).unwrap_or(0));
    Diagnostic::new(
        line,
        cause,
        "Save the file again as UTF-8 text, or restore an earlier version.",
    )
}

/// Where each line of a text starts.
#[derive(Debug)]
pub(crate) struct Lines {
    starts: Vec<usize>,
}

impl Lines {
    pub fn of(text: &str) -> Self {
        let text = with_line_feeds(text);
        let after_newlines = text.match_indices('\n').map(|(at, _)| at + 1);
        Self { starts: std::iter::once(0).chain(after_newlines).collect() }
    }

    /// Of a text of this length, each line with its line end.
    pub fn spans(&self, length: usize) -> Vec<Range<usize>> {
        let ends = self.starts.iter().skip(1).copied().chain([length]);
        self.starts
            .iter()
            .zip(ends)
            .map(|(start, end)| *start..end)
            .filter(|span| !span.is_empty())
            .collect()
    }

    /// The 1-based line that holds `offset`.
    pub fn number_at(&self, offset: usize) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }
}

/// Each line in `span` with its offset, without its line end.
pub(crate) fn lines_in(text: &str, span: Range<usize>) -> impl Iterator<Item = (usize, &str)> {
    text[span.clone()].split_inclusive('\n').scan(span.start, |offset, line| {
        let start = *offset;
        *offset += line.len();
        Some((start, line.trim_end_matches(['\r', '\n'])))
    })
}

/// `text` with a line feed for each lone carriage return, and so at the same offsets.
pub(crate) fn with_line_feeds(text: &str) -> Cow<'_, str> {
    if text.match_indices('\r').all(|(at, _)| text[at..].starts_with("\r\n")) {
        return text.into();
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n").into()
}

/// The line that holds `offset`, without its line end.
pub(crate) fn line_around(text: &str, offset: usize) -> Range<usize> {
    let start = text[..offset].rfind(['\r', '\n']).map_or(0, |at| at + 1);
    start..text[offset..].find(['\r', '\n']).map_or(text.len(), |at| offset + at)
}

/// In columns, with a tab stop at every fourth.
pub(crate) fn indent_of(line: &str) -> usize {
    let blanks = line.chars().take_while(|c| c.is_whitespace());
    blanks.fold(0, |column, blank| if blank == '\t' { column / 4 * 4 + 4 } else { column + 1 })
}

/// The offset of the first line of a merge conflict.
pub(crate) fn conflict_start(text: &str) -> Option<usize> {
    let start = regex::regex!(r"(?m)^<{7}(?: |\r?$)").find(text)?.start();
    regex::regex!(r"(?m)^(?:>{7}(?: |\r?$)|={7}\r?$)").is_match(&text[start..]).then_some(start)
}
