use super::{read, sign};
use baton_core::Page;
use baton_core::approvers::Credentials;
use baton_core::audit::{self, Filter, Trail};
use baton_core::{Mode, Recorded, Result};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn trail_count(app: AppHandle, filter: Filter) -> Result<u32> {
    read(app, move |project| audit::count(project, &filter)).await
}

#[tauri::command]
#[specta::specta]
pub async fn trails(app: AppHandle, filter: Filter, page: Page) -> Result<Vec<Trail>> {
    read(app, move |project| audit::trails(project, &filter, page)).await
}

#[tauri::command]
#[specta::specta]
pub async fn trail(app: AppHandle, key: String) -> Result<Trail> {
    read(app, move |project| audit::trail(project, &key)).await
}

#[tauri::command]
#[specta::specta]
pub async fn accept(
    app: AppHandle,
    key: String,
    note: String,
    seen: Vec<String>,
    credentials: Credentials,
) -> Result<Recorded> {
    sign(app, credentials, move |project, signer| {
        audit::accept(project, &key, &note, Some(&seen), signer, Mode::Save)
    })
    .await
}
