use baton_core::Recorded;
use baton_core::approvers::Credentials;
use baton_core::stage_plans::{
    self, Card, ClosePreview, CloseRequest, Details, Moved, NewStagePlan, NextPass,
};
use baton_core::{Mode, Result, Written};
use tauri::AppHandle;

use super::{read, sign, write};

#[tauri::command]
#[specta::specta]
pub async fn stage_plan(app: AppHandle, target: String) -> Result<Details> {
    read(app, move |project| stage_plans::show(project, &target)).await
}

#[tauri::command]
#[specta::specta]
pub async fn start(app: AppHandle, target: String) -> Result<Moved> {
    write(app, move |project| stage_plans::start(project, &target, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn preview_close(
    app: AppHandle,
    target: String,
    next: Option<NextPass>,
) -> Result<ClosePreview> {
    read(app, move |project| stage_plans::preview_close(project, &target, next)).await
}

#[tauri::command]
#[specta::specta]
pub async fn close(app: AppHandle, target: String, request: CloseRequest) -> Result<Moved> {
    write(app, move |project| stage_plans::close(project, &target, &request, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn successors(app: AppHandle, target: String) -> Result<Vec<Card>> {
    read(app, move |project| stage_plans::successors(project, &target)).await
}

#[tauri::command]
#[specta::specta]
pub async fn supersede(
    app: AppHandle,
    target: String,
    successor: String,
    fence: Option<u32>,
) -> Result<Moved> {
    write(app, move |project| {
        stage_plans::supersede(project, &target, &successor, fence, Mode::Save)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn new_stage_plan(app: AppHandle, plan: NewStagePlan) -> Result<Written> {
    write(app, move |project| stage_plans::create(project, &plan, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn send_back(app: AppHandle, target: String, note: String) -> Result<Moved> {
    write(app, move |project| stage_plans::send_back(project, &target, &note, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn assign(app: AppHandle, target: String, to: Option<String>) -> Result<Moved> {
    write(app, move |project| stage_plans::assign(project, &target, &to, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn sign_off(
    app: AppHandle,
    target: String,
    seen: Option<String>,
    credentials: Credentials,
) -> Result<Recorded> {
    sign(app, credentials, move |project, signer| {
        stage_plans::sign_off(project, &target, &None, seen.as_deref(), signer, Mode::Save)
    })
    .await
}
