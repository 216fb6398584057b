//! The desktop's dialogs, clipboard, file manager and notifications, as operations reach them.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use baton_api::Desktop;
use baton_core::attention::Announcement;
use baton_core::settings::Theme;
use baton_core::sharing::Serving;
use baton_core::{Environment, Error, Result};
use baton_export::RichText;
use baton_serve::Server;
use tauri::{AppHandle, Manager};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;
use tauri_plugin_notification::NotificationExt;

use crate::{launch, log_file, window};

pub struct NativeDesktop {
    app: AppHandle,
    server: Mutex<Option<Server>>,
}

impl NativeDesktop {
    pub fn new(app: AppHandle) -> Self {
        Self { app, server: Mutex::default() }
    }

    fn server(&self) -> MutexGuard<'_, Option<Server>> {
        self.server.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Desktop for NativeDesktop {
    fn choose_folder(&self) -> Option<PathBuf> {
        // GTK would start in "Recent", where a folder can be neither typed nor made.
        let home = self.app.path().home_dir().unwrap_or_default();
        let dialog = self.app.dialog().file().set_title("Open a project").set_directory(home);
        dialog.blocking_pick_folder()?.into_path().ok()
    }

    fn choose_file(&self) -> Option<PathBuf> {
        self.app.dialog().file().set_title("Choose a file").blocking_pick_file()?.into_path().ok()
    }

    fn choose_where_to_save(&self, suggested_name: &str) -> Option<PathBuf> {
        let folders = [self.app.path().document_dir(), self.app.path().home_dir()];
        let folder = folders.into_iter().flatten().find(|one| one.is_dir()).unwrap_or_default();
        let dialog = self.app.dialog().file().set_title("Save the export").set_directory(folder);
        dialog.set_file_name(suggested_name).blocking_save_file()?.into_path().ok()
    }

    fn copy(&self, text: RichText) -> Result<()> {
        self.app.clipboard().write_html(text.html, Some(text.plain)).map_err(|cause| {
            let message = format!("Baton could not copy to the clipboard: {cause}.");
            Error::failed("clipboard", message, "Try again, or save it as a file.")
        })
    }

    fn open_in_browser(&self, address: &str) -> Result<()> {
        tauri_plugin_opener::open_url(address, None::<&str>).map_err(|_| {
            let message = format!("{address} could not be opened.");
            Error::failed("no-browser", message, "Copy the address into your browser.")
        })
    }

    fn reveal(&self, path: &Path) -> Result<()> {
        tauri_plugin_opener::reveal_item_in_dir(path).map_err(|_| {
            let hint = format!("You will find it at {}", path.display());
            Error::failed("no-file-manager", "Baton could not open a file manager.", hint)
        })
    }

    fn reveal_log(&self) -> Result<()> {
        let hint = "Baton cannot write to the log's folder. Set the environment variable \
            XDG_DATA_HOME to use another folder.";
        let missing = || Error::failed("no-log", "There is no log file.", hint);
        self.reveal(&log_file::path().filter(|path| path.exists()).ok_or_else(missing)?)
    }

    fn log_fault(&self, text: &str) {
        log::error!("In the page: {text:.4000}");
    }

    fn new_window(&self, folder: Option<&Path>) -> Result<()> {
        launch::another_window(folder).map_err(|fault| {
            let message = format!("Another window could not be opened: {fault}.");
            Error::failed("no-window", message, "Start Baton a second time in the usual way.")
        })
    }

    fn show_project(&self, name: Option<&str>) {
        window::show_project(&self.app, name);
    }

    fn set_theme(&self, theme: Theme) {
        window::set_theme(&self.app, theme);
    }

    fn has_focus(&self) -> bool {
        self.app.webview_windows().values().any(|window| window.is_focused().unwrap_or(false))
    }

    fn notify(&self, Announcement { title, body }: Announcement) {
        let _ = self.app.notification().builder().title(title).body(as_text(&body)).show();
    }

    fn serve(&self, serving: Option<&Serving>) -> Result<()> {
        let (endpoint, mut server) = (serving.map(Serving::endpoint).transpose()?, self.server());
        // The old one has to give up its port first.
        *server = None;
        let start = |endpoint| Server::start(Environment::of_this_process(), endpoint, Vec::new());
        *server = endpoint.map(start).transpose()?;
        Ok(())
    }

    fn is_serving(&self) -> bool {
        self.server().is_some()
    }
}

/// Linux's notification servers read markup in the body, such as links and pictures.
fn as_text(body: &str) -> String {
    match cfg!(target_os = "linux") {
        true => body.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;"),
        false => body.to_owned(),
    }
}
