//! Sharing with browsers, and messages for people who are away. All of it is the owner's alone.

use std::path::PathBuf;

use baton_core::Mode::Save;
use baton_core::Result;
use baton_core::notify::{self, NewSubscription, Subscribed};
use baton_core::sharing::{self, Grant, Guests, Invited, Serving};
use baton_export::RichText;
use serde::Serialize;
use specta::Type;

use crate::operation::rows;
use crate::{Desktop, Session};

rows! {
    Read[Settings] server() -> Server = |session, desktop| server(session, desktop);
    /// It also starts with the window from then on.
    Local[Settings] start_server(serving: Serving) -> () =
        |session, desktop| set_server(session, desktop, &serving, true);
    Local[Settings] stop_server() -> () =
        |session, desktop| set_server(session, desktop, &sharing::window_serving(&session.environment).0, false);
    /// It is null if the person cancels.
    Local[] choose_file() -> Option<PathBuf> = |desktop| desktop.choose_file();
    Local[] copy_text(text: String) -> () = |desktop| desktop.copy(RichText::of_plain(text));

    Read[Settings] guests() -> Guests = |session| sharing::guests(&session.environment);
    Local[Settings] invite(grant: Grant, seconds: u64) -> Invited = |session| invite(session, &grant, seconds);
    Local[Settings] revoke(id: String) -> Guests = |session| sharing::revoke(&session.environment, &id, Save);

    Read[Settings] subscriptions() -> Vec<Subscribed> = |session| notify::list(&session.environment);
    Local[Settings] subscribe(wanted: NewSubscription) -> Subscribed =
        |session| notify::add(&session.environment, &wanted, Save);
    Local[Settings] unsubscribe(id: String) -> Subscribed = |session| notify::remove(&session.environment, &id, Save);
    Local[Settings] test_subscription(id: String) -> () = |session| notify::send_test(&session.environment, &id);
}

#[derive(Serialize, Type)]
struct Server {
    state: ServerState,
    address: String,
    /// What this computer's windows were last asked for.
    serving: Serving,
}

#[derive(Serialize, Type)]
#[serde(rename_all = "kebab-case")]
enum ServerState {
    Off,
    Here,
    /// In another window, or in a terminal.
    Elsewhere,
    /// It was to start with the window, and has not.
    Failed,
}

fn server(session: &Session, desktop: &dyn Desktop) -> Server {
    let (serving, is_wanted) = sharing::window_serving(&session.environment);
    let state = match () {
        () if desktop.is_serving() => ServerState::Here,
        () if sharing::is_served(&session.environment) => ServerState::Elsewhere,
        () if is_wanted => ServerState::Failed,
        () => ServerState::Off,
    };
    Server { state, address: sharing::address(&session.environment), serving }
}

fn set_server(
    session: &Session,
    desktop: &dyn Desktop,
    serving: &Serving,
    is_on: bool,
) -> Result<()> {
    desktop.serve(is_on.then_some(serving))?;
    sharing::set_window_serving(&session.environment, serving, is_on)
}

fn invite(session: &Session, grant: &Grant, seconds: u64) -> Result<Invited> {
    let invited = sharing::invite(&session.environment, grant, seconds, Save)?;
    invited.invitation.grant.projects.iter().for_each(|root| session.projects.wake_sync(root));
    Ok(invited)
}
