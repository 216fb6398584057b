use baton_core::Result;
use baton_core::documents::Excerpt;
use baton_core::documents::{self, Difference, Revision, Rows, RowsRequest, Source, View};
use tauri::AppHandle;

use super::read;

#[tauri::command]
#[specta::specta]
pub async fn document(app: AppHandle, path: String) -> Result<View> {
    read(app, move |project| documents::view(project, &path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn source(app: AppHandle, path: String) -> Result<Source> {
    read(app, move |project| documents::source(project, &path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn image(app: AppHandle, path: String) -> Result<String> {
    read(app, move |project| documents::image(project, &path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn table_rows(app: AppHandle, request: RowsRequest) -> Result<Rows> {
    read(app, move |project| documents::rows(project, &request)).await
}

#[tauri::command]
#[specta::specta]
pub async fn revisions(app: AppHandle, path: String) -> Result<Vec<Revision>> {
    read(app, move |project| documents::revisions(project, &path)).await
}

#[tauri::command]
#[specta::specta]
pub async fn revision(app: AppHandle, path: String, commit: Option<String>) -> Result<Difference> {
    read(app, move |project| documents::revision(project, &path, commit.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn compare_files(app: AppHandle, old: String, newer: String) -> Result<Difference> {
    read(app, move |project| documents::between(project, &old, &newer)).await
}

#[tauri::command]
#[specta::specta]
pub async fn excerpt(app: AppHandle, path: String, line: u32) -> Result<Excerpt> {
    read(app, move |project| documents::excerpt(project, &path, line)).await
}
