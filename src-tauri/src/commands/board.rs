use super::read;
use baton_core::Page;
use baton_core::Result;
use baton_core::board::{self, Column, Facets, Filter, Lane};
use baton_core::stage_plans::Card;
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn lanes(app: AppHandle, filter: Filter) -> Result<Vec<Lane>> {
    read(app, move |project| Ok(board::lanes(project, &filter))).await
}

#[tauri::command]
#[specta::specta]
pub async fn cards(
    app: AppHandle,
    filter: Filter,
    column: Column,
    page: Page,
) -> Result<Vec<Card>> {
    read(app, move |project| Ok(board::cards(project, &filter, column, page))).await
}

#[tauri::command]
#[specta::specta]
pub async fn facets(app: AppHandle) -> Result<Facets> {
    read(app, |project| Ok(board::facets(project))).await
}
