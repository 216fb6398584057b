//! What a project is for, and the parts in which its work is planned.

use jiff::civil::Date;
use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, Default, Serialize, Type)]
#[non_exhaustive]
pub struct Goal {
    /// What the project calls itself.
    pub name: Option<String>,
    pub text: Option<String>,
    /// The version of the plan that states it.
    pub plan: Option<String>,
    #[specta(type = Option<String>)]
    pub start: Option<Date>,
    #[specta(type = Option<String>)]
    pub deadline: Option<Date>,
    pub met: Option<Met>,
}

/// A stage, a milestone or the like.
#[derive(Debug, Clone, Default, Serialize, Type)]
#[serde(rename = "ItemGroup")]
#[non_exhaustive]
pub struct Group {
    /// As `Item::group` has it.
    pub key: String,
    pub title: String,
    /// What people call it in short, such as `S-02`.
    pub code: Option<String>,
    /// How many items are planned for it.
    pub estimated: Option<u32>,
    pub is_complete: bool,
}

#[derive(Debug, Clone, Serialize, Type)]
pub struct Met {
    pub by: String,
    #[specta(type = String)]
    pub day: Date,
    pub note: Option<String>,
}
