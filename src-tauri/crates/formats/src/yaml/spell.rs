//! Writing a text so that readers of YAML 1.1 and 1.2 alike read that text.

use super::Style;
use super::tree::is_null;

/// The spellings to try, with the one closest to `style` first.
pub(super) fn spellings(text: &str, style: Style) -> Vec<String> {
    let is_bare = matches!(style, Style::Plain | Style::Block) && is_plain(text) && !is_typed(text);
    let is_single = style != Style::DoubleQuoted && text.chars().all(is_printable);
    let spellings = [
        is_bare.then(|| text.to_owned()),
        is_single.then(|| format!("'{}'", text.replace('\'', "''"))),
        Some(double_quoted(text, is_printable)),
        Some(double_quoted(text, is_printable_ascii)),
    ];
    spellings.into_iter().flatten().collect()
}

/// `text` in place of the value `old`, fit for any encoding. Dates and numbers stay bare.
pub(crate) fn in_ascii(text: &str, old: &str) -> String {
    match text.is_ascii() && is_plain(text) && !old.starts_with('"') {
        true => text.to_owned(),
        false => double_quoted(text, is_printable_ascii),
    }
}

/// `text` under the header of the block `old`, at its indentation.
pub(super) fn block_like(old: &str, text: &str, newline: &str) -> Option<String> {
    let mut lines = old.split(['\r', '\n']);
    let header = lines.next()?;
    let first = lines.find(|line| !line.trim().is_empty())?;
    let indent = &first[..first.len() - first.trim_start_matches(' ').len()];
    let fits = text.starts_with(|c: char| !c.is_whitespace())
        && !text.trim_end_matches('\n').ends_with(char::is_whitespace)
        && text.chars().all(|c| c == '\n' || is_printable(c));
    let lines =
        text.lines().flat_map(|line| [newline, if line.is_empty() { "" } else { indent }, line]);
    fits.then(|| std::iter::once(header).chain(lines).collect())
}

/// Whether it needs no quotes to be one scalar.
pub(super) fn is_plain(text: &str) -> bool {
    text.strip_prefix('-').unwrap_or(text).starts_with(char::is_alphanumeric)
        && text.chars().all(is_printable)
        && !text.ends_with(|c: char| c == ':' || c.is_whitespace())
        && !text.contains(": ")
        && !text.contains(" #")
        && !is_null(text)
}

/// Whether some reader might take it for a number, a date or a truth value.
fn is_typed(plain: &str) -> bool {
    let truths = ["true", "false", "yes", "no", "on", "off", "y", "n"];
    !plain.starts_with(char::is_alphabetic)
        || truths.iter().any(|word| plain.eq_ignore_ascii_case(word))
}

fn double_quoted(text: &str, stays: fn(char) -> bool) -> String {
    let spelled = text.chars().map(|character| match character {
        '"' | '\\' => format!("\\{character}"),
        '\n' => "\\n".to_owned(),
        '\t' => "\\t".to_owned(),
        _ if stays(character) => character.to_string(),
        _ => escape(character),
    });
    format!("\"{}\"", spelled.collect::<String>())
}

pub(super) fn escape(character: char) -> String {
    match u32::from(character) {
        code @ ..=0xFFFF => format!("\\u{code:04x}"),
        code => format!("\\U{code:08x}"),
    }
}

fn is_printable(character: char) -> bool {
    !character.is_control()
        && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

fn is_printable_ascii(character: char) -> bool {
    matches!(character, ' '..='~')
}
