#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]

mod access;
mod bindings;
mod calls;
mod topics;

use std::path::PathBuf;
use std::sync::{Arc, Mutex};

use baton_api::{Event, Guest, Projects, Role, Session, dispatch};
use baton_core::sharing::GuestRole;
use baton_core::{Environment, Folders, Result, Visitor, standing};
use baton_testkit::Sandbox;
use serde_json::Value;

/// A session with no desktop, and the events that it has sent.
struct Page {
    session: Session,
    served: Arc<Projects>,
    root: PathBuf,
    events: Arc<Mutex<Vec<Event>>>,
}

impl Page {
    fn open(sandbox: &Sandbox) -> Self {
        let folders = Folders {
            cache: Some(sandbox.beside("cache")),
            config: Some(sandbox.beside("config")),
            data: None,
            home: Some(sandbox.beside("home")),
        };
        let now = "2026-05-04T11:00Z".parse().ok();
        let environment = Environment { folders, now, ..Environment::default() };
        let events = Arc::<Mutex<Vec<_>>>::default();
        let heard = events.clone();
        let listener = move |event| heard.lock().unwrap().push(event);
        Self {
            served: Projects::for_visitors(environment.clone(), |_, _| ()),
            root: sandbox.root.clone(),
            session: Session::new(environment, Some(sandbox.root.clone()), None, listener),
            events,
        }
    }

    /// Another role calls as Rui, who has been invited to the project.
    fn call_as(&self, role: Role, name: &str, input: Value) -> Result<Value> {
        let role = match role {
            Role::Owner => return Ok(parsed(dispatch(&self.session, name, &input.to_string())?)),
            Role::Lead => GuestRole::Lead,
            Role::Reviewer => GuestRole::Reviewer,
            _ => GuestRole::Client,
        };
        let guest =
            Guest { visitor: Visitor::named("Rui"), role, projects: vec![self.root.clone()] };
        let session =
            Session::of_guest(&self.served, guest, Some(&standing::id_of(&self.root)), drop);
        Ok(parsed(dispatch(&session, name, &input.to_string())?))
    }

    #[track_caller]
    fn call(&self, name: &str, input: Value) -> Value {
        self.call_as(Role::Owner, name, input).unwrap()
    }

    /// The code of the error that the owner gets.
    #[track_caller]
    fn failure(&self, name: &str, input: Value) -> &'static str {
        self.call_as(Role::Owner, name, input).unwrap_err().code
    }

    fn events(&self) -> Vec<Event> {
        self.events.lock().unwrap().clone()
    }
}

fn parsed(answer: String) -> Value {
    serde_json::from_str(&answer).unwrap()
}
