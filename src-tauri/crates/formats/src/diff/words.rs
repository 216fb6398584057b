//! The word diff of one paragraph, heading or cell.

use regex::regex;
use similar::DiffTag;

use crate::markdown::{Link, Mark, Run};

/// Words, single marks and spaces. `1,800`, `99%`, `S-02` and `2027-12-31` are one word each.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let word = regex!(
        r"(?x) [\p{Han}\p{Hiragana}\p{Katakana}]
        | [0-9]+(?:[-.,:/][0-9]+)+%?
        | [\w--\p{Han}--\p{Hiragana}--\p{Katakana}]+ (?:[-'’][\w--\p{Han}]+)* %?
        | \s+ | (?s:.)"
    );
    word.find_iter(text).map(|found| found.as_str())
}

/// The new text, with the removed words put back in and both kinds of change marked.
pub(super) fn diff_runs(old: &[Run], new: &[Run]) -> Vec<Run> {
    if let ([one], [other]) = (old, new)
        && one == other
        && one.mark.is_none()
        && !one.text.is_empty()
    {
        return new.to_vec();
    }
    // The run that names a block's role has no words, and so no token.
    let role = new.first().filter(|run| run.text.is_empty() && run.role().is_some());
    let mut merged = Vec::from_iter(role.cloned());
    let (old, new) = (tokens(old), tokens(new));
    let (mut removed, mut added): (Vec<Token>, Vec<Token>) = (Vec::new(), Vec::new());
    let operations = super::operations(&identities(&old), &identities(&new));
    for (index, operation) in operations.iter().enumerate() {
        let (tag, from, to) = operation.as_tag_tuple();
        // A lone space between two changes would cut one rewritten phrase into many.
        let is_between = index > 0 && index + 1 < operations.len();
        if tag != DiffTag::Equal || (is_between && new[to.clone()].iter().all(Token::is_space)) {
            removed.extend(&old[from]);
            added.extend(&new[to]);
        } else {
            flush(&mut removed, &mut added, &mut merged);
            push(&new[to], None, &mut merged);
        }
    }
    flush(&mut removed, &mut added, &mut merged);
    merged
}

#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    run: &'a Run,
}

impl Token<'_> {
    fn is_space(&self) -> bool {
        self.text.trim().is_empty()
    }
}

fn tokens(runs: &[Run]) -> Vec<Token<'_>> {
    runs.iter().flat_map(|run| split(&run.text).map(move |text| Token { text, run })).collect()
}

/// Wrapping and emphasis are no change of plan. A link's target and a strike-through are.
fn identities<'a>(tokens: &[Token<'a>]) -> Vec<(&'a str, Option<&'a Link>, bool)> {
    let identity = |token: &Token<'a>| match token.is_space() {
        true => (" ", None, false),
        false => (token.text, token.run.link.as_ref(), token.run.style.struck),
    };
    tokens.iter().map(identity).collect()
}

fn flush(removed: &mut Vec<Token>, added: &mut Vec<Token>, merged: &mut Vec<Run>) {
    if removed.iter().chain(added.iter()).all(Token::is_space) {
        push(if added.is_empty() { removed } else { added }, None, merged);
    } else {
        push(removed, Some(Mark::Removed), merged);
        push(added, Some(Mark::Added), merged);
    }
    removed.clear();
    added.clear();
}

fn push(tokens: &[Token], mark: Option<Mark>, merged: &mut Vec<Run>) {
    for Token { text, run } in tokens {
        Run { text: (*text).to_owned(), style: run.style, link: run.link.clone(), mark }
            .push_to(merged);
    }
}
