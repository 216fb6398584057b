//! A change's commit message.

use super::Change;
use crate::git::Repo;
use crate::git::commit::OPERATION_TRAILER;

/// People's words go in one to a line, so none can pose as a trailer or cut the subject short.
pub(super) fn message(repo: &Repo, change: &Change, operation: &str) -> String {
    const LONGEST_LINE: usize = 2000;
    const LONGEST_BODY: usize = 20_000;
    let line = |text: &str| {
        text.chars()
            .take(LONGEST_LINE)
            .map(|c| if c.is_control() { ' ' } else { c })
            .collect::<String>()
            + "\n"
    };
    // The message is one argument, and systems limit how long that may be.
    // A project that checks its subjects usually limits the length of other lines too.
    let width = if repo.subject_prefix.is_some() { 72 } else { LONGEST_LINE };
    let pieces = |text: &String| {
        Vec::from_iter(
            Vec::from_iter(text.chars().take(LONGEST_LINE)).chunks(width).map(String::from_iter),
        )
    };
    let body: String = change
        .body
        .iter()
        .map(|text| {
            if text.is_empty() {
                line("")
            } else {
                pieces(text).iter().map(|piece| line(piece)).collect()
            }
        })
        .collect();
    let body = &body[..body.floor_char_boundary(LONGEST_BODY)];
    let actor = change
        .actor
        .as_ref()
        .map(|actor| line(&format!("Baton-Actor: {actor}")))
        .unwrap_or_default();
    format!(
        "{}\n{body}\n{actor}{OPERATION_TRAILER}: {operation}\n",
        line(&repo.prefixed(&change.subject))
    )
}
