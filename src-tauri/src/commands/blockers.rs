use super::{read, write};
use baton_core::blockers::{self, Blocker, NewBlocker};
use baton_core::{Mode, Result, Written};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn blockers(app: AppHandle) -> Result<Vec<Blocker>> {
    read(app, |project| Ok(blockers::list(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn raise(app: AppHandle, blocker: NewBlocker) -> Result<Written> {
    write(app, move |project| blockers::raise(project, &blocker, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn answer(app: AppHandle, path: String, text: String) -> Result<Written> {
    write(app, move |project| blockers::answer(project, &path, &text, Mode::Save)).await
}
