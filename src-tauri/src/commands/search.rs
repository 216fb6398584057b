use baton_core::Result;
use baton_core::search::{self, Results};
use tauri::AppHandle;

use super::read;

#[tauri::command]
#[specta::specta]
pub async fn search(app: AppHandle, query: String) -> Result<Results> {
    read(app, move |project| Ok(search::search(project, &query, 30))).await
}
