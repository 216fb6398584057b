//! The chart of items closed over time, as the window and every export draw it.

use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

/// Points are in a box of this width and height, with y running downwards.
pub const SIDE: u32 = 1000;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Chart {
    #[specta(type = String)]
    pub start: Date,
    #[specta(type = String)]
    pub end: Date,
    /// The count at the top of the axis. It is even, so that the middle line is whole too.
    pub top: u32,
    /// The corners of the line, which stops today.
    pub line: Vec<(u32, u32)>,
    pub today: u32,
    /// The end of the even pace, from the origin, that closes every expected pass by the deadline.
    pub pace: Option<(u32, u32)>,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Progress {
    #[specta(type = Option<String>)]
    pub start: Option<Date>,
    /// The running total at the end of each day with a close.
    #[specta(type = Vec<(String, u32)>)]
    pub closed: Vec<(Date, u32)>,
    /// Closed, but without a readable date, and so not in `closed`.
    pub undated: u32,
    /// The items that exist, or that the plan estimates if that is more.
    pub expected: u32,
}

impl Chart {
    /// `None` until a pass has been closed on a known day.
    pub fn of(progress: &Progress, deadline: Option<Date>, today: Date) -> Option<Self> {
        let &(last_day, closed) = progress.closed.last()?;
        let start = progress.start?.min(today);
        let end = today.max(last_day).max(deadline.unwrap_or(today));
        let expected = progress.expected.saturating_sub(progress.undated).max(closed).max(1);
        let top = expected + expected % 2;
        let days = |day: Date| u64::try_from((day - start).get_days()).unwrap_or(0);
        let x = |day| (u64::from(SIDE) * days(day) / days(end).max(1)) as u32;
        let y = |count| SIDE - (u64::from(SIDE) * u64::from(count) / u64::from(top)) as u32;
        let (mut line, mut height) = (vec![(0, SIDE)], SIDE);
        for &(day, count) in &progress.closed {
            line.extend([(x(day), height), (x(day), y(count))]);
            height = y(count);
        }
        line.push((x(today.max(last_day)), height));
        line.dedup();
        let pace = deadline.filter(|day| *day > start).map(|day| (x(day), y(expected)));
        Some(Self { start, end, top, line, today: x(today), pace })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Days are of one May.
    fn chart(
        closed: &[(i8, u32)],
        expected: u32,
        deadline: Option<i8>,
        today: i8,
    ) -> Option<Chart> {
        let may = |day| Date::constant(2026, 5, day);
        let closed = closed.iter().map(|&(day, count)| (may(day), count)).collect();
        let progress = Progress { start: Some(may(1)), closed, undated: 0, expected };
        Chart::of(&progress, deadline.map(may), may(today))
    }

    #[test]
    fn the_line_steps_up_at_each_close_and_stops_today() {
        let chart = chart(&[(3, 1), (5, 2)], 3, Some(11), 7).unwrap();
        let line = [(0, 1000), (200, 1000), (200, 750), (400, 750), (400, 500), (600, 500)];
        assert_eq!((chart.top, chart.today, chart.pace), (4, 600, Some((1000, 250))));
        assert_eq!(chart.line, line);
    }

    #[test]
    fn past_the_deadline_the_axis_runs_on_to_today() {
        let chart = chart(&[(3, 2)], 2, Some(6), 11).unwrap();
        assert_eq!((chart.end.day(), chart.pace), (11, Some((500, 0))));
    }

    #[test]
    fn a_project_of_one_day_or_with_no_close_draws_nothing_wrong() {
        let one_day = chart(&[(1, 1)], 1, None, 1).unwrap();
        assert_eq!((one_day.line, one_day.pace), (vec![(0, 1000), (0, 500)], None));
        assert_eq!(chart(&[], 3, None, 1), None);
    }
}
