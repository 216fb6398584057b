//! Which of a block's buckets an item is in, although the two may spell a label differently.

use std::collections::HashMap;

use regex::regex;

use super::{Holds, Listing, OPEN, TICKED};
use crate::words::{self, fold};

/// The names of some buckets.
pub(crate) struct Names(Vec<Name>);

struct Name {
    written: String,
    key: String,
    words: Vec<String>,
}

/// For each item, the places of the buckets that it is in.
pub(crate) struct Sorted {
    pub buckets: Vec<Vec<usize>>,
    /// The labels were only picked out of running text, so a difference proves nothing.
    pub is_weak: bool,
}

impl Names {
    pub fn of<'a>(names: impl IntoIterator<Item = &'a str>) -> Self {
        Self(names.into_iter().map(Name::of).collect())
    }

    /// `None` if the first items already show that this column holds something else.
    pub fn sort(&self, listing: &Listing, column: usize) -> Option<Sorted> {
        const TRIED: usize = 120;
        let sorted = |find: &dyn Fn(&str) -> Vec<usize>, is_weak| {
            let mut known: HashMap<&str, Vec<usize>> = HashMap::new();
            let mut of = |at: usize| {
                let cell = listing.items[at].cell(column);
                let is_box = listing.columns[column].holds == Holds::Box;
                let found = || if is_box || self.may_be_in(cell) { find(cell) } else { Vec::new() };
                known.entry(cell).or_insert_with(found).clone()
            };
            let spread = (0..listing.items.len()).step_by(listing.items.len() / TRIED + 1);
            let (tried, found) = spread.fold((0, 0), |(tried, found), at| {
                (tried + 1, found + usize::from(!of(at).is_empty()))
            });
            (found > 0 && (tried < TRIED / 2 || found * 10 > tried))
                .then(|| Sorted { buckets: (0..listing.items.len()).map(of).collect(), is_weak })
        };
        let named = |sorted: &Sorted| sorted.buckets.iter().filter(|own| !own.is_empty()).count();
        let in_phrases = || sorted(&|cell| self.in_phrases(cell), false);
        let in_words = || sorted(&|cell| Vec::from_iter(self.among_words(cell)), true);
        let ways: &[&dyn Fn() -> Option<Sorted>] = match listing.columns[column].holds {
            Holds::Box => &[&|| sorted(&|cell| Vec::from_iter(self.of_box(cell)), false)],
            Holds::Words => &[&in_phrases, &in_words],
            Holds::Value | Holds::Group => {
                &[&|| sorted(&|cell| self.in_cell(cell), false), &in_phrases]
            }
        };
        let mut best: Option<Sorted> = None;
        for way in ways {
            if best.as_ref().is_some_and(|best| named(best) * 5 >= listing.items.len() * 4) {
                break;
            }
            best = way().into_iter().chain(best).max_by_key(named);
        }
        best
    }

    /// Most text has no word of any name, which is much quicker to see than where a name stands.
    fn may_be_in(&self, text: &str) -> bool {
        if !text.is_ascii() {
            return true;
        }
        let lower = text.to_ascii_lowercase();
        let begins = |name: &Name, word: &str| {
            name.key.starts_with(word)
                || name
                    .words
                    .iter()
                    .any(|own| word.starts_with(own.as_str()) || is_same_word(own, word))
        };
        self.0
            .iter()
            .any(|name| name.key.is_empty() || ascii_words(&lower).any(|word| begins(name, word)))
    }

    /// One label, or several with commas between them.
    pub fn in_cell(&self, cell: &str) -> Vec<usize> {
        if let Some(one) = self.strictly(cell) {
            return vec![one];
        }
        let parts: Vec<_> = regex!(r"[,;/+&|、，\n]| and ")
            .split(cell)
            .filter(|part| !part.trim().is_empty())
            .collect();
        let each = |parts: &[&str]| {
            parts
                .iter()
                .map(|part| self.strictly(part))
                .collect::<Option<Vec<_>>>()
                .filter(|all| all.len() > 1)
        };
        let several = each(&parts).or_else(|| each(&Vec::from_iter(cell.split_whitespace())));
        // In "old → new", the label is the new one.
        let latest = cell.rsplit_once('→').or(cell.rsplit_once("->")).map_or(cell, |(_, new)| new);
        several.unwrap_or_else(|| Vec::from_iter(self.loosely(latest)))
    }

    /// The name is all of `text`, give or take its form.
    pub fn strictly(&self, text: &str) -> Option<usize> {
        let own = Name::of(text);
        let exact = self.0.iter().position(|name| !own.key.is_empty() && name.key == own.key);
        exact.or_else(|| self.only(|name| are_alike(&name.words, &own.words))).or_else(|| {
            let sign =
                text.trim().chars().next().filter(|sign| {
                    own.key.is_empty() && !sign.is_ascii() && !"—–".contains(*sign)
                })?;
            self.only(|name| name.written.contains(sign)).or_else(|| match sign {
                '✅' | '✓' | '✔' | '☑' => self.of_box(TICKED),
                '❌' | '✗' | '✘' => self.of_box(OPEN),
                _ => None,
            })
        })
    }

    /// Also with a remark after it, as a family's label, or as a part of a longer name.
    pub fn loosely(&self, text: &str) -> Option<usize> {
        const LONGEST: usize = 6;
        let bare = regex!(r"[(（:：—–,;。]| - |\. ")
            .split(text)
            .find(|part| part.contains(char::is_alphanumeric))
            .unwrap_or(text);
        let own = Name::of(bare);
        (self.strictly(text))
            .or_else(|| self.strictly(bare))
            .or_else(|| {
                self.strictly(text.split_once(['-', ':', '/'])?.1)
                    .filter(|_| !is_negated(&own.words))
            })
            .or_else(|| self.only(|name| holds(&name.words, &own.words) && !own.key.is_empty()))
            .or_else(|| (own.words.len() <= LONGEST).then(|| self.among_words(bare))?)
    }

    /// A name that has a phrase of the text to itself: the last such, or else all in one list.
    fn in_phrases(&self, text: &str) -> Vec<usize> {
        let phrases: Vec<_> =
            regex!(r"[():：（）\[\]【】|·→=。\n]|\s[-–—]\s|^[-–—]|[—–]|->|\.(?:\s|$)|\s{2,}|\t")
                .split(text)
                .collect();
        let mut found = phrases.iter().map(|phrase| {
            let mut all: Vec<_> = phrase
                .split([',', ';', '、', '，', '/'])
                .filter_map(|part| self.strictly(part))
                .collect();
            all.dedup();
            self.strictly(phrase).map_or(all, |one| vec![one])
        });
        let at_an_end =
            || {
                let mut words = text.split_whitespace();
                let ends = [words.next_back(), words.next()];
                Vec::from_iter(self.among_words(text).filter(|one| {
                    ends.iter().flatten().any(|end| self.strictly(end) == Some(*one))
                }))
            };
        // "Verdict: undecided" is among those that "remain undecided".
        let within_a_name = || {
            let within =
                |own: Name| self.only(|name| own.key.len() > 3 && holds(&name.words, &own.words));
            phrases
                .iter()
                .rev()
                .take(4)
                .map(|phrase| Name::of(phrase))
                .find_map(within)
                .map(|one| vec![one])
        };
        let by_sign = || {
            let sign = text
                .split_whitespace()
                .next()
                .filter(|word| !word.contains(char::is_alphanumeric))?;
            self.only(|name| {
                name.key.is_empty() && name.written.starts_with(sign.chars().next().unwrap_or(' '))
            })
            .map(|one| vec![one])
        };
        found
            .rfind(|own| !own.is_empty())
            .or_else(by_sign)
            .or_else(within_a_name)
            .unwrap_or_else(at_an_end)
    }

    /// The one name that stands in the text, or the longest of those that contain each other.
    pub fn among_words(&self, text: &str) -> Option<usize> {
        let own = Name::of(text);
        let present: Vec<_> =
            (0..self.0.len()).filter(|at| holds(&own.words, &self.0[*at].words)).collect();
        let longest = *present.iter().max_by_key(|at| self.0[**at].key.len())?;
        present.iter().all(|at| self.0[longest].key.contains(&self.0[*at].key)).then_some(longest)
    }

    fn of_box(&self, state: &str) -> Option<usize> {
        let open = regex!(
            r"(?i)\b(?:not?|un\w+|remain\w*|open|to ?do|pending|left|outstanding|fail\w*|missing|broken|incomplete|offen|nicht|pend[ie]+ntes?|restant\w*|à faire|non|не|остал\w+|открыт\w*)\b|未|待|残|\[ \]"
        );
        let ticked = regex!(
            r"(?i)\b(?:done|complete\w*|checked|ticked|pass\w*|ok|yes|verified|finished|erledigt|fertig|hech[oa]s?|fait\w*|termin\w+|feit[oa]s?|conclu\w+|готово|выполнен\w*|сделан\w*)\b|完成|完了|済|已|\[x\]"
        );
        let is_open = |name: &Name| open.is_match(&name.written);
        let is_ticked = |name: &Name| !is_open(name) && ticked.is_match(&name.written);
        let (said_open, said_ticked) = (self.only(is_open), self.only(is_ticked));
        let other = |one: Option<usize>| one.filter(|_| self.0.len() == 2).map(|one| 1 - one);
        match state {
            TICKED => said_ticked.or(other(said_open)),
            OPEN => said_open.or(other(said_ticked)),
            _ => None,
        }
    }

    fn only(&self, fits: impl Fn(&Name) -> bool) -> Option<usize> {
        let mut fitting = (0..self.0.len()).filter(|at| fits(&self.0[*at]));
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

impl Name {
    fn of(text: &str) -> Self {
        let folded = fold(text).replace(unicode_normalization::char::is_combining_mark, "");
        // "GPL-2+" is another label than "GPL-2", and "C#" than "C".
        let word = regex!(
            r"[\p{Han}\p{Hiragana}\p{Katakana}ー]|[\p{L}\p{N}--\p{Han}\p{Hiragana}\p{Katakana}]+(?:[+#]+)?"
        );
        let words: Vec<_> = match folded.is_ascii() {
            true => ascii_words(&folded).map(str::to_owned).collect(),
            false => word.find_iter(&folded).map(|word| word.as_str().to_owned()).collect(),
        };
        Self { written: text.to_owned(), key: words.concat(), words }
    }
}

/// The same words as `Name::of` finds in any text, several times as fast.
fn ascii_words(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let from = &text[text.bytes().position(|byte| byte.is_ascii_alphanumeric())?..];
        let letters = from.bytes().take_while(u8::is_ascii_alphanumeric).count();
        let signs = from[letters..].bytes().take_while(|byte| b"+#".contains(byte)).count();
        let word;
        (word, text) = from.split_at(letters + signs);
        Some(word)
    })
}

/// Whether `part` stands in `whole`, with no "not" that only the whole has.
fn holds(whole: &[String], part: &[String]) -> bool {
    let is_trivial = matches!(part, [one] if one.is_ascii() && one.len() < 2 && whole.len() > 2);
    !part.is_empty()
        && !is_trivial
        && (0..(whole.len() + 1).saturating_sub(part.len())).any(|at| {
            are_alike(&whole[at..at + part.len()], part)
                && !is_negated(&whole[at.saturating_sub(2)..at])
        })
}

fn is_negated(words: &[String]) -> bool {
    const NOT: [&str; 20] = [
        "no", "not", "non", "un", "without", "nicht", "kein", "keine", "ohne", "pas", "sans",
        "sin", "nao", "sem", "не", "без", "不", "未", "非", "无",
    ];
    words.iter().any(|word| NOT.contains(&word.as_str()))
}

pub(crate) fn words_of(text: &str) -> Vec<String> {
    Name::of(text).words
}

/// Whether all of a column's head stands in `text`.
pub(crate) fn names_head(text: &str, head: &str) -> bool {
    let head = head.split(['(', '[', '（', ',']).next().unwrap_or(head);
    holds(&words_of(text), &words_of(head))
}

fn are_alike(one: &[String], other: &[String]) -> bool {
    !one.is_empty()
        && one.len() == other.len()
        && one.iter().zip(other).all(|(one, other)| is_same_word(one, other))
}

/// The same for "keep" and "kept", or "alta" and "altas".
pub(crate) fn is_same_word(one: &str, other: &str) -> bool {
    if one == other {
        return true;
    }
    if one.chars().next() != other.chars().next()
        || [one, other].iter().any(|word| word.contains(|c: char| !c.is_alphabetic()))
    {
        return false;
    }
    let shared = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    if shared < 2 && one != "held" && other != "held" {
        return false;
    }
    let endings = [one, other]
        .map(|word| &word[word.char_indices().nth(shared).map_or(word.len(), |(at, _)| at)..]);
    let is_ending = |ending: &&str| {
        !ending.is_ascii() && ending.chars().count() <= 3
            || regex!(r"^(?:[aeo]?s?|e[nrm]|t|x|ure?s?|ed|ion)$").is_match(ending)
    };
    stem(one) == stem(other)
        || (shared >= 3 + usize::from(!one.is_ascii()) && endings.iter().all(is_ending))
}

fn stem(word: &str) -> String {
    const IRREGULAR: [(&str, &str); 4] =
        [("kept", "keep"), ("held", "hold"), ("rewritten", "rewrite"), ("sent", "send")];
    let key = words::key(word);
    let word = IRREGULAR.iter().find(|(past, _)| *past == key).map_or(&*key, |(_, word)| word);
    let mut stems = ["ied", "ies", "ing", "ed", "es", "e", "s", "y"]
        .iter()
        .filter_map(|ending| word.strip_suffix(ending));
    let stem = stems.find(|stem| word.is_ascii() && stem.len() >= 3).unwrap_or(word);
    let mut letters: Vec<_> = stem.chars().collect();
    letters.dedup_by(|one, other| one == other && stem.len() > 3);
    letters.into_iter().collect()
}

/// The columns with a few short values that repeat, and those values.
pub(crate) fn label_columns(listing: &Listing) -> Vec<(usize, Vec<String>)> {
    const MOST_LABELS: usize = 12;
    let of_column = |column: usize| {
        let mut values: Vec<String> = Vec::new();
        for cell in
            listing.items.iter().map(|item| item.cell(column)).filter(|cell| !cell.is_empty())
        {
            if !values.iter().any(|value| value == cell) {
                values.push(cell.to_owned());
            }
            if values.len() > MOST_LABELS
                || cell.len() > 60
                || (cell.contains(',') && listing.columns[column].holds == Holds::Value)
            {
                return None;
            }
        }
        let is_words = values.iter().all(|value| value.contains(char::is_alphabetic));
        (is_words && values.len() > 1 && values.len() * 3 <= listing.items.len() * 2)
            .then_some((column, values))
    };
    (0..listing.columns.len())
        .filter(|at| {
            *at != listing.id_column
                && matches!(listing.columns[*at].holds, Holds::Value | Holds::Group)
        })
        .filter_map(of_column)
        .collect()
}
