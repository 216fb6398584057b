use super::{read, write};
use baton_core::{Mode, Result, Saved, agents};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn preview_agent_setup(app: AppHandle) -> Result<Saved> {
    read(app, |project| agents::set_up(project, Mode::DryRun)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_up_agents(app: AppHandle) -> Result<Saved> {
    write(app, |project| agents::set_up(project, Mode::Save)).await
}
