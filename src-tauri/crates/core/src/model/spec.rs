//! A document that says what is to be done, and whose versions are worth comparing.

use crate::model::item::ItemKey;

pub(crate) struct Spec {
    pub path: String,
    /// That of its item, or else its own.
    pub title: String,
    /// Such as "Spec" or "Plan".
    pub kind: &'static str,
    pub item: Option<ItemKey>,
}
