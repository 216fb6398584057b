use super::read;
use baton_core::Result;
use baton_core::mentions::{self, Target};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn resolve(app: AppHandle, id: String, from: Option<String>) -> Result<Option<Target>> {
    read(app, move |project| Ok(mentions::resolve(project, &id, from.as_deref()))).await
}

#[tauri::command]
#[specta::specta]
pub async fn backlinks(app: AppHandle, path: String) -> Result<Vec<Target>> {
    read(app, move |project| Ok(mentions::backlinks(project, &path))).await
}
