//! `baton-desktop [DIR]`: the window. It holds no rules; the page calls the table in `baton-api`.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod desktop;
mod launch;
mod log_file;
mod menu;
mod page;
mod window;

use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use baton_api::{Desktop, Session};
use baton_core::{Environment, overview, settings, sharing, welcome};
use tauri::Manager;
use tauri_plugin_window_state::StateFlags;

use crate::desktop::NativeDesktop;
use crate::launch::Start;

fn main() -> ExitCode {
    if let Some(exit) = baton_core::sync::askpass::relay() {
        return exit;
    }
    let start = match launch::start() {
        Ok(start) => start,
        Err(exit) => return exit,
    };
    // GTK would panic.
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if cfg!(target_os = "linux") && ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().all(is_unset) {
        return no_window("there is no display.");
    }
    launch::mend_environment();
    run(start).map_or_else(no_window, |()| ExitCode::SUCCESS)
}

fn run(start: Start) -> tauri::Result<()> {
    let environment = Environment::of_this_process();
    let theme = settings::preferences(&environment).theme;
    let folder = match start {
        Start::Folder(folder) => Some(folder),
        Start::LastProject => welcome::recent(&environment).into_iter().next(),
        Start::Welcome => None,
    };
    let place = StateFlags::SIZE | StateFlags::POSITION | StateFlags::MAXIMIZED;
    tauri::Builder::default()
        .plugin(tauri_plugin_clipboard_manager::init())
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_notification::init())
        .plugin(tauri_plugin_window_state::Builder::new().with_state_flags(place).build())
        .invoke_handler(tauri::generate_handler![page::call])
        .setup(move |app| {
            let app = app.handle();
            log_file::start(app);
            let (desktop, own) = (Arc::new(NativeDesktop::new(app.clone())), app.clone());
            let listener = move |event| page::tell(&own, event);
            app.manage(Session::new(environment.clone(), folder, Some(desktop.clone()), listener));
            let (early, native) = (app.clone(), desktop.clone());
            std::thread::spawn(move || warm_up(&early.state::<Session>(), &*native, &environment));
            menu::install(app, desktop)?;
            Ok(window::open(app, theme)?)
        })
        .run(tauri::generate_context!())
}

/// Runs while the webview starts. Whatever fails here, the page asks for again and shows.
fn warm_up(session: &Session, desktop: &dyn Desktop, environment: &Environment) {
    const TIME_TO_SHOW_IT: Duration = Duration::from_secs(2);
    if let (serving, true) = sharing::window_serving(environment) {
        let _ = desktop.serve(Some(&serving)).inspect_err(|error| log::warn!("{error}"));
    }
    let project = session.current().ok().flatten();
    // Every screen needs what this works out.
    let has_project = project.map(|project| overview::project_outline(&project)).is_some();
    if has_project {
        std::thread::sleep(TIME_TO_SHOW_IT);
    }
    session.follow_all();
}

fn no_window(cause: impl std::fmt::Display) -> ExitCode {
    eprintln!("error: Baton could not open its window: {cause}");
    eprintln!("hint: Start Baton in a desktop session. The `baton` command works without one.");
    ExitCode::from(2)
}
