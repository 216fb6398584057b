//! Items with no markup of their own: a plain line for each, or their IDs in a row after a label.

use std::ops::Range;

use regex::regex;

use super::{Holds, Layout, Listing, ids_in, lists, shape_of};
use crate::markdown::{Document, Run, plain, text_of};
use crate::text::lines_in;

/// Those that Markdown does not know.
const BULLETS: [char; 7] = ['・', '•', '●', '○', '◦', '▪', '■'];

/// The lines of a paragraph or of code. Wrapped prose is none: its lines neither begin with IDs nor
/// share a separator.
pub(super) fn of(document: &Document, span: Range<usize>) -> Vec<Listing> {
    let all = lines_in(&document.text.content, span).filter(|(_, line)| {
        !line.trim_start().starts_with(['~', '<']) && !line.trim_start().starts_with("```")
    });
    let mut lines: Vec<_> = all
        .map(|(start, line)| {
            (
                document.lines.number_at(start),
                plain(line.trim_start_matches(['>', ' ', '\t'])),
                None,
            )
        })
        .collect();
    lines.retain(|(_, text, _)| text.contains(char::is_alphanumeric));
    let is_bullet = |text: &str| text.starts_with(BULLETS);
    if lines.iter().any(|(_, text, _)| is_bullet(text)) {
        lines.retain(|(_, text, _)| is_bullet(text));
        lines
            .iter_mut()
            .for_each(|(_, text, _)| *text = text.trim_start_matches(BULLETS).trim().to_owned());
        return vec![lists::of_lines(lines)];
    }
    let leading = |text: &str| {
        let id = ids_in(text).next().filter(|id| {
            !text[..id.start].contains(char::is_alphanumeric)
                || regex!(r"^\W*\w+\W+$").is_match(&text[..id.start]) && lines.len() > 2
        })?;
        shape_of(&text[id])
    };
    let coded = lines.iter().filter(|(_, text, _)| leading(text).is_some()).count();
    let is_one = |text: &str| leading(text).is_some_and(|shape| shape != "/" && shape != "9");
    let shares = |sign: &&str| lines.iter().all(|(_, text, _)| text.contains(sign));
    let is_list = match &lines[..] {
        [] => false,
        [(_, first, _), ..] if coded == 1 => is_one(first),
        _ => {
            coded * 3 >= lines.len() * 2
                || (lines.len() > 2
                    && [" — ", " – ", " - ", " | ", "→", "->", "\t", ": ", "："].iter().any(shares))
        }
    };
    if !is_list {
        return Vec::new();
    }
    if coded == 1 {
        // One paragraph for each item.
        let rest: String = lines.drain(1..).map(|(_, text, _)| format!("\n{text}")).collect();
        lines[0].1 += &rest;
    } else if coded * 3 >= lines.len() * 2 {
        let kept: Vec<_> =
            lines.iter().filter(|(_, text, _)| leading(text).is_some()).cloned().collect();
        return vec![lists::of_lines(kept)];
    }
    vec![lists::of_lines(lines)]
}

/// A paragraph as one item, if it begins with a name in bold or has a label in bold.
pub(super) fn of_paragraph(runs: &[Run], line: u32) -> Option<Listing> {
    let at = runs.iter().position(|run| run.style.bold)?;
    let (text, bold) = (text_of(runs), &runs[at].text);
    let is_field = text_of(&runs[at..])
        .replacen(bold.trim_end_matches([':', '：']), "", 1)
        .starts_with([':', '：']);
    if (at == 0 && is_field && ids_in(bold).next().is_none())
        || runs.iter().all(|run| run.style.bold)
    {
        return None;
    }
    let mut item = lists::of_lines(vec![(line, text, (at == 0).then(|| bold.clone()))]);
    item.set(0, ("Label", Holds::Value), if at == 0 { "" } else { bold });
    Some(Listing { layout: Layout::Paragraphs, ..item })
}
