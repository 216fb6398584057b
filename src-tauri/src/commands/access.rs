use super::read;
use baton_core::Result;
use baton_core::access::{self, Access, Consent};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn access(app: AppHandle) -> Result<Access> {
    read(app, |project| Ok(access::access(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn grant(app: AppHandle, consent: Consent) -> Result<()> {
    read(app, move |project| access::grant(project, &consent)).await
}
