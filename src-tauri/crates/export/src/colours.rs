//! The colours of code and of alerts on a web page. The PDF's template has the same.

use baton_core::formats::markdown::Alert;
use syntect::easy::HighlightLines;
use syntect::highlighting::Color;
use typst::text::{RAW_SYNTAXES, RAW_THEME};

/// Colouring is slow, and more than this is a data dump.
const MOST_BYTES: usize = 20_000;

/// The code in pieces, each with its colour. `None` for an unknown language.
pub fn of_code<'a>(language: &str, code: &'a str) -> Option<Vec<(String, &'a str)>> {
    let syntax =
        (code.len() <= MOST_BYTES).then(|| RAW_SYNTAXES.find_syntax_by_token(language))??;
    let mut highlighter = HighlightLines::new(syntax, &RAW_THEME);
    let mut pieces = Vec::new();
    for line in code.split_inclusive('\n') {
        let text = line.trim_end_matches('\n');
        for (style, piece) in highlighter.highlight_line(text, &RAW_SYNTAXES).ok()? {
            let Color { r, g, b, .. } = style.foreground;
            pieces.push((format!("#{r:02x}{g:02x}{b:02x}"), piece));
        }
        pieces.push(("inherit".to_owned(), &line[text.len()..]));
    }
    Some(pieces)
}

/// Of its label, and of its background.
pub fn of_alert(alert: Alert) -> (&'static str, &'static str) {
    match alert {
        Alert::Tip => ("#17703f", "#e3f4e9"),
        Alert::Warning => ("#8a5600", "#fcf0d6"),
        Alert::Caution => ("#b3261e", "#fce9e7"),
        _ => ("#3f4fd1", "#eceefc"),
    }
}
