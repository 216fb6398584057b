use super::{read, write};
use baton_core::tasks::{self, Assignment, TaskView};
use baton_core::{Mode, Recorded, Result};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn tasks(app: AppHandle) -> Result<Vec<TaskView>> {
    read(app, tasks::list).await
}

#[tauri::command]
#[specta::specta]
pub async fn open_task(
    app: AppHandle,
    assignment: Assignment,
    deadline: String,
) -> Result<Recorded> {
    write(app, move |project| tasks::open(project, &assignment, Some(&deadline), Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn end_task(
    app: AppHandle,
    id: String,
    is_done: bool,
    note: Option<String>,
) -> Result<Recorded> {
    write(app, move |project| tasks::end(project, &id, is_done, &note, Mode::Save)).await
}
