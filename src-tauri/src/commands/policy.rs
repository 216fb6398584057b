use super::{read, sign};
use baton_core::approvers::Credentials;
use baton_core::policy::{self, Policy};
use baton_core::{Mode, Recorded, Result};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn policy(app: AppHandle) -> Result<Policy> {
    read(app, policy::policy).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_policy(
    app: AppHandle,
    wanted: Policy,
    credentials: Credentials,
) -> Result<Recorded> {
    sign(app, credentials, move |project, signer| {
        policy::set(project, &wanted, Some(signer), Mode::Save)
    })
    .await
}
