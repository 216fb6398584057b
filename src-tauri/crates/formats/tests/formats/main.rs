#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod addresses;
mod agents;
mod browser_keys;
mod checklist;
mod code;
mod data;
mod diff;
mod document_diff;
mod edit;
mod file_names;
mod github;
mod handoff;
mod json_paths;
mod memory;
mod merge;
mod plan_form;
mod planners;
mod properties;
mod read;
mod records;
mod recount;
mod recount_layouts;
mod requirements;
mod rewriting;
mod secret_files;
mod sprints;
mod steps;
mod tool_calls;
mod verify;
mod verify_results;
mod yaml;

use baton_formats::markdown::Document;

fn parse(text: &str) -> Document {
    Document::read(text.as_bytes())
}

type Save = fn(&str) -> Vec<u8>;

/// The ways in which editors save one and the same text.
const SAVED_AS: [(&str, Save); 7] = [
    ("UTF-8", |text| text.into()),
    ("BOM", |text| format!("\u{feff}{text}").into()),
    ("CRLF", |text| text.replace('\n', "\r\n").into()),
    ("BOM and CRLF", |text| format!("\u{feff}{text}").replace('\n', "\r\n").into()),
    ("UTF-16LE", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect()
    }),
    ("UTF-16BE", |text| {
        format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect()
    }),
    ("Windows-1252", |text| encoding_rs::WINDOWS_1252.encode(text).0.into_owned()),
];
