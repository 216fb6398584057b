//! What is wrong with a YAML text, for people who do not know YAML's terms.

use std::collections::HashSet;

use super::Entry;
use crate::{Diagnostic, words};

const PUT_IN_QUOTES: &str = "Put the value in single quotes.";

/// Words in the parser's message, the cause and the remedy. The first that fits is used.
const FAULTS: &[(&[&str], &str, &str)] = &[
    (
        &["mapping values"],
        "a value contains a colon followed by a space",
        "Put the value in quotes or, if this is a new key, line it up with the others.",
    ),
    (
        &["escape", "hexadecimal"],
        "a backslash inside double quotes is not part of a valid escape sequence",
        PUT_IN_QUOTES,
    ),
    (
        &["trailing content"],
        "there is text after a closing quote",
        "Put the whole value in quotes of the other kind.",
    ),
    (&["quoted scalar"], "a quote is never closed", "Add the closing quote."),
    (
        &["flow", "bracket"],
        "a [ or { is not closed properly",
        "Add the closing bracket, or put the value in quotes.",
    ),
    (
        &["a tab", "tab cannot", "tabs "],
        "there is a tab where YAML needs spaces",
        "Replace the tab with spaces.",
    ),
    (
        &["unexpected character"],
        "a value starts with a character that YAML reserves",
        PUT_IN_QUOTES,
    ),
];

pub(super) fn in_plain_words(message: &str, line: u32) -> Diagnostic {
    match FAULTS.iter().find(|(signs, ..)| signs.iter().any(|sign| message.contains(sign))) {
        Some((_, cause, remedy)) => Diagnostic::new(line, *cause, *remedy),
        None if message.contains("recursion limit") => Diagnostic::too_deep(line),
        None if message.contains("unknown anchor") => unknown_alias(line),
        None => Diagnostic::new(
            line,
            "it is not valid YAML",
            "Check that line's indentation, and put a value that has punctuation in quotes.",
        ),
    }
}

pub(super) fn unknown_alias(line: u32) -> Diagnostic {
    Diagnostic::new(
        line,
        "a value starts with *, but does not refer to a known anchor",
        PUT_IN_QUOTES,
    )
}

pub(super) fn repeated_key(entries: &[Entry]) -> Option<Diagnostic> {
    let mut seen = HashSet::new();
    let entry = entries.iter().find(|entry| !seen.insert(&entry.key))?;
    let cause = format!("the key {} appears twice", words::shortened(&entry.key, 60));
    Some(Diagnostic::new(entry.line, cause, "Keep only one of the two entries."))
}
