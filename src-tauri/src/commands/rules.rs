use super::{read, write};
use baton_core::rules::{self, Report};
use baton_core::{Mode, Result, Written, fixes};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn check(app: AppHandle) -> Result<Report> {
    read(app, |project| Ok(rules::check(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn fix(app: AppHandle, path: String) -> Result<Written> {
    write(app, move |project| fixes::apply(project, &path, Mode::Save)).await
}
