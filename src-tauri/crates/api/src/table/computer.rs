//! This computer: its owner's preferences, and the desktop around the page.

use std::path::Path;

use baton_core::formats::markdown::Link;
use baton_core::settings::{self, Preferences};
use baton_core::{Error, Result, documents};

use crate::Session;
use crate::operation::rows;

rows! {
    Read[Settings] preferences() -> Preferences =
        |session| settings::preferences(&session.environment);
    Local[Settings] set_preferences(wanted: Preferences) -> () =
        |session| set_preferences(session, wanted);

    /// Without a folder, it shows the welcome screen.
    Local[] new_window(folder: Option<String>) -> () =
        |desktop| desktop.new_window(folder.as_deref().map(Path::new));
    /// Shows one of the project's files in the file manager or, for an empty path, the project.
    Local[] reveal(path: String) -> () =
        |project, desktop| desktop.reveal(&documents::location(project, &path)?);
    Local[] open_in_browser(address: String) -> () =
        |desktop| desktop.open_in_browser(web_address(&address)?);
    Local[] reveal_log() -> () = |desktop| desktop.reveal_log();
    /// Notes a fault in the page's own code.
    Local[] log_fault(text: String) -> () = |desktop| desktop.log_fault(&text);
}

fn set_preferences(session: &Session, wanted: Preferences) -> Result<()> {
    settings::set_preferences(&session.environment, wanted)?;
    if let Some(desktop) = &session.desktop {
        desktop.set_theme(wanted.theme);
    }
    Ok(())
}

/// Any other kind of address could start a program.
fn web_address(address: &str) -> Result<&str> {
    matches!(Link::classify(address), Some(Link::Web(_))).then_some(address).ok_or_else(|| {
        let message = format!("{address} is not a web address, so Baton does not open it.");
        Error::failed("no-browser", message, "If you trust the address, copy it into your browser.")
    })
}
