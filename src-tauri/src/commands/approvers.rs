use super::{read, sign, write};
use baton_core::approvers::{self, Credentials, Person, Roster};
use baton_core::{Mode, Recorded, Result};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn roster(app: AppHandle) -> Result<Roster> {
    read(app, approvers::roster).await
}

#[tauri::command]
#[specta::specta]
pub async fn ask_to_join(app: AppHandle, credentials: Credentials) -> Result<Recorded> {
    write(app, move |project| approvers::ask_with_new_key(project, &credentials)).await
}

#[tauri::command]
#[specta::specta]
pub async fn start_over(app: AppHandle, credentials: Credentials) -> Result<Recorded> {
    write(app, move |project| approvers::start_over_with_new_key(project, &credentials)).await
}

#[tauri::command]
#[specta::specta]
pub async fn let_in(app: AppHandle, code: String, credentials: Credentials) -> Result<Recorded> {
    sign(app, credentials, move |project, signer| {
        approvers::let_in(project, signer, &code, Mode::Save)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_approver(
    app: AppHandle,
    code: String,
    credentials: Credentials,
) -> Result<Recorded> {
    sign(app, credentials, move |project, signer| {
        approvers::remove(project, signer, &code, Mode::Save)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn trust_first_approver(app: AppHandle, id: String) -> Result<Person> {
    read(app, move |project| approvers::trust(project, &id, Mode::Save)).await
}
