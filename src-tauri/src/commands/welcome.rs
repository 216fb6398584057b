use std::path::Path;

use baton_core::Result;
use baton_core::welcome::{self, Glance};
use tauri::AppHandle;

use super::with_session;

#[tauri::command]
#[specta::specta]
pub async fn recent_projects(app: AppHandle) -> Result<Vec<String>> {
    with_session(app, |session| {
        Ok(welcome::recent(&session.environment)
            .iter()
            .map(|path| path.display().to_string())
            .collect())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn glance(app: AppHandle, folder: String) -> Result<Glance> {
    with_session(app, move |session| welcome::glance(&session.environment, Path::new(&folder)))
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn open_folder(app: AppHandle, folder: String) -> Result<()> {
    with_session(app, move |session| session.open(Path::new(&folder))).await
}

#[tauri::command]
#[specta::specta]
pub async fn forget_project(app: AppHandle, folder: String) -> Result<()> {
    with_session(app, move |session| welcome::forget(&session.environment, Path::new(&folder)))
        .await
}
