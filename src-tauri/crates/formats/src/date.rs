//! Dates as people write them.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use regex::regex;
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum When {
    Day(Date),
    /// Such as `03/04/2026`, which is March in one country and April in another.
    Ambiguous(String),
}

impl When {
    /// The first date in `text`. One without a year is the next such day from `since`, if given.
    pub fn find(text: &str, since: Option<Date>) -> Option<Self> {
        year_first(text)
            .or_else(|| with_month_name(text, since))
            .map(Self::Day)
            .or_else(|| year_last(text))
    }

    pub fn day(&self) -> Option<Date> {
        match self {
            Self::Day(day) => Some(*day),
            Self::Ambiguous(_) => None,
        }
    }
}

/// A moment, as exactly as it was written down.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(into = "String", try_from = "String")]
#[specta(type = String)]
pub enum Time {
    Exact(Timestamp),
    /// Without a zone.
    Local(DateTime),
    Day(Date),
}

impl Time {
    /// ISO with or without a zone, seconds or milliseconds since 1970, or any date that `When` reads.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim();
        let iso = text.strip_suffix(" UTC").map_or(text.to_owned(), |rest| format!("{rest}Z"));
        let counted = || match (text.len(), text.parse().ok()?) {
            (10, seconds) => Timestamp::from_second(seconds).ok(),
            (13, milliseconds) => Timestamp::from_millisecond(milliseconds).ok(),
            _ => None,
        };
        (iso.parse().ok().or_else(counted).map(Self::Exact))
            .or_else(|| text.parse().ok().filter(|_| text.contains(':')).map(Self::Local))
            .or_else(|| When::find(text, None)?.day().map(Self::Day))
    }
}

impl From<Time> for String {
    fn from(time: Time) -> Self {
        match time {
            Time::Exact(time) => time.to_string(),
            Time::Local(time) => time.to_string(),
            Time::Day(day) => day.to_string(),
        }
    }
}

impl TryFrom<String> for Time {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        Self::read(&text).ok_or("not a valid time")
    }
}

/// As agents write times into JSON: UTC, to the second.
pub fn iso(time: Timestamp) -> String {
    Timestamp::from_second(time.as_second()).unwrap_or(time).to_string()
}

fn year_first(text: &str) -> Option<Date> {
    let found = regex!(r"([0-9]{4})[-/.年‐‑–]([0-9]{1,2})[-/.月‐‑–]([0-9]{1,2})").captures(text)?;
    Date::new(found[1].parse().ok()?, found[2].parse().ok()?, found[3].parse().ok()?).ok()
}

fn year_last(text: &str) -> Option<When> {
    let pattern =
        regex!(r"(?-u:\b)([0-9]{1,2})([-/.])([0-9]{1,2})[-/.]([0-9]{4}|[0-9]{2})(?-u:\b)");
    let found = pattern.captures(text)?;
    let (first, second, year) =
        (found[1].parse().ok()?, found[3].parse().ok()?, found[4].parse().ok()?);
    if year < 100 {
        return Some(When::Ambiguous(found[0].to_owned()));
    }
    match (Date::new(year, second, first).ok(), Date::new(year, first, second).ok()) {
        // Dots are only used with the day first.
        (Some(one), Some(other)) if one != other && &found[2] != "." => {
            Some(When::Ambiguous(found[0].to_owned()))
        }
        (day_first, month_first) => day_first.or(month_first).map(When::Day),
    }
}

fn with_month_name(text: &str, since: Option<Date>) -> Option<Date> {
    const MONTHS: [&str; 12] = [
        "january",
        "february",
        "march",
        "april",
        "may",
        "june",
        "july",
        "august",
        "september",
        "october",
        "november",
        "december",
    ];
    let pattern = regex!(
        r"(?xi-u)
        (?: \b(?<before>[0-9]{1,2})(?:st|nd|rd|th|\.)?[-\ ](?:of\ )? | \b )
        (?<month>(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*)\.?
        (?: \ (?<after>[0-9]{1,2})(?:st|nd|rd|th)?\b )?
        (?: ,?[-\ ](?<year>[0-9]{4})\b )?"
    );
    pattern.captures_iter(&crate::words::one_line(text)).find_map(|found| {
        let name = found["month"].to_ascii_lowercase();
        let month = MONTHS.iter().position(|month| month.starts_with(&name))? as i8 + 1;
        let day = found.name("before").or(found.name("after"))?.as_str().parse().ok()?;
        if let Some(year) = found.name("year") {
            return Date::new(year.as_str().parse().ok()?, month, day).ok();
        }
        let since = since?;
        (since.year()..=since.year() + 1)
            .filter_map(|year| Date::new(year, month, day).ok())
            .find(|date| *date >= since)
    })
}

/// A length of time such as `90 min`, `1h 30m` or `2 days`, in seconds. Of a range, the upper end.
pub fn seconds_in(text: &str) -> Option<u64> {
    let own_words = text.split(['(', ';']).next()?;
    regex!(r"[-–—]| to | or ").split(own_words).filter_map(sum_of_parts).max()
}

fn sum_of_parts(text: &str) -> Option<u64> {
    let part = regex!(
        r"(?i)([0-9]+(?:[.,][0-9]+)?) ?(ms|days?|d|hours?|hrs?|h|minutes?|mins?|m|seconds?|secs?|s)(?:[^a-z0-9]|$|([0-9]+) ?m?)"
    );
    let parts = part.captures_iter(text).filter_map(|found| {
        let unit = match found[2].to_ascii_lowercase().as_bytes() {
            [b'd', ..] => 86_400.0,
            [b'h', ..] => 3_600.0,
            b"ms" => 0.001,
            [b'm', ..] => 60.0,
            _ => 1.0,
        };
        let minutes =
            found.get(3).and_then(|rest| rest.as_str().parse::<f64>().ok()).unwrap_or(0.0);
        Some(found[1].replace(',', ".").parse::<f64>().ok()? * unit + minutes * 60.0)
    });
    parts.reduce(|sum, part| sum + part).map(|seconds| seconds.ceil().min(1e10) as u64)
}
