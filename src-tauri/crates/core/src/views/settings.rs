//! What a person has chosen for the window on this computer, whatever project is open.

use baton_store::user::Settings;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::base::environment::Environment;
use crate::base::error::Result;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Preferences {
    pub theme: Theme,
    /// A system notification announces what newly needs them.
    pub notifies: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    System,
    Light,
    Dark,
}

pub fn preferences(environment: &Environment) -> Preferences {
    let Settings { theme, is_quiet, .. } = Settings::load(&environment.folders);
    let theme = match theme.as_str() {
        "light" => Theme::Light,
        "dark" => Theme::Dark,
        _ => Theme::System,
    };
    Preferences { theme, notifies: !is_quiet }
}

pub fn set_preferences(environment: &Environment, wanted: Preferences) -> Result<()> {
    Ok(Settings::update(&environment.folders, |settings| {
        settings.theme = format!("{:?}", wanted.theme).to_lowercase();
        settings.is_quiet = !wanted.notifies;
    })?)
}
