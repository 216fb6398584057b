pub mod access;
pub mod actions;
pub mod agents;
pub mod approvals;
pub mod approvers;
pub mod artifacts;
pub mod audit;
pub mod blockers;
pub mod board;
pub mod desktop;
pub mod documents;
pub mod export;
pub mod inbox;
pub mod leases;
pub mod memory;
pub mod mentions;
pub mod overview;
pub mod plans;
pub mod policy;
pub mod project;
pub mod reviews;
pub mod rules;
pub mod search;
pub mod settings;
pub mod setup;
pub mod sprints;
pub mod stage_plans;
pub mod steps;
pub mod sync;
pub mod tasks;
pub mod timeline;
pub mod welcome;

use baton_core::approvers::{Credentials, Signer, own_signer};
use baton_core::{Error, Project, Recorded, Result};
use tauri::{AppHandle, Manager};

use crate::session::Session;

/// Core blocks on files, locks and git, so it runs off the UI thread.
async fn with_session<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Session) -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tauri::async_runtime::spawn_blocking(move || work(&app.state::<Session>())).await;
    let outcome = outcome.map_err(|fault| {
        Error::failed(
            "internal",
            format!("Baton ran into a fault of its own: {fault}."),
            "Try again, and report it if it stays.",
        )
    })?;
    // Git's own output is left out, since a hook may print anything.
    outcome.inspect_err(|error| log::warn!("{}: {}", error.code, error.message))
}

async fn read<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Project) -> Result<T> + Send + 'static,
) -> Result<T> {
    with_session(app, |session| work(&*session.project()?)).await
}

async fn write<T: Send + 'static>(
    app: AppHandle,
    work: impl FnOnce(&Project) -> Result<T> + Send + 'static,
) -> Result<T> {
    read(app, |project| baton_core::access::require_trust(project).and_then(|()| work(project)))
        .await
}

async fn sign(
    app: AppHandle,
    credentials: Credentials,
    work: impl FnOnce(&Project, &Signer) -> Result<Recorded> + Send + 'static,
) -> Result<Recorded> {
    write(app, move |project| work(project, &own_signer(project, &credentials)?)).await
}
