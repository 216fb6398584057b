use baton_core::{Mode, Result, Saved, sample, undo};
use tauri::{AppHandle, Manager};
use tauri_plugin_dialog::DialogExt;

use super::{read, with_session, write};

/// Asks for a folder and opens it; false if the person cancels.
#[tauri::command]
#[specta::specta]
pub async fn choose_folder(app: AppHandle) -> Result<bool> {
    // GTK would start in "Recent", where a folder can be neither typed nor made.
    let home = app.path().home_dir().unwrap_or_default();
    let dialog = app.dialog().file().set_title("Open a project").set_directory(home);
    with_session(app, |session| {
        let folder = dialog.blocking_pick_folder().and_then(|chosen| chosen.into_path().ok());
        folder.map_or(Ok(false), |folder| session.open(&folder).map(|()| true))
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn open_sample(app: AppHandle) -> Result<()> {
    with_session(app, |session| session.open(&sample::of_today(&session.environment)?)).await
}

#[tauri::command]
#[specta::specta]
pub async fn leave_project(app: AppHandle) -> Result<()> {
    with_session(app, |session| {
        session.leave();
        Ok(())
    })
    .await
}

/// Looks at the disk again, for what the watcher cannot see, such as an output in `src/`.
#[tauri::command]
#[specta::specta]
pub async fn refresh(app: AppHandle) -> Result<()> {
    read(app, |project| {
        project.refresh();
        Ok(())
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn undo(app: AppHandle, operation: Option<String>) -> Result<Saved> {
    write(app, move |project| undo::undo(project, operation.as_deref(), Mode::Save)).await
}
