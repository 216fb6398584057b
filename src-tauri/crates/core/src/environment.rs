//! What an operation takes from outside the project: the user's folders, their name and the clock.

use baton_store::user::Folders;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

#[derive(Debug, Clone, Default)]
pub struct Environment {
    pub folders: Folders,
    /// Who acts, where that is not simply git's user.
    pub actor: Option<String>,
    /// Stands in for the clock.
    pub now: Option<Timestamp>,
}

impl Environment {
    pub fn of_this_process() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Self {
            folders: Folders::from_environment(),
            actor: variable("BATON_ACTOR"),
            now: variable("BATON_NOW").and_then(|time| time.parse().ok()),
        }
    }

    pub fn now(&self) -> Timestamp {
        self.now.unwrap_or_else(Timestamp::now)
    }

    pub fn today(&self) -> Date {
        day_of(self.now())
    }
}

/// The date where the user is.
pub(crate) fn day_of(time: Timestamp) -> Date {
    jiff::ZonedDateTime::new(time, TimeZone::system()).date()
}
