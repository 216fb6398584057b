use baton_core::export::{self, Attachable, Request, Start, Summary};
use baton_core::{Error, Mode, Result};
use baton_export::{Exported, Format};
use tauri::{AppHandle, Manager};
use tauri_plugin_clipboard_manager::ClipboardExt;
use tauri_plugin_dialog::DialogExt;

use super::read;

#[tauri::command]
#[specta::specta]
pub async fn export_preview(app: AppHandle, request: Request) -> Result<Summary> {
    read(app, move |project| export::summarise(project, &request)).await
}

#[tauri::command]
#[specta::specta]
pub async fn period_starts(app: AppHandle) -> Result<Vec<Start>> {
    read(app, |project| Ok(export::starts(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn attachable(app: AppHandle, words: String) -> Result<Vec<Attachable>> {
    read(app, move |project| Ok(export::attachable(project, &words))).await
}

/// Asks where to save it; `None` if the person cancels. The page never names a path to write.
#[tauri::command]
#[specta::specta]
pub async fn save_export(
    app: AppHandle,
    request: Request,
    format: Format,
) -> Result<Option<Exported>> {
    let folders = [app.path().document_dir(), app.path().home_dir()];
    let folder = folders.into_iter().flatten().find(|folder| folder.is_dir()).unwrap_or_default();
    let dialog = app.dialog().file().set_title("Save the export").set_directory(folder);
    read(app, move |project| {
        let name =
            format!("{}.{}", export::summarise(project, &request)?.file_name, format.extension());
        let chosen = dialog.set_file_name(name).blocking_save_file();
        let path = chosen.and_then(|chosen| chosen.into_path().ok());
        path.map(|path| baton_export::export(project, &request, format, &path, Mode::Save))
            .transpose()
    })
    .await
}

/// Returns the summary's notices.
#[tauri::command]
#[specta::specta]
pub async fn copy_export(app: AppHandle, request: Request) -> Result<Vec<String>> {
    read(app.clone(), move |project| {
        let summary = export::summarise(project, &request)?;
        let text = baton_export::rich_text(&summary);
        app.clipboard().write_html(text.html, Some(text.plain)).map_err(|cause| {
            let message = format!("The clipboard did not take it: {cause}.");
            Error::failed("clipboard", message, "Try again, or save it as a file.")
        })?;
        export::remember(project, &request);
        Ok(summary.notices)
    })
    .await
}
