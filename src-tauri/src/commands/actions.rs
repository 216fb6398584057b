use baton_core::actions::{self, ActionView, Report};
use baton_core::{Mode, Result, Saved};
use tauri::AppHandle;

use super::{read, write};

#[tauri::command]
#[specta::specta]
pub async fn action(app: AppHandle, key: String) -> Result<ActionView> {
    read(app, move |project| actions::show(project, &key)).await
}

#[tauri::command]
#[specta::specta]
pub async fn reconcile(app: AppHandle, key: String, attempt: u32, report: Report) -> Result<Saved> {
    write(app, move |project| {
        Ok(actions::reconcile(project, &key, Some(attempt), &report, Mode::Save)?.saved)
    })
    .await
}
