//! The IDs that a block quotes as its samples.

use regex::regex;

use super::Sample;
use super::outline::{Grid, outside_brackets, split_outside};
use crate::words;

/// The samples in a list on one line. Commas in the remarks about them start no new sample.
pub(super) fn in_list(text: &str, line: u32) -> Vec<Sample> {
    let first = split_outside(text, regex!(r"\. ")).first().map(|first| in_sentences(first, line));
    first.filter(|samples| samples.len() > 2).unwrap_or_else(|| in_sentences(text, line))
}

fn in_sentences(text: &str, line: u32) -> Vec<Sample> {
    let items = split_outside(text, regex!(r"[,;·•|，、]| / | and |\. "));
    let items = items.into_iter().flat_map(|item| {
        let words: Vec<_> = item.split(' ').collect();
        if words.iter().all(|word| exact_id(word).is_some()) { words } else { vec![item] }
    });
    let mut samples: Vec<_> = items.filter_map(|item| one(item, line)).collect();
    if samples.iter().any(|sample| sample.is_exact) {
        // Among bare IDs, a word such as "Makefile" is one more, and no remark on the one before.
        let is_bare = samples.iter().all(|sample| sample.note.is_empty());
        samples.retain(|sample| {
            sample.is_exact
                || regex!(r"^(?:\p{Lu}\S* )?\S*[0-9]\S*$|^/\S+$").is_match(&sample.id)
                    && !regex!(r"^[0-9.,%]+$").is_match(&sample.id)
                || (is_bare && regex!(r"^\p{Lu}\S*(?: \p{Lu}\S*)*$").is_match(&sample.id))
        });
    } else if samples.first().is_some_and(|first| is_prose(first, text)) {
        // The commas of a sentence do not make it a list of names.
        samples.clear();
    }
    samples
}

/// A name is short, or has a capital, a number or quotation marks.
fn is_prose(sample: &Sample, text: &str) -> bool {
    let sentence =
        regex!(r"^(?:\p{Ll}+(?: \p{Ll}+){2,}$|(?:[Ww]ill|I|[Ww]e|[Nn]o) \p{Ll}|[Ss]orry$)");
    !text.starts_with(['"', '“']) && sentence.is_match(&sample.id)
}

/// The sample that a bullet is about, or several if it lists bare IDs.
pub(super) fn in_bullet(text: &str, line: u32) -> Vec<Sample> {
    let listed = in_list(text, line);
    let is_bare_list =
        listed.len() > 1 && listed.iter().all(|sample| sample.is_exact && sample.note.is_empty());
    if is_bare_list { listed } else { one(text, line).into_iter().collect() }
}

pub(super) fn in_table(grid: &Grid) -> Vec<Sample> {
    let is_id = |head: &String| regex!(r"(?i)\b(?:id|key)\b").is_match(head);
    let has_ids = |column: &usize| {
        grid.rows
            .iter()
            .all(|(_, cells)| cells.get(*column).is_some_and(|cell| exact_id(cell).is_some()))
    };
    let column = grid
        .head
        .iter()
        .position(is_id)
        .or_else(|| (0..grid.head.len()).find(has_ids))
        .unwrap_or(0);
    let samples = grid.rows.iter().filter_map(|(line, cells)| {
        Some(Sample {
            note: cells.get(column + 1..)?.join(" · ").replace('`', ""),
            ..one(cells.get(column)?, *line)?
        })
    });
    samples.collect()
}

fn one(item: &str, line: u32) -> Option<Sample> {
    let item = item.trim().trim_end_matches('.');
    let is_no_sample = regex!(
        r"(?i)^(?:none|see|etc|to (?:do|be)|todo|pending|not )\b|^[0-9] (?:random )?samples?\b"
    );
    if words::is_placeholder(item) || is_no_sample.is_match(item) {
        return None;
    }
    let (id, rest, is_exact) = match exact_id(item) {
        // The items may have a file and its line in two columns, so the two need not be found together.
        Some((id, rest))
            if id.contains('.')
                && let Some(line) = regex!(r"^:[0-9]+\b").find(rest) =>
        {
            let end = item.len() - rest.len() + line.end();
            (&item[end - line.len() - id.len()..end], &item[end..], false)
        }
        Some((id, rest)) => (id, rest, true),
        None => {
            let end =
                regex!(r":| [-–—→(§]| is ").find(item).map_or(item.len(), |found| found.start());
            (
                item[..end].trim_matches(['"', '“', '”', '`', '«', '»', '„', '*', ' ']),
                &item[end..],
                false,
            )
        }
    };
    let note = rest
        .trim_matches(|c: char| c.is_whitespace() || "`:—–-→>=,\"”".contains(c))
        .replace('`', "");
    let note = note.strip_prefix('(').and_then(|note| note.strip_suffix(')')).unwrap_or(&note);
    let is_named = id.contains(char::is_alphanumeric) && !words::is_placeholder(id);
    is_named.then(|| Sample {
        id: id.to_owned(),
        note: note.trim_matches('"').to_owned(),
        line,
        is_exact,
    })
}

/// The first word that can only be an ID or a path, and the text after it.
fn exact_id(item: &str) -> Option<(&str, &str)> {
    if let Some(code) = regex!(r"^[^`\p{L}\p{N}]*(?:([\p{L} ]+?)[: ]\s*)?`([^`]+)`")
        .captures(item)
        .filter(|found| found.get(1).is_none_or(|label| label.as_str().chars().count() <= 12))
        .and_then(|found| found.get(2))
    {
        return Some((code.as_str(), &item[code.end()..]));
    }
    let address = regex!(r#"^(?:[^\s(]+ )?["“<]?([a-z][a-z0-9]+://[^\s"”>]*[^\s"”>.,:;)])"#);
    if let Some(address) = address.captures(item).and_then(|found| found.get(1))
        && exact_id(&item[..address.start()]).is_none()
    {
        return Some((address.as_str(), &item[address.end()..]));
    }
    // A quoted or bracketed ID counts only where it comes first.
    let opening = item.len() - item.trim_start_matches(['"', '“', '[']).len();
    let masked = if opening > 0 {
        item.split(' ').next().unwrap_or(item).to_owned()
    } else {
        outside_brackets(item)
    };
    let word = regex!(r"[\p{L}\p{N}](?:[\p{L}\p{N}_./@#‑-]*[\p{L}\p{N}])?");
    let is_id = regex!(
        r"^\p{L}.*[0-9]|^[0-9]+[-_].*\p{L}|^[0-9]+\p{L}+[0-9]|^[0-9][0-9a-f]{3,}$|\p{L}{2}[./@]\p{L}+[./]?\p{L}"
    );
    let ends_in_code = || regex!(r"^[^`(:]*`([^`]+)`$").captures(item)?.get(1);
    let found = word
        .find_iter(&masked)
        .take(3)
        .find(|word| is_id.is_match(word.as_str()))
        .or_else(ends_in_code)?;
    Some((&item[found.range()], &item[found.end()..]))
}
