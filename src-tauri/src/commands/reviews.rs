use baton_core::reviews::{self, DrawnRow, NewComment, NewJudgement};
use baton_core::{Mode, Result, Written};
use tauri::AppHandle;

use super::{read, write};

#[tauri::command]
#[specta::specta]
pub async fn draw(app: AppHandle, path: String, count: u32) -> Result<Vec<DrawnRow>> {
    read(app, move |project| reviews::draw(project, &path, count)).await
}

#[tauri::command]
#[specta::specta]
pub async fn judge(app: AppHandle, path: String, judgement: NewJudgement) -> Result<Written> {
    write(app, move |project| reviews::judge(project, &path, &judgement, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn comment(app: AppHandle, path: String, comment: NewComment) -> Result<Written> {
    write(app, move |project| reviews::comment(project, &path, &comment, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn mark_met(
    app: AppHandle,
    target: String,
    is_met: bool,
    note: Option<String>,
) -> Result<Written> {
    write(app, move |project| reviews::mark(project, &target, is_met, &note, Mode::Save)).await
}
