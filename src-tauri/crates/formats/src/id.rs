//! The protocol's identifiers: `PLAN-v2`, `S-04`, `SP-003`, `A-01`.

use std::fmt;

use regex::regex;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Kind {
    Plan,
    Stage,
    StagePlan,
    Artifact,
}

/// Compares by number, so `SP-3` is `SP-003` and `SP-999` comes before `SP-1000`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, specta::Type)]
#[specta(type = String)]
pub struct Id {
    pub kind: Kind,
    pub number: u32,
    pub letter: Option<char>,
}

impl Id {
    pub fn new(kind: Kind, number: u32) -> Self {
        Self { kind, number, letter: None }
    }

    /// Every ID in `text`, with its byte range.
    pub fn all_in(text: &str) -> impl Iterator<Item = (Self, std::ops::Range<usize>)> {
        let pattern =
            regex!(r"(?i-u:\b(plan|sp|s|a))([-_‐‑– ]?[vV]?)([0-9]{1,9})([a-z])?(?-u:\b|_)");
        pattern.captures_iter(text).filter_map(|found| {
            let kind = match found[1].to_ascii_lowercase().as_str() {
                "plan" => Kind::Plan,
                "sp" => Kind::StagePlan,
                "s" => Kind::Stage,
                _ => Kind::Artifact,
            };
            // "a 3" and "it's 3" are prose.
            if found[1].len() == 1 && found[2].starts_with(' ') {
                return None;
            }
            // `SP-001.1` and `PLAN-v1.1` are not the same as the numbers that they start with.
            let after = text[found.get(0)?.end()..].strip_prefix('.');
            if matches!(kind, Kind::Plan | Kind::StagePlan)
                && after.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
            {
                return None;
            }
            let letter = found.get(4).and_then(|letter| letter.as_str().chars().next());
            Some((Self { kind, number: found[3].parse().ok()?, letter }, found.get(0)?.range()))
        })
    }

    /// Writes this in place of the ID that `all_in` found at `span`.
    pub(crate) fn put_at(self, text: &mut String, span: std::ops::Range<usize>) {
        // An underscore after an ID is part of its span.
        let underscore = if text[span.clone()].ends_with('_') { "_" } else { "" };
        text.replace_range(span, &format!("{self}{underscore}"));
    }

    /// The first ID of `kind` in `text`.
    pub fn find(kind: Kind, text: &str) -> Option<Self> {
        Self::all_in(text).map(|(id, _)| id).find(|id| id.kind == kind)
    }

    /// Like `find`, for a place where the kind is known, so that `v2` or `7` is enough.
    pub fn named_by(kind: Kind, text: &str) -> Option<Self> {
        Self::find(kind, text).or_else(|| {
            let bare = regex!(r"^(?:(?i-u:stage|version) )?[vV#]?([0-9]{1,9})(?:$|[ ,])");
            Some(Self::new(kind, bare.captures(text.trim())?[1].parse().ok()?))
        })
    }

    /// Like `named_by`, for an argument: the ID has to come first, and a bare number has to stand alone.
    pub fn typed(kind: Kind, text: &str) -> Option<Self> {
        let is_bare =
            || regex!(r"^(?:(?i-u:stage|version) )?[vV#]?[0-9]{1,9}$").is_match(text.trim());
        Self::leading(kind, text)
            .map(|(id, _)| id)
            .or_else(|| Self::named_by(kind, text).filter(|_| is_bare()))
    }

    /// The ID that a title or file name starts with, and the words after it.
    pub fn leading(kind: Kind, text: &str) -> Option<(Self, &str)> {
        Self::leading_plainly(kind, text).or_else(|| Self::leading_in_any_form(kind, text))
    }

    /// `SP-003` or `SP-003-words`. Every path of a project is asked, so this avoids the patterns.
    fn leading_plainly(kind: Kind, text: &str) -> Option<(Self, &str)> {
        let prefix = match kind {
            Kind::StagePlan => "SP-",
            Kind::Artifact => "A-",
            Kind::Plan | Kind::Stage => return None,
        };
        let rest = text
            .split_at_checked(prefix.len())
            .filter(|(start, _)| start.eq_ignore_ascii_case(prefix))?
            .1;
        let (digits, words) = rest.split_once('-').unwrap_or((rest, ""));
        let is_plain = (1..=9).contains(&digits.len())
            && digits.bytes().all(|byte| byte.is_ascii_digit())
            && words.chars().next().is_none_or(char::is_alphanumeric);
        is_plain.then_some((Self::new(kind, digits.parse().ok()?), words))
    }

    fn leading_in_any_form(kind: Kind, text: &str) -> Option<(Self, &str)> {
        let (id, span) = Self::all_in(text).next()?;
        let is_first = !text[..span.start].contains(char::is_alphanumeric);
        let separator = regex!(r"^[\])]?\s*(?:[-–—]+|[:._·|])?\s*").find(&text[span.end..])?;
        (is_first && id.kind == kind).then(|| (id, &text[span.end + separator.end()..]))
    }
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Plan => write!(f, "PLAN-v{}", self.number),
            Kind::Stage => write!(f, "S-{:02}", self.number),
            Kind::StagePlan => write!(f, "SP-{:03}", self.number),
            Kind::Artifact => write!(f, "A-{:02}", self.number),
        }?;
        self.letter.map_or(Ok(()), |letter| write!(f, "{letter}"))
    }
}

impl schemars::JsonSchema for Id {
    fn schema_name() -> std::borrow::Cow<'static, str> {
        "Id".into()
    }

    fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
        schemars::json_schema!({ "type": "string", "pattern": "^(PLAN-v|SP-|S-|A-)[0-9]+[a-z]?$" })
    }
}

impl Serialize for Id {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let text = String::deserialize(deserializer)?;
        read_canonical(&text)
            .ok_or_else(|| serde::de::Error::custom(format!("{text} is not an ID")))
    }
}

/// Reads what `Display` wrote. The index holds many of these, so this avoids the pattern.
fn read_canonical(text: &str) -> Option<Id> {
    let (prefix, rest) = text.split_once('-')?;
    let kind = match prefix {
        "PLAN" => Kind::Plan,
        "S" => Kind::Stage,
        "SP" => Kind::StagePlan,
        "A" => Kind::Artifact,
        _ => return None,
    };
    let number = rest.trim_matches(|c: char| c.is_ascii_lowercase()).parse().ok()?;
    Some(Id { kind, number, letter: rest.chars().last().filter(char::is_ascii_lowercase) })
}

#[cfg(test)]
proptest::proptest! {
    #![proptest_config(proptest::test_runner::Config { rng_seed: proptest::test_runner::RngSeed::Fixed(7), failure_persistence: None, ..Default::default() })]

    #[test]
    fn the_shortcut_agrees_with_the_patterns(text in "(SP|sp|A)-[0-9+]{0,10}[-a _é.]{0,4}") {
        for kind in [Kind::StagePlan, Kind::Artifact] {
            proptest::prop_assert_eq!(Id::leading(kind, &text), Id::leading_in_any_form(kind, &text));
        }
    }
}
