//! Sharing a project through its remote, and answering git on the way.

use std::path::Path;

use baton_core::Mode::Save;
use baton_core::sync::{self, Carrying, ClaimsPlace, Coordination, Request, Status, Synced};
use baton_core::{Error, Result, Saved};

use crate::Session;
use crate::operation::rows;

rows! {
    Read[Git, Settings, Sync] sync_status() -> Status, for Reviewer = |project| sync::status(project);
    Read[Git, Sync] carrying() -> Option<Carrying>, for Reviewer = |project| sync::carrying(project);
    Read[Git, Sync] claims_place() -> ClaimsPlace = |project| sync::claims_place(project);
    Write set_claims_place(place: ClaimsPlace) -> Saved = |project| sync::set_claims_place(project, place, Save);
    Write sync(request: Request) -> Synced =
        |session, project| session.attendant.cancellable(|| sync::sync(project, &request, Save));
    Write connect(address: String) -> String = |project| sync::connect(project, &address, Save);
    Write set_coordination(coordination: Coordination) -> Saved =
        |project| sync::set_coordination(project, coordination, Save);
    Local[Settings] set_automatic_sync(is_on: bool) -> () =
        |session, project| sync::set_automatic(project, is_on).map(|()| session.wake_sync());

    /// Says where a clone would go unless the person chooses another folder.
    Read[] clone_folder(address: String) -> String = |session| clone_folder(session, &address);
    /// Opens the clone, and returns what there is to say about it.
    Local[] clone_project(address: String, folder: String, syncs_by_itself: bool) -> Vec<String> =
        |session| clone_project(session, &address, Path::new(folder.trim()), syncs_by_itself);

    Local[] cancel_git() -> () = |session| session.attendant.cancel();
    /// Null declines to answer.
    Local[] answer_git(answer: Option<String>) -> () = |session| session.attendant.reply(answer);
}

fn clone_folder(session: &Session, address: &str) -> String {
    let home = session.environment.folders.home.clone().unwrap_or_default();
    home.join("Baton").join(sync::folder_name(address)).display().to_string()
}

fn clone_project(
    session: &Session,
    address: &str,
    folder: &Path,
    syncs_by_itself: bool,
) -> Result<Vec<String>> {
    if !folder.is_absolute() {
        let message = format!("“{}” is not the full path of a folder.", folder.display());
        return Err(Error::failed("bad-folder", message, "Give the folder's full path."));
    }
    let clone = || sync::clone(address, folder, session.environment.clone(), Save);
    let cloned = session.attendant.cancellable(clone)?;
    session.open(folder)?;
    sync::set_automatic(&*session.project()?, syncs_by_itself)?;
    session.wake_sync();
    Ok(cloned.remarks)
}
