use super::{read, with_session};
use crate::window;
use baton_core::Result;
use baton_core::overview::{self, Overview, Summary};
use tauri::AppHandle;

/// `None` while no project is open.
#[tauri::command]
#[specta::specta]
pub async fn summary(app: AppHandle) -> Result<Option<Summary>> {
    with_session(app.clone(), move |session| {
        let summary = session.current()?.map(|project| overview::summary(&project));
        let shown = summary.as_ref().filter(|summary| summary.has_state);
        window::show_project(&app, shown.map(|summary| summary.name.as_str()));
        Ok(summary)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn overview(app: AppHandle) -> Result<Overview> {
    read(app, |project| Ok(overview::overview(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn outline(app: AppHandle) -> Result<Overview> {
    read(app, |project| Ok(overview::outline(project))).await
}
