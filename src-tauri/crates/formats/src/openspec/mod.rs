//! OpenSpec's specs, and the deltas that a change makes to them.
//!
//! They are read line by line, since a merge has to give the very text that OpenSpec's own gives.

mod compare;
mod delta;
mod merge;
mod outline;
mod settings;
mod soundness;

use regex::regex;

pub use compare::{RequirementDelta, compare, requirements};
pub use delta::has_delta_sections;
pub use merge::{Merged, Outcome, Target, merge};
pub use settings::{Flags, TaskFiles, schema_in};

use crate::text::Text;
use crate::{Diagnostic, checklist};

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Task<'a> {
    pub line: u32,
    /// As Markdown.
    pub text: &'a str,
    pub is_done: bool,
}

/// Any list item that starts with brackets around at most one mark, even in a code fence.
pub fn tasks(text: &Text) -> Vec<Task<'_>> {
    let item = regex!(r"^\s*(?:[-*+]|[0-9]{1,9}[.)])\s*\[(\s*[^\]\s]?\s*)\](.*)");
    let found = text.lines().into_iter().zip(1..).filter_map(|(written, line)| {
        let (_, [mark, rest]) = item.captures(written)?.extract();
        let is_link = rest.starts_with(['(', '[']) && (mark.is_empty() || !mark.trim().is_empty());
        let is_done = mark.trim().eq_ignore_ascii_case("x");
        (!is_link).then(|| Task { line, text: rest.trim(), is_done })
    });
    found.collect()
}

/// The file with the box on this line ticked or open. It may be one that only OpenSpec counts.
pub fn set_tick(bytes: &[u8], line: u32, is_ticked: bool) -> Result<Vec<u8>, Diagnostic> {
    checklist::set_tick(bytes, line, is_ticked).or_else(|fault| {
        let text = Text::decode(bytes)?;
        let own = tasks(&text).into_iter().find(|task| task.line == line).ok_or(fault)?;
        let (mark, mut lines) = (
            if is_ticked { "[x]" } else { "[ ]" },
            Vec::from_iter(text.content.split_inclusive('\n').map(str::to_owned)),
        );
        if let Some(written) = lines.get_mut(line as usize - 1).filter(|_| own.is_done != is_ticked)
        {
            *written = regex!(r"\[[^\]]*\]").replace(written, mark).into_owned();
        }
        Ok(text.encode_markdown(&lines.concat()))
    })
}
