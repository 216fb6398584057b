use baton_core::Page;
use baton_core::approvals::{self, NewDecision, ProposalRow, ProposalView, Request};
use baton_core::approvers::Credentials;
use baton_core::{Mode, Recorded, Result};
use tauri::AppHandle;

use super::{read, sign};

#[tauri::command]
#[specta::specta]
pub async fn queue(app: AppHandle) -> Result<Vec<Request>> {
    read(app, approvals::queue).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposal_count(app: AppHandle) -> Result<u32> {
    read(app, approvals::count).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposals(app: AppHandle, page: Page) -> Result<Vec<ProposalRow>> {
    read(app, move |project| approvals::list(project, page)).await
}

#[tauri::command]
#[specta::specta]
pub async fn proposal(app: AppHandle, id: String) -> Result<ProposalView> {
    read(app, move |project| approvals::show(project, &id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn decide(
    app: AppHandle,
    id: String,
    decision: NewDecision,
    credentials: Credentials,
) -> Result<Recorded> {
    sign(app, credentials, move |project, signer| {
        approvals::decide(project, &id, &decision, signer, Mode::Save)
    })
    .await
}
