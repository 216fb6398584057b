use baton_core::steps::{self, Gate, Node};
use baton_core::{Mode, Result, Written};
use tauri::AppHandle;

use super::{read, write};

#[tauri::command]
#[specta::specta]
pub async fn workflow(app: AppHandle) -> Result<Vec<Node>> {
    read(app, |project| Ok(steps::workflow(project).to_vec())).await
}

#[tauri::command]
#[specta::specta]
pub async fn gates(app: AppHandle) -> Result<Vec<Gate>> {
    read(app, |project| Ok(steps::gates(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn tick(
    app: AppHandle,
    path: String,
    line: u32,
    is_ticked: bool,
    seen: String,
) -> Result<Written> {
    write(app, move |project| steps::tick(project, &path, line, is_ticked, Some(&seen), Mode::Save))
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn decide_step(
    app: AppHandle,
    path: String,
    is_ready: bool,
    note: Option<String>,
    seen: String,
) -> Result<Written> {
    write(app, move |project| {
        steps::decide(project, &path, is_ready, &note, Some(&seen), Mode::Save)
    })
    .await
}
