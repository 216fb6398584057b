#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic)]
#![cfg(unix)]

mod access;
mod bindings;
mod calls;
mod topics;

use std::sync::{Arc, Mutex};

use baton_api::{Event, Role, Session, dispatch};
use baton_core::{Environment, Folders, Result};
use baton_testkit::Sandbox;
use serde_json::Value;

/// A session with no desktop, and the events that it has sent.
struct Page {
    session: Session,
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
            session: Session::new(environment, Some(sandbox.root.clone()), None, listener),
            events,
        }
    }

    fn call_as(&self, role: Role, name: &str, input: Value) -> Result<Value> {
        let answer = dispatch(&self.session, role, name, &input.to_string())?;
        Ok(serde_json::from_str(&answer).unwrap())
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
