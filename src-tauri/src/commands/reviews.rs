use baton_core::blockers::{self, Blocker, NewBlocker};
use baton_core::reviews::{self, DrawnRow, NewComment, NewJudgement};
use baton_core::rules::{self, Report};
use baton_core::{Mode, Result, Written, fixes};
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
