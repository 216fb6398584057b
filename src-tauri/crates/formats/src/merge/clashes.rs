//! The lines on which two sides clash. A person's choice covers those, and all else is merged.

use super::{Sides, in_the_form_of, texts};
use crate::markdown::{Mark, Run};
use crate::text::Text;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kept {
    Ours,
    Theirs,
}

/// The merged text. Of each clash, our lines are marked as removed and theirs as added.
pub fn stretches(sides: Sides) -> Option<Vec<Run>> {
    let texts = texts(sides)?.map(|text| text.content.replace("\r\n", "\n"));
    // Longer than any line, so that no line of the file can pass for a mark.
    let length = texts
        .iter()
        .flat_map(|text| text.lines())
        .filter(|line| line.starts_with(['<', '=', '>']))
        .map(str::len)
        .max()
        .unwrap_or(0)
        + 7;
    let [base, ours, theirs] =
        texts.map(|text| if text.is_empty() || text.ends_with('\n') { text } else { text + "\n" });
    let mut options = diffy::MergeOptions::new();
    options.set_conflict_style(diffy::ConflictStyle::Merge).set_conflict_marker_length(length);
    let merged = options.merge(&base, &ours, &theirs).unwrap_or_else(|marked| marked);
    let marks = [('<', Some(Mark::Removed)), ('=', Some(Mark::Added)), ('>', None)]
        .map(|(sign, mark)| (sign.to_string().repeat(length), mark));
    let (mut runs, mut mark) = (Vec::new(), None);
    for line in merged.split_inclusive('\n') {
        match marks.iter().find(|(start, _)| line.starts_with(start)) {
            Some((_, next)) => mark = *next,
            None => Run { mark, ..Run::plain(line) }.push_to(&mut runs),
        }
    }
    Some(runs)
}

/// The merged file with one side's lines in each clash. `None` unless all sides are text.
pub fn keeping(sides: Sides, kept: Kept) -> Option<Vec<u8>> {
    let (own, dropped) =
        if kept == Kept::Ours { (sides.ours, Mark::Added) } else { (sides.theirs, Mark::Removed) };
    let text: String = stretches(sides)?
        .into_iter()
        .filter(|run| run.mark != Some(dropped))
        .map(|run| run.text)
        .collect();
    let model = Text::decode(own).ok()?.content;
    let text = if model.ends_with('\n') { &text } else { text.strip_suffix('\n').unwrap_or(&text) };
    Some(if model.replace("\r\n", "\n") == text { own.to_vec() } else { in_the_form_of(own, text) })
}

/// Whether an edit has a line of marks that neither side had. `=======` can also underline a heading.
pub fn has_leftover_marks(edited: &str, sides: Option<Sides>) -> bool {
    let marks = |text: &str| {
        regex::regex!(r"(?m)^(?:<{7}(?: .*)?|={7}|>{7}(?: .*)?)[ \t\r]*$").find_iter(text).count()
    };
    let own = sides.and_then(texts).map(|[base, ours, theirs]| {
        let [base, ours, theirs] = [base, ours, theirs].map(|text| marks(&text.content));
        (ours + theirs).saturating_sub(base).max(ours).max(theirs)
    });
    marks(edited) > own.unwrap_or(0)
}
