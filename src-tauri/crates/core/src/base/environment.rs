//! What an operation takes from outside the project: the user's folders, their name and the clock.

use baton_formats::date::Time;
use baton_store::git::remote::Line;
use baton_store::private_files::PrivateFiles;
use baton_store::user::Folders;
use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;

#[derive(Debug, Clone, Default)]
pub struct Environment {
    pub folders: Folders,
    /// Who acts, where that is not simply git's user.
    pub actor: Option<String>,
    /// Stands in for the clock.
    pub now: Option<Timestamp>,
    /// Who can be asked for a password.
    pub line: Line,
    /// A project is opened for one operation, which follows at once.
    pub is_one_command: bool,
}

impl Environment {
    pub fn of_this_process() -> Self {
        let variable = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
        Self {
            folders: Folders::from_environment(),
            line: Line::default(),
            is_one_command: false,
            actor: variable("BATON_ACTOR"),
            // For tests only: in a release it would let an agent use an approval that has expired.
            now: variable("BATON_NOW")
                .filter(|_| cfg!(debug_assertions))
                .and_then(|time| time.parse().ok()),
        }
    }

    pub fn now(&self) -> Timestamp {
        self.now.unwrap_or_else(Timestamp::now)
    }

    pub fn today(&self) -> Date {
        day_of(self.now())
    }

    /// Where the reader's own marks are kept, such as what they have seen. Each visitor has their own.
    pub(crate) fn personal_folders(&self) -> Folders {
        let mut folders = self.folders.clone();
        if let (Some(config), Some(own)) = (&mut folders.config, crate::base::visitor::file_name())
        {
            config.extend(["visitors", &own]);
        }
        folders
    }

    /// A folder among the user's settings, for what nobody else may read.
    pub(crate) fn private_files(&self, name: &str) -> baton_store::Result<PrivateFiles> {
        self.folders.in_config(name).map(PrivateFiles::at)
    }
}

/// The date where the user is.
pub(crate) fn day_of(time: Timestamp) -> Date {
    jiff::ZonedDateTime::new(time, TimeZone::system()).date()
}

/// The date and time where the user is, to the minute.
pub fn clock_time(time: Timestamp) -> String {
    jiff::ZonedDateTime::new(time, TimeZone::system()).strftime("%Y-%m-%d %H:%M").to_string()
}

pub(crate) fn local_time(time: DateTime) -> Option<Timestamp> {
    TimeZone::system().to_timestamp(time).ok()
}

/// A day alone stands for its start.
pub(crate) fn instant(time: Time) -> Option<Timestamp> {
    match time {
        Time::Exact(time) => Some(time),
        Time::Local(time) => local_time(time),
        Time::Day(day) => local_time(day.at(0, 0, 0, 0)),
    }
}

pub(crate) fn end_of(day: Date) -> Option<Timestamp> {
    local_time(day.at(23, 59, 59, 0))
}

/// At most a century later.
pub(crate) fn after(time: Timestamp, seconds: u64) -> Timestamp {
    let span = jiff::SignedDuration::from_secs(seconds.min(100 * 365 * 86_400) as i64);
    time.checked_add(span).unwrap_or(Timestamp::MAX)
}
