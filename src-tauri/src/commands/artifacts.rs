use super::{read, write};
use baton_core::Page;
use baton_core::artifacts::{self, NewArtifact, Tree, TreeRow};
use baton_core::formats::id::Id;
use baton_core::{Mode, Result, Written};
use tauri::AppHandle;

#[tauri::command]
#[specta::specta]
pub async fn artifact_tree(
    app: AppHandle,
    open: Vec<Option<Id>>,
    selected: Option<String>,
) -> Result<Tree> {
    read(app, move |project| Ok(artifacts::tree(project, &open, selected.as_deref()))).await
}

#[tauri::command]
#[specta::specta]
pub async fn artifact_rows(
    app: AppHandle,
    open: Vec<Option<Id>>,
    page: Page,
) -> Result<Vec<TreeRow>> {
    read(app, move |project| Ok(artifacts::rows(project, &open, page))).await
}

#[tauri::command]
#[specta::specta]
pub async fn new_artifact(
    app: AppHandle,
    stage_plan: String,
    artifact: NewArtifact,
) -> Result<Written> {
    write(app, move |project| artifacts::create(project, &stage_plan, &artifact, Mode::Save)).await
}
