//! What only a desktop can do, for the program around the page to implement.

use std::path::{Path, PathBuf};

use baton_core::Result;
use baton_core::attention::Announcement;
use baton_core::settings::Theme;
use baton_core::sharing::Serving;
use baton_export::RichText;
use serde::Serialize;
use specta::Type;

/// Its methods are called on any thread but the window's own, and may block.
pub trait Desktop: Send + Sync {
    /// `None` if the person cancels.
    fn choose_folder(&self) -> Option<PathBuf>;

    /// `None` if the person cancels.
    fn choose_file(&self) -> Option<PathBuf>;

    /// `None` if the person cancels.
    fn choose_where_to_save(&self, suggested_name: &str) -> Option<PathBuf>;

    fn copy(&self, text: RichText) -> Result<()>;

    fn open_in_browser(&self, address: &str) -> Result<()>;

    /// Shows a file or a folder in the file manager.
    fn reveal(&self, path: &Path) -> Result<()>;

    fn reveal_log(&self) -> Result<()>;

    /// Notes a fault of the page in the log.
    fn log_fault(&self, text: &str);

    /// Without a folder, it shows the welcome screen.
    fn new_window(&self, folder: Option<&Path>) -> Result<()>;

    /// Sets the title and the menus for the project of this name, or for none.
    fn show_project(&self, name: Option<&str>);

    fn set_theme(&self, theme: Theme);

    fn has_focus(&self) -> bool;

    /// Shows a system notification.
    fn notify(&self, announcement: Announcement);

    /// Starts the server for browsers, in place of any that this window runs. `None` only stops that.
    fn serve(&self, serving: Option<&Serving>) -> Result<()>;

    fn is_serving(&self) -> bool;
}

/// An item of the native menus.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum MenuChoice {
    NewWindow,
    Open,
    Projects,
    Reveal,
    Share,
    Sync,
    Export,
    Settings,
    Quit,
    Search,
    Back,
    Forward,
    Overview,
    Board,
    Plans,
    Artifacts,
    Approvals,
    Inbox,
    Sprints,
    Memory,
    Timeline,
    Findings,
    Log,
}
