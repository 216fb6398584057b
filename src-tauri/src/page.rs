//! The line between the page and its session: one command in, and one event out.

use baton_api::{Event, Session};
use baton_core::{Error, Result};
use tauri::ipc::Response;
use tauri::{AppHandle, Emitter, Manager};

/// The answer is JSON already, and goes to the page without being read or copied.
#[tauri::command]
pub async fn call(app: AppHandle, name: String, input: String) -> Result<Response> {
    // Operations block on files, locks and git, so they run off the UI thread.
    let answer = tauri::async_runtime::spawn_blocking(move || {
        baton_api::dispatch(&app.state::<Session>(), &name, &input)
    });
    let answer = answer.await.map_err(|fault| {
        let message = format!("Something went wrong inside Baton: {fault}.");
        Error::failed("internal", message, "Try again, and report the fault if it keeps happening.")
    })?;
    answer.map(Response::new)
}

pub fn tell(app: &AppHandle, event: Event) {
    let _ = app.emit("event", event);
}
