//! How GSD names its folders, its files and its commits.

use regex::regex;

use super::number_of;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileKind {
    Verification,
    /// A person's tests.
    Tests,
    Plan,
    Summary,
    Context,
    Research,
}

/// `name` is a path within a phase's folder.
pub fn file_kind(name: &str) -> Option<FileKind> {
    let name =
        Some(name.strip_prefix("plans/").unwrap_or(name)).filter(|name| !name.contains('/'))?;
    let found = regex!(
        r"(?:^|-)(?:(PLAN|SUMMARY)(?:-[0-9][^.]*)?|(VERIFICATION|UAT|CONTEXT|RESEARCH))\.md$"
    )
    .captures(name)?;
    Some(match found.get(1).or(found.get(2))?.as_str() {
        "PLAN" => FileKind::Plan,
        "SUMMARY" => FileKind::Summary,
        "VERIFICATION" => FileKind::Verification,
        "UAT" => FileKind::Tests,
        "CONTEXT" => FileKind::Context,
        _ => FileKind::Research,
    })
}

/// What a plan's file and its summary's have in common, such as `03-02`. It is empty for a bare `PLAN.md`.
pub fn plan_id(file_name: &str) -> String {
    let rest = regex!(r"(?:^|-)(?:PLAN|SUMMARY)|\.md$").replace_all(file_name, "");
    let rest = rest.trim_start_matches('-');
    regex!(r"^[0-9]+[A-Za-z]?(?:\.[0-9]+)*(?:-[0-9]+[A-Za-z]?(?-u:\b))?")
        .find(rest)
        .map_or(rest, |id| id.as_str())
        .to_owned()
}

/// A project's code may stand before the number.
pub fn phase_of_folder(name: &str) -> Option<String> {
    let found =
        regex!(r"^(?:[A-Z][A-Z0-9_]*-)?([0-9]+[A-Za-z]?(?:\.[0-9]+)*)(?:-|$)").captures(name)?;
    Some(number_of(&found[1]))
}

/// Those in a commit's subject or a branch's name, such as `feat(03-02): …` or `gsd/phase-3-login`.
pub fn phases_in(text: &str) -> Vec<String> {
    let named = regex!(
        r"^[a-z]+\(([0-9]{1,3}(?:\.[0-9]+)*)(?:-[0-9]+)?\)|(?-u:\b)(?i-u:phase)[ -]([0-9]+(?:\.[0-9]+)*)"
    );
    named
        .captures_iter(text)
        .filter_map(|found| Some(number_of(found.get(1).or(found.get(2))?.as_str())))
        .collect()
}
