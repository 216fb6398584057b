//! Comparing and phrasing words the way that people write them.

use regex::regex;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::{canonical_combining_class, compose, is_combining_mark};

/// A key, heading or status without its case, spacing, punctuation and emoji.
pub fn key(text: &str) -> String {
    let mut key = String::with_capacity(text.len());
    for character in text.chars().filter(|c| c.is_alphanumeric()) {
        match character.is_ascii() {
            true => key.push(character.to_ascii_lowercase()),
            false => key.extend(character.to_lowercase()),
        }
    }
    key
}

/// Whether `value` is empty, or still what a template put there.
pub fn is_placeholder(value: &str) -> bool {
    let value = value.trim().trim_matches(['`', '*', '_', '"']);
    let pattern = regex!(
        r"(?x)^(?:
            [-–—.…?\s]* | <[^<>]*> | \{+[^{}0-9]*\}+ | \[[^\[\]0-9]*\]
            | (?i:tbd|tbc|n/a) | N{1,3} | X{1,3} | YYYY-MM-DD.*
            | (?:SP|S|A|PLAN)-v?<?[NX]+>?(?:\.md)?
            | [^|]+ (?:\|[^|]+){2,}
        )$"
    );
    pattern.is_match(value)
}

/// Like `is_placeholder`, for what somebody typed, in which "N" or "a | b | c" is meant.
pub fn says_nothing(text: &str) -> bool {
    !text.contains('|') && !regex!("^[NX]+$").is_match(text.trim()) && is_placeholder(text)
}

/// `text` on one line, with single spaces and no control characters.
pub fn one_line(text: &str) -> String {
    let words = text.split(|c: char| c.is_whitespace() || c.is_control());
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// A key or a code word such as `plan_ready` or `updatedAt`, as a label.
pub fn label(key: &str) -> String {
    let spaced = regex!(r"(\p{Ll})(\p{Lu})").replace_all(key, |found: &regex::Captures| {
        format!("{} {}", &found[1], found[2].to_lowercase())
    });
    capitalised(&one_line(&spaced.replace(['_', '-'], " ")))
}

/// `text` on one line of at most `longest` characters.
pub fn shortened(text: &str, longest: usize) -> String {
    let line = one_line(text);
    match line.char_indices().nth(longest) {
        Some((end, _)) => format!("{}…", line[..end].trim_end()),
        None => line,
    }
}

/// `12500` as `12,500`.
pub fn number(value: u64) -> String {
    let digits = value.to_string();
    let mut grouped = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// `1 file`, `2 files`.
pub fn count(value: usize, noun: &str) -> String {
    format!("{} {noun}{}", number(value as u64), if value == 1 { "" } else { "s" })
}

/// Where `word` first stands on its own in `text`: `K-1` is not in `K-12` or `XK-1`.
pub fn find_word(text: &str, word: &str) -> Option<usize> {
    // Scripts without spaces put other letters right beside an ID.
    let joins = |c: char| c.is_ascii_alphanumeric();
    text.match_indices(word).map(|(at, _)| at).find(|&at| {
        let mut after = text[at + word.len()..].chars();
        let runs_on = match after.next() {
            Some('-' | '.' | '_') => after.next().is_some_and(|c| c.is_ascii_digit()),
            next => next.is_some_and(joins),
        };
        !runs_on && !text[..at].ends_with(joins)
    })
}

/// Where `text` names a file's line, as in `src/login.ts:42`, with that file and line.
pub fn line_references(text: &str) -> impl Iterator<Item = (std::ops::Range<usize>, &str, u32)> {
    let all = regex!(r"([\w@./-]+):L?([0-9]{1,7})(?:[-–:][0-9]+)?").captures_iter(text);
    all.filter_map(|found| {
        Some((found.get(0)?.range(), found.get(1)?.as_str(), found[2].parse().ok()?))
    })
}

/// A file name's part for a title in any script; `fallback` if it has no letter or digit.
pub fn slug(title: &str, fallback: &str) -> String {
    const LONGEST: usize = 60;
    let words = title.nfc().collect::<String>().to_lowercase().replace(['\'', '’'], "");
    // Scripts such as Thai write vowels as marks. Those above this range belong to emoji.
    let is_letter = |c: char| c.is_alphanumeric() || (is_combining_mark(c) && c < '\u{2000}');
    let parts = words.split(|c| !is_letter(c));
    let slug = parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("-");
    let slug = slug[..slug.floor_char_boundary(LONGEST)].trim_end_matches('-');
    if slug.is_empty() { fallback } else { slug }.to_owned()
}

/// `text` as a search sees it: without case, accents, width, or Markdown's marks and escapes.
pub fn fold(text: &str) -> String {
    let mut folded = String::with_capacity(text.len());
    let add = |character| match character {
        'ß' => folded.push_str("ss"),
        'æ' => folded.push_str("ae"),
        'œ' => folded.push_str("oe"),
        'ø' => folded.push('o'),
        'ł' => folded.push('l'),
        'đ' => folded.push('d'),
        'ı' => folded.push('i'),
        'ς' => folded.push('σ'),
        '’' => folded.push('\''),
        '\\' | '*' | '`' => {}
        // A voiced syllable must not begin with the plain one.
        mark @ ('\u{3099}' | '\u{309A}') => {
            let voiced = folded.chars().next_back().and_then(|plain| compose(plain, mark));
            if let Some(voiced) = voiced {
                folded.pop();
                folded.push(voiced);
            }
        }
        other => folded.push(other),
    };
    match text.is_ascii() {
        true => text.chars().map(|c| c.to_ascii_lowercase()).for_each(add),
        false => text.nfkd().filter(|c| !is_accent(*c)).flat_map(char::to_lowercase).for_each(add),
    }
    folded
}

/// In the scripts of South and South-East Asia a mark is a vowel or a tone, and in kana it makes another syllable.
fn is_accent(character: char) -> bool {
    const NUKTA: u8 = 7;
    let spells = matches!(character, '\u{900}'..='\u{109F}' | '\u{1780}'..='\u{17FF}' | '\u{3099}' | '\u{309A}');
    is_combining_mark(character) && (!spells || canonical_combining_class(character) == NUKTA)
}

/// `text` with each character that hides or reorders others spelled out, as in `<U+202E>`.
pub fn visible(text: &str) -> String {
    let hidden =
        regex!(r"[\p{Cc}\u{200B}\u{202A}-\u{202E}\u{2060}-\u{2069}\u{E0000}-\u{E007F}--\t\n]");
    let spelled = |found: &regex::Captures| {
        format!("<U+{:04X}>", found[0].chars().next().map_or(0, u32::from))
    };
    hidden.replace_all(&text.replace("\r\n", "\n"), spelled).into_owned()
}

/// A command's words as a shell would take them, for reading.
pub fn command_line(words: &[String]) -> String {
    // Only a NUL can make quoting fail, and `visible` spells that out.
    let line = shlex::Quoter::new().allow_nul(true).join(words.iter().map(String::as_str));
    visible(&line.unwrap_or_default())
}
