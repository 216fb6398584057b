use super::read;
use baton_core::Page;
use baton_core::Result;
use baton_core::timeline::{self, Event, Filter, News};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn event_count(app: AppHandle, filter: Filter) -> Result<u32> {
    read(app, move |project| timeline::count(project, &filter)).await
}

#[tauri::command]
#[specta::specta]
pub async fn timeline(app: AppHandle, filter: Filter, page: Page) -> Result<Vec<Event>> {
    read(app, move |project| timeline::events(project, &filter, page)).await
}

#[tauri::command]
#[specta::specta]
pub async fn news(app: AppHandle) -> Result<Option<News>> {
    read(app, timeline::news).await
}

#[tauri::command]
#[specta::specta]
pub async fn mark_seen(app: AppHandle) -> Result<()> {
    read(app, |project| {
        timeline::mark_seen(project);
        Ok(())
    })
    .await
}
