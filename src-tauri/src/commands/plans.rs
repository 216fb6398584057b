use super::{read, write};
use baton_core::formats::diff::PlanDiff;
use baton_core::plans::{self, Comparison, Version};
use baton_core::{Mode, Result, Written};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn plans(app: AppHandle) -> Result<Vec<Version>> {
    read(app, |project| Ok(plans::list(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn compare_plans(app: AppHandle, from: String, to: String) -> Result<Comparison> {
    read(app, move |project| plans::compare(project, Some(&from), Some(&to))).await
}

#[tauri::command]
#[specta::specta]
pub async fn plan_draft(app: AppHandle) -> Result<plans::Draft> {
    read(app, plans::draft).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_plan(app: AppHandle, text: String, summary: String) -> Result<PlanDiff> {
    read(app, move |project| plans::preview(project, &text, &summary)).await
}

#[tauri::command]
#[specta::specta]
pub async fn freeze_plan(
    app: AppHandle,
    source: plans::Source,
    summary: String,
) -> Result<Written> {
    write(app, move |project| plans::bump(project, &source, &summary, Mode::Save)).await
}
