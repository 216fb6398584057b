use super::write;
use baton_core::setup::{self, NewProject};
use baton_core::welcome::{self};
use baton_core::{Mode, Result, Saved, Written};
use tauri::AppHandle;

/// Starts a project in the folder that is open.
#[tauri::command]
#[specta::specta]
pub async fn init(app: AppHandle, project: NewProject) -> Result<Written> {
    write(app, move |open| {
        setup::init(open, &project, Mode::Save).inspect(|_| drop(welcome::remember(open)))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn commit_existing(app: AppHandle) -> Result<Saved> {
    write(app, setup::commit_existing).await
}
