use baton_core::Result;
use baton_core::board::Page;
use baton_core::mentions::{self, Target};
use baton_core::search::{self, Results};
use baton_core::timeline::{self, Event, Filter, News};
use tauri::AppHandle;

use super::read;

#[tauri::command]
#[specta::specta]
pub async fn search(app: AppHandle, query: String) -> Result<Results> {
    read(app, move |project| Ok(search::search(project, &query, 30))).await
}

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
