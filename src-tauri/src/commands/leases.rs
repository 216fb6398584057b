use super::{read, write};
use baton_core::leases::{self, Lease};
use baton_core::{Mode, Result};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn leases(app: AppHandle) -> Result<Vec<Lease>> {
    read(app, leases::list).await
}

#[tauri::command]
#[specta::specta]
pub async fn take_over(app: AppHandle, name: String, seen: u32) -> Result<Lease> {
    write(app, move |project| leases::take_over(project, &name, Some(seen), None, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn release(app: AppHandle, name: String, fence: u32) -> Result<Lease> {
    write(app, move |project| leases::release(project, &name, fence, Mode::Save)).await
}
