use baton_core::Page;
use baton_core::inbox::{
    self, Entry, Filter, Mailboxes, Marked, NewMessage, Selection, Sent, State, Thread,
};
use baton_core::{Mode, Result};
use tauri::AppHandle;

use super::{read, write};

#[tauri::command]
#[specta::specta]
pub async fn mailboxes(app: AppHandle) -> Result<Mailboxes> {
    read(app, |project| Ok(inbox::mailboxes(project))).await
}

#[tauri::command]
#[specta::specta]
pub async fn message_count(app: AppHandle, filter: Filter) -> Result<u32> {
    read(app, move |project| Ok(inbox::count(project, &filter))).await
}

#[tauri::command]
#[specta::specta]
pub async fn messages(app: AppHandle, filter: Filter, page: Page) -> Result<Vec<Entry>> {
    read(app, move |project| Ok(inbox::entries(project, &filter, page))).await
}

#[tauri::command]
#[specta::specta]
pub async fn thread(app: AppHandle, target: String) -> Result<Thread> {
    read(app, move |project| inbox::thread(project, &target)).await
}

#[tauri::command]
#[specta::specta]
pub async fn mark_messages(app: AppHandle, selection: Selection, state: State) -> Result<Marked> {
    write(app, move |project| inbox::mark(project, &selection, state, Mode::Save)).await
}

#[tauri::command]
#[specta::specta]
pub async fn send_message(
    app: AppHandle,
    to: String,
    text: String,
    reply_to: Option<String>,
) -> Result<Sent> {
    write(app, move |project| {
        let (from, payload) = (Some(inbox::USER.to_owned()), inbox::words_from(project, &text)?);
        inbox::send(
            project,
            &NewMessage { to, from, payload, reply_to, is_home: false },
            Mode::Save,
        )
    })
    .await
}
