//! What a number counts: the items, those of them that were set aside, or something else.

use regex::regex;

use crate::words;

/// The plural noun right after a count.
pub(super) fn noun_at(rest: &str) -> Option<String> {
    let word = regex!(r"^ (\p{Ll}+s|\p{Lu}{2,}s)\b").captures(rest)?.get(1)?.as_str();
    is_plural(word).then(|| word.to_owned())
}

/// The plural noun that a name such as "Tests run" or "source files" is about.
pub(super) fn noun_in(name: &str) -> Option<&str> {
    name.split_whitespace().take(2).find(|word| is_plural(word))
}

fn is_plural(word: &str) -> bool {
    regex!(r"^\p{L}+s$").is_match(word)
        && !regex!(r"(?i)(?:ss|ous)$|^(?:as|is|was|has|this|plus|minus|needs|status)$")
            .is_match(word)
}

/// Whether `noun` could stand for anything that is processed.
pub(super) fn is_generic(noun: &str) -> bool {
    regex!(r"(?i)^(?:items|rows|records|entries)$").is_match(noun)
}

pub(super) fn is_same(one: &str, other: &str) -> bool {
    words::key(one) == words::key(other) || (is_generic(one) && is_generic(other))
}

/// Whether `noun` often holds the items instead of being them.
pub(super) fn is_container(noun: &str) -> bool {
    regex!(r"(?i)^(?:files|batches|sources|sheets|tables|folders|exports|csvs)$").is_match(noun)
}

/// Whether `name` says that items left the work on purpose or by a known fault.
pub(super) fn is_set_aside(name: &str) -> bool {
    let is_what_stays = regex!(r"(?i)\b(?:after|excluding|without|minus|no|not)\b").is_match(name);
    !is_what_stays
        && regex!(
            r"(?xi)\b(?: skipped | fail(?:ed|ures?) | reject(?:ed|s) | dropped | removed | deleted
        | discarded | excluded | ignored | filtered | merged | held | quarantined | invalid
        | unreadable | errors? | duplicates? )\b"
        )
        .is_match(name)
}

/// Whether `noun` measures how the work was done, and not what it was done to.
pub(super) fn is_about_the_run(noun: &str) -> bool {
    regex!(r"(?i)^(?:batches|chunks|tests|checks|columns|passes|runs|steps|workers|commits)$")
        .is_match(noun)
}

/// Whether `name` admits that items are still open, which accounts for none of them.
pub(super) fn is_left_over(name: &str) -> bool {
    regex!(r"(?i)remain|left|pending|to do|to go|next|unaccounted").is_match(name)
}
