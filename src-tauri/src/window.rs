//! The native window around the page: its title, its theme, and what is dropped on it.

use std::sync::{Mutex, PoisonError};

use baton_api::Event;
use baton_core::settings::Theme;
use tauri::http::header::{CONTENT_SECURITY_POLICY, CONTENT_TYPE, HeaderMap, HeaderValue};
use tauri::{AppHandle, DragDropEvent, Manager, Url, WebviewWindowBuilder, WindowEvent};

use crate::{launch, menu, page};

/// The name of the project that the title and the menus are set for.
#[derive(Default)]
struct Shown(Mutex<Option<String>>);

pub fn open(app: &AppHandle, theme: Theme) -> tauri::Result<()> {
    app.manage(Shown::default());
    for config in &app.config().app.windows {
        let window = WebviewWindowBuilder::from_config(app, config)?
            .theme(native(theme))
            .on_navigation(is_own_page)
            .on_web_resource_request(|_, response| label_page_as_html(response.headers_mut()))
            .build()?;
        let app = app.clone();
        window.on_window_event(move |event| {
            if let WindowEvent::DragDrop(DragDropEvent::Drop { paths, .. }) = event
                && let Some(folder) = paths.first().cloned().map(launch::folder_of)
            {
                page::tell(&app, Event::FolderDropped(folder.display().to_string()));
            }
        });
        #[cfg(target_os = "linux")]
        survive_a_crash_of_the_page(&window)?;
    }
    Ok(())
}

pub fn show_project(app: &AppHandle, name: Option<&str>) {
    let shown = app.state::<Shown>();
    let mut shown = shown.0.lock().unwrap_or_else(PoisonError::into_inner);
    if shown.as_deref() == name {
        return;
    }
    *shown = name.map(str::to_owned);
    let title = name.map_or("Baton".to_owned(), |name| format!("{name} — Baton"));
    app.webview_windows().values().for_each(|window| drop(window.set_title(&title)));
    menu::offer(app, name.is_some());
}

pub fn set_theme(app: &AppHandle, theme: Theme) {
    app.webview_windows().values().for_each(|window| drop(window.set_theme(native(theme))));
}

fn native(theme: Theme) -> Option<tauri::Theme> {
    match theme {
        Theme::System => None,
        Theme::Light => Some(tauri::Theme::Light),
        Theme::Dark => Some(tauri::Theme::Dark),
    }
}

/// Nothing in a project may turn the window into a browser.
fn is_own_page(url: &Url) -> bool {
    url.scheme() == "tauri" || url.host_str() == Some("tauri.localhost")
}

/// Tauri answers any of the page's URLs with the page, but takes its type from the URL's ending, so
/// reloading `/documents/a.json` would show its source. Only the page comes with a security policy.
fn label_page_as_html(headers: &mut HeaderMap) {
    if headers.contains_key(CONTENT_SECURITY_POLICY) {
        headers.insert(CONTENT_TYPE, HeaderValue::from_static("text/html"));
    }
}

/// WebKitGTK would leave the window blank. Asking first keeps a page that always crashes from looping.
#[cfg(target_os = "linux")]
fn survive_a_crash_of_the_page(window: &tauri::WebviewWindow) -> tauri::Result<()> {
    use tauri_plugin_dialog::{DialogExt, MessageDialogButtons};
    use webkit2gtk::WebViewExt;

    let own = window.clone();
    window.with_webview(move |webview| {
        webview.inner().connect_web_process_terminated(move |_, reason| {
            log::error!("The page's process ended: {reason:?}");
            let (window, [again, close]) =
                (own.clone(), ["Start again", "Close"].map(String::from));
            own.dialog()
                .message(
                    "The window stopped working. Everything that you had saved or typed has been \
                     kept.",
                )
                .title("Something went wrong")
                .buttons(MessageDialogButtons::OkCancelCustom(again, close))
                .show(move |goes_on| drop(if goes_on { window.reload() } else { window.close() }));
        });
    })
}
