//! How a convention introduces itself.

use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, Copy, Serialize, Type)]
#[serde(rename = "ConventionAbout")]
#[non_exhaustive]
pub struct About {
    /// In keys and on the command line, such as `spec-kit`.
    pub name: &'static str,
    pub title: &'static str,
    /// Its own words for an item, for one of an item's boxes and for a group of items.
    pub item: Noun,
    pub task: Noun,
    pub group: Noun,
    /// The title of the column for items that ended unfinished.
    pub dropped: &'static str,
    /// Its files belong to another tool, so what Baton adds goes under `.baton/`.
    pub is_foreign: bool,
    /// A person can tick its boxes. Other boxes only follow some files.
    pub has_ticks: bool,

    /// The IDs that a commit's subject or a branch's name gives, where it has a way of its own.
    #[serde(skip)]
    pub(crate) ids_in: Option<fn(&str) -> Vec<String>>,
    /// Each place with what it holds, for someone whose folder has none of it.
    pub looked_for: &'static [(&'static str, &'static str)],
    /// The files and folders that are indexed and watched.
    #[serde(skip)]
    pub(crate) scopes: &'static [&'static str],
    /// A folder that has one of these is a project's root.
    #[serde(skip)]
    pub(crate) markers: &'static [&'static str],
    /// The user's home folder has such files too.
    #[serde(skip)]
    pub(crate) is_also_at_home: bool,
    /// These are too common to mark a root, but a folder that has one is no part of another tool's project.
    #[serde(skip)]
    pub(crate) signs: &'static [&'static str],
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[non_exhaustive]
pub struct Noun {
    pub one: &'static str,
    pub many: &'static str,
}

impl About {
    /// Such as "2 of 3 tasks ticked".
    pub fn progress(&self, done: u32, total: u32) -> String {
        let word = if self.has_ticks { "ticked" } else { "done" };
        format!(
            "{} of {} {word}",
            baton_formats::words::number(done.into()),
            self.task.count(total)
        )
    }

    /// For the fields that a convention leaves as they are.
    pub(crate) const PLAIN: Self = Self {
        name: "",
        title: "",
        item: Noun::new("item", "items"),
        task: Noun::new("task", "tasks"),
        group: Noun::new("group", "groups"),
        dropped: "Cancelled",
        is_foreign: false,
        has_ticks: true,
        ids_in: None,
        looked_for: &[],
        scopes: &[],
        markers: &[],
        is_also_at_home: false,
        signs: &[],
    };
}

impl Noun {
    pub(crate) const fn new(one: &'static str, many: &'static str) -> Self {
        Self { one, many }
    }

    pub fn of(self, count: u32) -> &'static str {
        if count == 1 { self.one } else { self.many }
    }

    /// Such as "3 criteria".
    pub fn count(self, count: u32) -> String {
        format!("{} {}", baton_formats::words::number(count.into()), self.of(count))
    }
}
