//! When automatic sync goes next.

use std::time::Duration;

const USUAL: Duration = Duration::from_secs(20);
const LONGEST: Duration = Duration::from_secs(15 * 60);
/// After a change here, so that several in a row go together.
const SOON: Duration = Duration::from_secs(2);

#[derive(Debug, Default)]
pub struct Schedule {
    failures: u32,
}

impl Schedule {
    pub fn note(&mut self, has_worked: bool) {
        self.failures = if has_worked { 0 } else { self.failures.saturating_add(1) };
    }

    /// From the last attempt. Each failure doubles it, and no change here shortens it then.
    pub fn pause(&self, has_news: bool) -> Duration {
        match self.failures {
            0 if has_news => SOON,
            failures => USUAL.saturating_mul(2u32.saturating_pow(failures)).min(LONGEST),
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn failures_back_off_up_to_a_limit_and_a_success_ends_that() {
        let mut schedule = super::Schedule::default();
        let mut after = |has_worked| {
            schedule.note(has_worked);
            (schedule.pause(false).as_secs(), schedule.pause(true).as_secs())
        };
        assert_eq!([true, false, false].map(&mut after), [(20, 2), (40, 40), (80, 80)]);
        assert_eq!([false; 40].map(&mut after)[39], (900, 900));
        assert_eq!(after(true), (20, 2));
    }
}
