use baton_core::Page;
use baton_core::sprints::{
    self, Handing, Mark, NewSprint, Shelf, SprintRow, SprintSaved, SprintView, Step,
};
use baton_core::{Mode, Result, inbox};
use tauri::AppHandle;

use super::{read, write};

/// With how many the shelf holds.
#[tauri::command]
#[specta::specta]
pub async fn sprints(app: AppHandle, shelf: Shelf, page: Page) -> Result<(Vec<SprintRow>, u32)> {
    read(app, move |project| Ok(sprints::shelf(project, shelf, page))).await
}

#[tauri::command]
#[specta::specta]
pub async fn sprint(app: AppHandle, target: String) -> Result<SprintView> {
    read(app, move |project| sprints::show(project, &target)).await
}

#[tauri::command]
#[specta::specta]
pub async fn mark_milestone(
    app: AppHandle,
    target: String,
    item: String,
    mark: Mark,
) -> Result<SprintSaved> {
    write(app, move |project| sprints::mark(project, &target, &item, &mark, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn advance_sprint(app: AppHandle, target: String, step: Step) -> Result<SprintSaved> {
    write(app, move |project| sprints::advance(project, &target, &step, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn new_sprint(
    app: AppHandle,
    sprint: NewSprint,
    agent: Option<String>,
) -> Result<SprintSaved> {
    write(app, move |project| {
        sprints::create(project, &sprint, agent.map(handing).as_ref(), Mode::Save)
    })
    .await
}

#[tauri::command]
#[specta::specta]
pub async fn hand_sprint(app: AppHandle, target: String, agent: String) -> Result<SprintSaved> {
    write(app, move |project| sprints::hand(project, &target, &handing(agent), Mode::Save)).await
}

/// The agent's answers come to the person's inbox.
fn handing(to: String) -> Handing {
    Handing { to, from: Some(inbox::USER.to_owned()) }
}
