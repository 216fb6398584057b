//! A block's line with its numbers in digits and its punctuation in ASCII, so that one reader serves all.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::{Captures, Regex, regex};

use super::outline::outside_brackets;

/// Zero to twenty, in English, Russian, German, Spanish, French and Portuguese. Words that usually
/// mean something else, such as "once" and "dos", are left to `value_of`.
const SMALL: [&str; 21] = [
    "zero ноль null cero zéro",
    "one один одна одно ein eine eins einer un una uno une um uma",
    "two два две zwei dos deux dois duas",
    "three три drei tres trois três",
    "four четыре vier cuatro quatre quatro",
    "five пять fünf cinco cinq",
    "six шесть sechs seis",
    "seven семь sieben siete sept sete",
    "eight восемь acht ocho huit oito",
    "nine девять neun nueve neuf nove",
    "ten десять zehn diez dix dez",
    "eleven одиннадцать elf once onze",
    "twelve двенадцать zwölf doce douze doze",
    "thirteen тринадцать dreizehn trece treize treze",
    "fourteen четырнадцать vierzehn catorce quatorze catorze",
    "fifteen пятнадцать fünfzehn quince quinze",
    "sixteen шестнадцать sechzehn dieciséis seize dezesseis",
    "seventeen семнадцать siebzehn diecisiete dix-sept dezessete",
    "eighteen восемнадцать achtzehn dieciocho dix-huit dezoito",
    "nineteen девятнадцать neunzehn diecinueve dix-neuf dezenove",
    "twenty двадцать zwanzig veinte vingt vinte",
];
const TENS: [&str; 8] =
    ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

pub(super) fn normalised(text: &str) -> String {
    let text = if text.is_ascii() { text.to_owned() } else { in_ascii_signs(text) };
    // A key of YAML or JSON.
    let key = regex!(
        r"(?i)^(?:[a-z0-9]+_)*(?:total|by|counts?|samples?|processed|checks?|checked)(?:_[a-z0-9]+)*(?::| *=)"
    );
    let text = key.replace(&text, |found: &Captures| found[0].replace('_', " "));
    let mut text = text.into_owned();
    // These patterns are costly to compile, so each waits for a text that has its sign.
    let mut rewrite = |sign: &str, pattern: fn() -> &'static Regex, replacement: &str| {
        if text.contains(sign) {
            text = pattern().replace_all(&text, replacement).into_owned();
        }
    };
    rewrite("=", || regex!(r"(\p{L}{2}) (?:n ?= ?([0-9]+)|\(n ?= ?([0-9]+)\))"), "$1 $2$3");
    // A label in square brackets, dots that lead to a value, and dashes between counts.
    rewrite("[", || regex!(r"\[(\p{L}[\p{L} -]+)\](:? [0-9]+(?:$|[,;. ]))"), "$1$2");
    rewrite("...", || regex!(r"^([\p{L} ]*\p{L}) ?\.{3,} ?(\w)"), "$1: $2");
    if text.contains(['—', '–']) && regex!(r"(?:: [0-9]+ [—–] [\p{L} ]+){2}: [0-9]").is_match(&text)
    {
        text = regex!(r"([0-9]) [—–] ").replace_all(&text, "$1. ").into_owned();
    }
    let of_these = regex!(
        r"(?i)(^|\. |, )(?:из них|из которых|davon|darunter|dont|parmi (?:eux|elles)|de (?:ell|est|l[oa]s cual)[aeo]s|d[oa]s quais|del[ea]s|dess[ea]s)[,:]? "
    );
    let text = of_these.replace_all(&text, |found: &Captures| match &found[1] {
        ", " => ": ".to_owned(),
        before => format!("{before}Of these, "),
    });
    let text = in_digits(&text);
    if !text.split(' ').any(|word| ["und", "y", "et", "e", "и"].contains(&word)) {
        return text.to_string();
    }
    let and = regex!(
        r"([0-9][^,;:.0-9]{0,40}?) (?:und|y|et|e|и) ((?:[^ ,;:.0-9]+ ){0,2}[0-9]+(?:$|[ .,;]))"
    );
    and.replace_all(&text, "$1, $2").into_owned()
}

/// Whether at least two numbers are spelt out in it.
pub(super) fn has_number_words(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_alphabetic()).take(400);
    words.filter(|word| value_of(word, text).is_some_and(|value| value > 1)).nth(1).is_some()
        || regex!(r"[二两三四五六七八九十]").is_match(text)
}

fn in_ascii_signs(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '：' => plain.push_str(": "),
            '，' | '、' => plain.push_str(", "),
            '；' => plain.push_str("; "),
            '。' => plain.push_str(". "),
            '（' => plain.push_str(" ("),
            '）' => plain.push(')'),
            '／' | '｜' => plain.push_str(" / "),
            '＝' => plain.push_str(" = "),
            '＋' => plain.push_str(" + "),
            '％' | '０'..='９' => plain.extend(char::from_u32(u32::from(character) - 0xFEE0)),
            '\u{a0}' | '\u{202f}' | '\u{3000}' => plain.push(' '),
            other => plain.push(other),
        }
    }
    let counted = regex!(
        r"([〇零一二两三四五六七八九十]{1,3}|[0-9]+) ?([条個个件项項名篇份行本台家人点次处张例])"
    );
    let plain = counted.replace_all(&plain, |found: &Captures| {
        format!("{} ", in_han(&found[1]).map_or(found[1].to_owned(), |value| value.to_string()))
    });
    let plain = regex!(r"([0-9]) ?・").replace_all(&plain, "$1, ");
    let plain =
        regex!(r"([\p{Han}\p{Hiragana}\p{Katakana}ー])([0-9])").replace_all(&plain, "$1 $2");
    let plain = regex!(r"(?:, )?(其中|うち|内訳は)[: ]*").replace_all(&plain, ": ");
    let plain =
        crate::words::one_line(&plain).replace(" ,", ",").replace(" .", ".").replace(" )", ")");
    plain.trim_start_matches(": ").to_owned()
}

fn in_han(numeral: &str) -> Option<usize> {
    let digit = |part: &str| {
        "〇一二三四五六七八九"
            .chars()
            .position(|own| part.replace('两', "二").replace('零', "〇") == own.to_string())
    };
    match numeral.split_once('十') {
        Some((tens, ones)) => Some(digit(tens).unwrap_or(1) * 10 + digit(ones).unwrap_or(0)),
        None => digit(numeral),
    }
}

fn in_digits(text: &str) -> String {
    let masked = outside_brackets(text);
    let word = regex!(r"(?:^|[ (])(\p{L}+(?:-\p{L}+)?)");
    let (mut written, mut from) = (String::new(), 0);
    for found in word.captures_iter(text).filter_map(|found| found.get(1)) {
        let (before, after) = (&text[..found.start()], &text[found.end()..]);
        let Some(value) = value_of(found.as_str(), text) else { continue };
        let is_quoted =
            masked[found.range()].starts_with('~') && before.matches(['`', '"']).count() % 2 == 1;
        // "Tier one: 3" and "Two Sigma" are names, and "one" is mostly no number at all.
        let is_name = regex!(r"^(?: ?[:=_(]| ?[0-9]|-|\.\w)").is_match(after)
            && !after.starts_with(" (")
            || (found.as_str().starts_with(char::is_uppercase)
                && !regex!(r"(?:^|[.:] )$").is_match(before));
        let is_listed = regex!(r"(?:[,;:(=]|\b(?:and|und|y|et|e|и|while)) ?$").is_match(before)
            || after.is_empty()
            || after.starts_with([',', '.']);
        let has_company = written.contains(char::is_numeric)
            || regex!(r"\b[0-9]+\b").is_match(text)
            || before.ends_with(": ");
        if !is_quoted && !is_name && (value != 1 || (is_listed && has_company)) {
            written += &format!("{}{value}", &text[from..found.start()]);
            from = found.end();
        }
    }
    written + &text[from..]
}

fn value_of(word: &str, text: &str) -> Option<usize> {
    if word.len() > 26 {
        return None;
    }
    let word = word.to_lowercase();
    static VALUES: LazyLock<HashMap<&str, usize>> = LazyLock::new(|| {
        let named = SMALL.iter().enumerate().rev();
        named.flat_map(|(value, names)| names.split(' ').map(move |name| (name, value))).collect()
    });
    let small = |word: &str| VALUES.get(word).copied();
    let is_spanish = || {
        regex!(r"(?i)[ñ¿]|ión\b|\b(?:y|el|los|las|tres|cuatro|siete|ocho|nueve)\b").is_match(text)
    };
    match word.as_str() {
        "once" | "dos" if !is_spanish() => None,
        "null" | "sept" if text.is_ascii() && !text.contains(" et ") => None,
        _ => small(&word).or_else(|| {
            let (tens, ones) = word
                .split_once('-')
                .map_or((word.as_str(), Some(0)), |(tens, ones)| (tens, small(ones)));
            Some(TENS.iter().position(|name| *name == tens)? * 10 + 20 + ones?)
        }),
    }
}
