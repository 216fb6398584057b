//! The window asks for long lists a page at a time.

use serde::Deserialize;
use specta::Type;

#[derive(Debug, Clone, Copy, Deserialize, Type)]
pub struct Page {
    pub offset: u32,
    pub limit: u32,
}

impl Page {
    pub const ALL: Self = Self { offset: 0, limit: u32::MAX };

    pub(crate) fn of<T>(self, items: impl Iterator<Item = T>) -> impl Iterator<Item = T> {
        items.skip(self.offset as usize).take(self.limit as usize)
    }
}
