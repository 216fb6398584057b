//! A person's edit of a text, while somebody else may be changing it too.
//!
//! An editor sees only line feeds. What it gives back is written in the file's own form.

use serde::Serialize;
use similar::{Algorithm, DiffTag};
use specta::Type;

use crate::Diagnostic;
use crate::text::{Lines, Text, with_line_feeds};
use crate::yaml::FrontMatter;

/// A part of the merged text. Where `theirs` is set, both sides changed these lines in different ways.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Type)]
#[non_exhaustive]
pub struct Stretch {
    pub text: String,
    pub theirs: Option<String>,
}

/// What an editor shows of a Markdown file: all but its front matter.
pub fn editable(bytes: &[u8]) -> Result<String, Diagnostic> {
    let text = Text::decode(bytes)?;
    Ok(in_line_feeds(&text.content[start_of_body(&text)..]))
}

/// The file with `edited` in place of what `editable` gave. A line that is the same keeps its bytes.
pub fn rewritten(bytes: &[u8], edited: &str) -> Result<Vec<u8>, Diagnostic> {
    let text = Text::decode(bytes)?;
    let (head, body) = text.content.split_at(start_of_body(&text));
    let spans = Lines::of(body).spans(body.len());
    let (before, edited) = (in_line_feeds(body), in_line_feeds(edited));
    let (old, new) = (lines(&before), lines(&edited));
    let mut content = head.to_owned();
    if !head.is_empty() && !head.ends_with(['\r', '\n']) && !edited.is_empty() {
        content += text.newline();
    }
    for (tag, from, to) in changes(&old, &new) {
        match tag {
            DiffTag::Equal => content.extend(spans[from].iter().map(|span| &body[span.clone()])),
            _ => content += &new[to].concat().replace('\n', text.newline()),
        }
    }
    Ok(text.encode_markdown(&content))
}

pub fn in_line_feeds(text: &str) -> String {
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// Both sides' changes of `base`. Unlike in git, changes of neighbouring lines do not clash.
pub fn merge(base: &str, mine: &str, theirs: &str) -> Vec<Stretch> {
    if base == theirs || mine == theirs {
        return vec![Stretch { text: mine.to_owned(), theirs: None }];
    }
    // Adding to a text without a final line feed would otherwise count as a change of its last line.
    let lacks_end = |text: &str| !text.is_empty() && !text.ends_with('\n');
    let ended = [base, mine, theirs].map(|text| text.to_owned() + &"\n"[..lacks_end(text).into()]);
    let [old, own, other] = [0, 1, 2].map(|side| lines(&ended[side]));
    let mut hunks = Vec::from_iter(hunks(&old, &own, true).chain(hunks(&old, &other, false)));
    hunks.sort_by_key(|hunk| (hunk.replaced.start, hunk.replaced.end));
    let (mut stretches, mut done, mut rest) = (Vec::new(), 0, &hunks[..]);
    while let Some(first) = rest.first() {
        let (mut span, mut count) = (first.replaced.clone(), 1);
        while let Some(next) = rest.get(count).filter(|next| next.touches(&span)) {
            (span.end, count) = (span.end.max(next.replaced.end), count + 1);
        }
        let (group, later) = rest.split_at(count);
        let [own, other] = [true, false].map(|is_mine| applied(&old, &span, group, is_mine));
        let unchanged = old[span.clone()].concat();
        agree(&mut stretches, old[done..span.start].concat());
        match () {
            () if own == unchanged => agree(&mut stretches, other),
            () if other == unchanged || own == other => agree(&mut stretches, own),
            () => stretches.push(Stretch { text: own, theirs: Some(other) }),
        }
        (done, rest) = (span.end, later);
    }
    agree(&mut stretches, old[done..].concat());
    let ends_bare = lacks_end(if lacks_end(mine) == lacks_end(base) { theirs } else { mine });
    if let Some(last) = stretches.last_mut().filter(|_| ends_bare) {
        for text in std::iter::once(&mut last.text).chain(&mut last.theirs) {
            text.truncate(text.strip_suffix('\n').unwrap_or(text).len());
        }
    }
    stretches
}

/// The merged text, unless something clashes.
pub fn joined(stretches: Vec<Stretch>) -> Option<String> {
    stretches.into_iter().map(|one| one.theirs.is_none().then_some(one.text)).collect()
}

type Span = std::ops::Range<usize>;

/// One side's replacement of some lines of the base.
struct Hunk {
    replaced: Span,
    text: String,
    is_mine: bool,
}

impl Hunk {
    /// Two additions at one place do too, since only a person knows their order.
    fn touches(&self, span: &Span) -> bool {
        self.replaced.start < span.end || (self.replaced.is_empty() && self.replaced == *span)
    }
}

fn hunks(old: &[&str], new: &[&str], is_mine: bool) -> impl Iterator<Item = Hunk> {
    let changed = changes(old, new).filter(|(tag, ..)| *tag != DiffTag::Equal);
    changed.map(move |(_, replaced, to)| Hunk { replaced, text: new[to].concat(), is_mine })
}

/// The lines of `span` as one side has them.
fn applied(old: &[&str], span: &Span, hunks: &[Hunk], is_mine: bool) -> String {
    let (mut text, mut done) = (String::new(), span.start);
    for hunk in hunks.iter().filter(|hunk| hunk.is_mine == is_mine) {
        text += &(old[done..hunk.replaced.start].concat() + &hunk.text);
        done = hunk.replaced.end;
    }
    text + &old[done..span.end].concat()
}

fn agree(stretches: &mut Vec<Stretch>, text: String) {
    match stretches.last_mut() {
        Some(last) if last.theirs.is_none() => last.text += &text,
        _ if text.is_empty() => {}
        _ => stretches.push(Stretch { text, theirs: None }),
    }
}

/// Each with its lines in both texts. They are counted here, since the library's own place for an
/// addition may lie beside it.
fn changes(old: &[&str], new: &[&str]) -> impl Iterator<Item = (DiffTag, Span, Span)> + use<> {
    let operations = similar::capture_diff_slices(Algorithm::Myers, old, new);
    operations.into_iter().scan((0, 0), |(from, to), operation| {
        let (tag, old, new) = operation.as_tag_tuple();
        (*from, *to) = (*from + old.len(), *to + new.len());
        Some((tag, *from - old.len()..*from, *to - new.len()..*to))
    })
}

fn lines(text: &str) -> Vec<&str> {
    text.split_inclusive('\n').collect()
}

fn start_of_body(text: &Text) -> usize {
    FrontMatter::end_in(&with_line_feeds(&text.content))
}
