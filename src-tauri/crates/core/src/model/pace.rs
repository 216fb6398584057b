//! Whether the work is ahead or behind, in words.

use baton_formats::words::number;
use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

use crate::model::about::Noun;
use crate::model::chart::Progress;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename = "WorkPace")]
#[non_exhaustive]
pub struct Pace {
    pub standing: PaceStanding,
    pub headline: &'static str,
    /// The figures that it follows from.
    pub reason: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum PaceStanding {
    Ahead,
    OnSchedule,
    Behind,
}

impl Pace {
    /// Compares the finished items with an even pace from the start to the deadline.
    pub(crate) fn to_deadline(
        progress: &Progress,
        deadline: Date,
        today: Date,
        noun: Noun,
    ) -> Option<Self> {
        let (start, expected) = (progress.start?, i64::from(progress.expected));
        let days = i64::from((deadline - start).get_days());
        if days <= 0 || expected == 0 {
            return None;
        }
        let gone = i64::from((today - start).get_days()).clamp(0, days);
        let closed = progress.closed.last().map_or(0, |(_, all)| *all) + progress.undated;
        // Between two whole items, either counts as on schedule.
        let (least, most) = (expected * gone / days, (expected * gone + days - 1) / days);
        let (standing, due) = match i64::from(closed) {
            closed if closed < least => (PaceStanding::Behind, least),
            closed if closed > most => (PaceStanding::Ahead, most),
            closed => (PaceStanding::OnSchedule, closed),
        };
        let verb = if closed == 1 { "is" } else { "are" };
        let state = format!(
            "{} of {} {verb} finished",
            number(closed.into()),
            noun.count(progress.expected)
        );
        let reason = match standing {
            PaceStanding::Behind if today > deadline => {
                format!("The deadline has passed, and {state}.")
            }
            PaceStanding::OnSchedule => format!("{state}, which is in line with the deadline."),
            _ => format!(
                "{state}. At an even pace to the deadline, it would be {} by now.",
                number(due as u64)
            ),
        };
        Some(Self::new(standing, reason))
    }

    /// For a project without a deadline, whose items have due dates of their own.
    pub(crate) fn by_due_dates(dated: u32, overdue: u32, noun: Noun) -> Option<Self> {
        let (standing, reason) = match overdue {
            0 => (PaceStanding::OnSchedule, format!("No {} is past its due date.", noun.one)),
            1 => (PaceStanding::Behind, format!("1 {} is past its due date.", noun.one)),
            _ => {
                (PaceStanding::Behind, format!("{} are past their due dates.", noun.count(overdue)))
            }
        };
        (dated > 0).then(|| Self::new(standing, reason))
    }

    fn new(standing: PaceStanding, reason: String) -> Self {
        let headline = match standing {
            PaceStanding::Ahead => "The work is ahead of schedule.",
            PaceStanding::OnSchedule => "The work is on schedule.",
            PaceStanding::Behind => "The work is behind schedule.",
        };
        Self { standing, headline, reason }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::about::About;

    /// Of ten items that are due in the first 21 days of one May.
    fn standing(closed: u32, today: i8) -> PaceStanding {
        let may = |day| Date::constant(2026, 5, day);
        let progress = Progress {
            start: Some(may(1)),
            closed: vec![(may(1), closed)],
            undated: 0,
            expected: 10,
        };
        Pace::to_deadline(&progress, may(21), may(today), About::PLAIN.item).unwrap().standing
    }

    #[test]
    fn the_work_is_compared_with_an_even_pace() {
        use PaceStanding::*;
        assert_eq!(
            [4, 5, 6, 7].map(|closed| standing(closed, 12)),
            [Behind, OnSchedule, OnSchedule, Ahead]
        );
        assert_eq!(
            [standing(0, 1), standing(9, 30), standing(10, 30)],
            [OnSchedule, Behind, OnSchedule]
        );
    }
}
