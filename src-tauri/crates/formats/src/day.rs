//! A day as somebody types it, in words or relative to today.

use jiff::Span;
use jiff::civil::{Date, Weekday};
use regex::regex;

use crate::date::{When, seconds_in};
use crate::words::one_line;

#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum TypedDay {
    Day(Date),
    /// Such as `03/04/2026`.
    Ambiguous(String),
    /// It has a date's form, and is none, such as 31 February.
    Impossible,
    /// It is not about a day, or says more than that.
    Other,
}

/// Which way a day without a year, or a length of time, is counted from today.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Towards {
    Past,
    Future,
}

impl TypedDay {
    /// The whole text has to be the day. Without `today`, only a full date is one.
    pub fn read(typed: &str, today: Option<Date>, towards: Towards) -> Self {
        let text = one_line(typed).to_lowercase();
        let around = regex!(
            r"^(?:(?:on|after|until|till|by|in|for|since|from|the) )*(.*?)(?: ago| from now)?\.?(?: \(.*\))?$"
        );
        let Some(text) =
            around.captures(&text).and_then(|found| found.get(1)).map(|text| text.as_str())
        else {
            return Self::Other;
        };
        if let Some(day) = today.and_then(|today| relative(text, today, towards)) {
            return Self::Day(day);
        }
        let has_form = regex!(
            r"(?x)^(?: [0-9]{1,4}[-/.年‐‑–][0-9]{1,2}[-/.月‐‑–][0-9]{1,4}日?(?:[t\ ][0-9:.z+-]+)?
            | (?:[a-z]+day,?\ )? (?: [0-9]{1,2}(?:st|nd|rd|th|\.)?[-\ ](?:of\ )?(?<a>[a-z]{3,9})\.? | (?<b>[a-z]{3,9})\.?\ [0-9]{1,2}(?:st|nd|rd|th)? ) (?<year>,?[-\ ][0-9]{4})? )$"
        );
        let Some(form) = has_form.captures(text) else { return Self::Other };
        let month = form.name("a").or(form.name("b"));
        let is_month = |name: &str| When::find(&format!("1 {name} 2000"), None).is_some();
        let lacks_year = month.is_some() && form.name("year").is_none();
        if month.is_some_and(|name| !is_month(name.as_str())) || (lacks_year && today.is_none()) {
            return Self::Other;
        }
        let a_year_ago = |today: Date| {
            today.saturating_sub(Span::new().years(1)).saturating_add(Span::new().days(1))
        };
        let from =
            today.map(|today| if towards == Towards::Past { a_year_ago(today) } else { today });
        match When::find(text, from) {
            Some(When::Day(day)) => Self::Day(day),
            Some(When::Ambiguous(text)) => Self::Ambiguous(text),
            None => Self::Impossible,
        }
    }
}

fn relative(text: &str, today: Date, towards: Towards) -> Option<Date> {
    const WEEKDAYS: [&str; 7] =
        ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
    const NUMBERS: [&str; 12] = [
        "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
        "twelve",
    ];
    let sign = if towards == Towards::Past { -1 } else { 1 };
    let name = text.strip_prefix("next ").or(text.strip_prefix("last ")).unwrap_or(text);
    if let Some(offset) = WEEKDAYS.iter().position(|weekday| *weekday == name) {
        return today.nth_weekday(sign, Weekday::from_monday_zero_offset(offset as i8).ok()?).ok();
    }
    let counted =
        regex!(r"^([0-9]{1,5}|[a-z]+ ) ?(d|days?|w|wks?|weeks?|mo|months?|y|yrs?|years?)$");
    let span = match (text, counted.captures(text)) {
        ("today" | "tonight", _) => Span::new(),
        ("tomorrow", _) => return today.tomorrow().ok(),
        ("yesterday", _) => return today.yesterday().ok(),
        ("end of month" | "end of the month" | "end of this month", _) => {
            return Some(today.last_of_month());
        }
        ("end of year" | "end of the year" | "end of this year", _) => {
            return Some(today.last_of_year());
        }
        (_, Some(found)) => {
            let count = match found[1].trim() {
                "a" | "next" | "last" => 1,
                word => word.parse().ok().or_else(|| {
                    Some(NUMBERS.iter().position(|number| *number == word)? as i64 + 1)
                })?,
            };
            match found[2].as_bytes()[0] {
                b'd' => Span::new().try_days(count),
                b'w' => Span::new().try_weeks(count),
                b'm' => Span::new().try_months(count),
                _ => Span::new().try_years(count),
            }
            .ok()?
        }
        _ if regex!(r"^[0-9][0-9., ]*(?:h|hrs?|hours?|m|mins?|minutes?)$").is_match(text) => {
            Span::new().try_days(seconds_in(text)?.div_ceil(86_400) as i64).ok()?
        }
        _ => return None,
    };
    today.checked_add(if sign < 0 { span.negate() } else { span }).ok()
}
