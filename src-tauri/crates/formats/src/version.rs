//! Naming some content, alike on every machine and hard to forge.

use std::io::{self, BufRead};

use regex::regex;
use sha2::{Digest, Sha256};

use crate::markdown::Document;
use crate::text::Text;

/// What starting and closing a stage-plan write into it.
const PROGRESS_FIELDS: [&str; 7] =
    ["status", "openedat", "closedat", "closedby", "carriedover", "waived", "waivedbecause"];

/// 160 bits of SHA-256, in hex.
pub fn digest(bytes: &[u8]) -> String {
    hex(Sha256::new_with_prefix(bytes))
}

/// Of text, its line ends and encoding do not count.
pub fn of_file(bytes: &[u8]) -> String {
    match Text::decode_unparsed(bytes) {
        Ok(text) => digest(text.content.replace("\r\n", "\n").as_bytes()),
        Err(_) => digest(bytes),
    }
}

/// For a file too large to hold. Its line ends do not count either, unless it is binary.
pub fn of_stream(mut reader: impl BufRead) -> io::Result<String> {
    let is_binary = reader.fill_buf()?.contains(&0);
    let (mut hasher, mut line) = (Sha256::new(), Vec::new());
    while io::Read::take(&mut reader, 1 << 20).read_until(b'\n', &mut line)? > 0 {
        match line.strip_suffix(b"\r\n").filter(|_| !is_binary) {
            Some(start) => hasher.update([start, b"\n"].concat()),
            None => hasher.update(&line),
        }
        line.clear();
    }
    Ok(hex(hasher))
}

/// What a stage-plan asks for, without its progress: status, dates and ticks.
pub fn of_stage_plan(bytes: &[u8]) -> String {
    let document = Document::read(bytes);
    if !document.diagnostics.is_empty() {
        return of_file(bytes);
    }
    let text = &document.text.content;
    let progress = (document.header.iter())
        .filter(|field| PROGRESS_FIELDS.contains(&field.key.as_str()))
        .map(|field| field.own_span())
        // Only the first line, or new orders could be slipped in as a wrapped status.
        .map(|span| {
            span.start..text[span.clone()].find('\n').map_or(span.end, |at| span.start + at)
        });
    let tick = regex!(r"^([\s>]*(?:[-*+]|[0-9]+[.)])\s+)\[[ xX]\]");
    let lines = document.lines_without(progress);
    let lines: Vec<_> = lines.iter().map(|line| tick.replace(line, "$1[ ]")).collect();
    digest(lines.join("\n").as_bytes())
}

fn hex(hasher: Sha256) -> String {
    hex::encode(&hasher.finalize()[..20])
}
