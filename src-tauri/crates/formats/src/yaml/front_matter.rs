//! Finding a Markdown file's front matter, without parsing its Markdown.

use std::ops::Range;

use crate::text::lines_in;

pub(crate) struct FrontMatter {
    /// Between the fences. With no closing fence, it ends at the first blank line after a key.
    pub yaml: Range<usize>,
    /// After the closing fence's line, if there is one.
    pub end: Option<usize>,
}

impl FrontMatter {
    /// A `---` that no key follows is a rule. `source` has no lone carriage returns.
    pub fn of(source: &str) -> Option<Self> {
        let after_line =
            |at: usize| source[at..].find('\n').map_or(source.len(), |end| at + end + 1);
        let mut lines = lines_in(source, 0..source.len());
        let (opening, _) = lines
            .find(|(_, line)| !line.trim().is_empty())
            .filter(|(_, line)| line.trim() == "---")?;
        lines
            .find(|(_, line)| !line.trim().is_empty() && !line.trim_start().starts_with('#'))
            .filter(|(_, line)| starts_with_key(line))?;
        let (start, mut first_blank) = (after_line(opening), None);
        for (at, line) in lines {
            match line.trim_end_matches([' ', '\t']) {
                "---" | "..." => return Some(Self { yaml: start..at, end: Some(after_line(at)) }),
                "" => first_blank = first_blank.or(Some(at)),
                _ => {}
            }
        }
        Some(Self { yaml: start..first_blank.unwrap_or(source.len()), end: None })
    }

    /// Where the Markdown starts: at 0, unless there is front matter with both its fences.
    pub fn end_in(source: &str) -> usize {
        Self::of(source).and_then(|found| found.end).unwrap_or(0)
    }
}

fn starts_with_key(line: &str) -> bool {
    let key = line.split_once(':').map_or("", |(key, _)| key.trim_matches(['"', '\'']));
    key.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_')
        && key.chars().all(|c| c.is_ascii_alphanumeric() || "_ -".contains(c))
}
