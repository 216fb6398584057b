//! What OpenSpec demands of a spec before it writes or deletes one. Each cause follows the spec's name.

use std::collections::HashSet;

use regex::regex;

use super::delta::operation_of;
use super::outline::{Line, is_blank, is_titled, main_blocks, up_to_heading};
use crate::Diagnostic;

/// A requirement or a heading where a merge would overlook it.
pub(super) fn misplacement(lines: &[Line]) -> Option<Diagnostic> {
    let inside = HashSet::<_>::from_iter(main_blocks(lines).iter().map(|block| block.line));
    let mut names = HashSet::new();
    lines.iter().find_map(|line| {
        let (what, remedy) = match line.requirement() {
            Some(name) if !inside.contains(&line.number) => (
                format!("“{name}” outside its “Requirements” section"),
                "Move the requirement into that section.",
            ),
            Some(name) if !names.insert(name.clone()) => (
                format!("a second requirement called “{name}”"),
                "Rename one of the two requirements, or combine them.",
            ),
            _ => {
                operation_of(line)?;
                (
                    "a heading that belongs only in a change".to_owned(),
                    "Put the requirements below that heading under “## Requirements” instead.",
                )
            }
        };
        Some(Diagnostic::new(line.number, format!("has {what} on line {}", line.number), remedy))
    })
}

/// What the merged spec would lack.
pub(super) fn lack(lines: &[Line], may_be_empty: bool) -> Option<Diagnostic> {
    let lacks = |cause: String, remedy: &str| Some(Diagnostic::new(1, cause, remedy));
    if below(lines, "Purpose").is_none_or(is_blank) {
        return lacks(
            "has no “Purpose” section".to_owned(),
            "Under “## Purpose”, say what the capability is for.",
        );
    }
    let requirements = parts(below(lines, "Requirements").unwrap_or_default());
    if requirements.is_empty() && !may_be_empty {
        let remedy = "To delete the spec, add retire_capabilities: true and the schema to the \
            change's .openspec.yaml.";
        return lacks("would have no requirements left".to_owned(), remedy);
    }
    let bare =
        requirements.iter().find(|(_, body)| parts(body).iter().all(|(_, steps)| is_blank(steps)));
    if let Some((title, _)) = bare {
        return lacks(
            format!("has no scenario under “{title}”"),
            "Add a scenario to the spec, or modify that requirement in this change too.",
        );
    }
    let wordless = main_blocks(lines).into_iter().find(|block| !block.has_statement())?;
    lacks(
        format!("has no text for “{}”", wordless.name),
        "Add the text to the spec, or modify that requirement in this change too.",
    )
}

/// Anything but its title, its purpose and plain requirements, which deleting it would lose unasked.
pub(super) fn other_content(lines: &[Line]) -> Option<Diagnostic> {
    #[derive(Clone, Copy, PartialEq)]
    enum Within {
        Nothing,
        Purpose,
        Statement,
        Scenario,
        Steps,
    }
    let mut within = Within::Nothing;
    let title = lines.iter().find(|line| !line.text.trim().is_empty());
    let title = title
        .filter(|line| line.heading().is_some_and(|(level, _)| level == 1))
        .map(|line| line.number);
    let mut is_in_requirement = false;
    let other = lines.iter().find(|line| {
        let is_step = regex!(r"^\s*(?:[-*+]|[0-9]{1,9}[.)])\s").is_match(line.text);
        is_in_requirement |= line.requirement().is_some();
        within = match (line.heading(), within) {
            _ if line.is_fenced && (is_in_requirement || within == Within::Purpose) => within,
            (None, Within::Steps) if line.text.trim().is_empty() => Within::Nothing,
            _ if line.text.trim().is_empty() || Some(line.number) == title => within,
            _ if is_titled(line, "Purpose") => Within::Purpose,
            _ if is_titled(line, "Requirements") => Within::Nothing,
            _ if line.requirement().is_some() => Within::Statement,
            (Some((4, _)), _) if is_in_requirement => Within::Scenario,
            (None | Some((3.., _)), Within::Purpose) => within,
            (None, Within::Statement) if !line.text.trim_start().starts_with(['|', '<']) => within,
            (None, Within::Scenario) if is_step => Within::Steps,
            (None, Within::Steps) if !line.text.starts_with(['|', '<', '>']) => within,
            _ => return true,
        };
        false
    })?;
    let cause = format!(
        "would be deleted, but line {} contains something other than its purpose and requirements",
        other.number
    );
    Some(Diagnostic::new(
        other.number,
        cause,
        "Move that text elsewhere first, or delete the spec by hand.",
    ))
}

/// What stands below the first heading with this title, at any level.
fn below<'a>(lines: &'a [Line<'a>], title: &str) -> Option<&'a [Line<'a>]> {
    lines.iter().enumerate().find_map(|(at, line)| {
        let (level, _) = line.heading().filter(|(_, own)| own.eq_ignore_ascii_case(title))?;
        Some(up_to_heading(&lines[at + 1..], level))
    })
}

/// The outermost headings among some lines, each with what is below it.
fn parts<'a>(mut lines: &'a [Line<'a>]) -> Vec<(&'a str, &'a [Line<'a>])> {
    let mut found = Vec::new();
    while let Some((first, rest)) = lines.split_first() {
        let body = first.heading().map(|(level, title)| (title, up_to_heading(rest, level)));
        lines = &rest[body.map_or(0, |(_, body)| body.len())..];
        found.extend(body);
    }
    found
}
