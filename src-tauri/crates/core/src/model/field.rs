//! What a person can set on a card.

use crate::model::item::Item;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Field {
    Title,
    Priority,
    Due,
    Owner,
}

/// Each field with its new value, which is empty if it is cleared.
pub(crate) type Values = Vec<(Field, String)>;

impl Field {
    pub const ALL: [Self; 4] = [Self::Title, Self::Priority, Self::Due, Self::Owner];

    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::Priority => "priority",
            Self::Due => "due",
            Self::Owner => "owner",
        }
    }

    pub fn of(self, item: &Item) -> String {
        match self {
            Self::Title => item.title.clone(),
            Self::Priority => item.priority.clone().unwrap_or_default(),
            Self::Due => item.due.map(|day| day.to_string()).unwrap_or_default(),
            Self::Owner => item.owner.clone().unwrap_or_default(),
        }
    }

    pub fn set(self, item: &mut Item, value: &str) {
        let given = Some(value.to_owned()).filter(|value| !value.is_empty());
        match self {
            Self::Title => value.clone_into(&mut item.title),
            Self::Priority => item.priority = given,
            Self::Due => item.due = value.parse().ok(),
            Self::Owner => item.owner = given,
        }
    }
}
