//! What all requests share.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use baton_api::{Event, Guest, Projects, Topic};
use baton_core::sharing::{self, Device, Endpoint};
use baton_core::{Environment, Visitor};
use tokio::sync::broadcast;

use crate::blocking;
use crate::readers::Readers;
use crate::signing_in::{Attempts, Cookie};
use crate::tally::Tally;
use crate::writes::Writes;

pub(crate) struct Served {
    pub environment: Environment,
    pub endpoint: Endpoint,
    pub projects: Arc<Projects>,
    pub news: broadcast::Sender<News>,
    pub cookie: Cookie,
    pub attempts: Attempts,
    pub readers: Readers,
    pub writes: Writes,
    /// By device.
    pub streams: Tally<String>,
    only: Vec<PathBuf>,
}

#[derive(Clone)]
pub(crate) enum News {
    Project(PathBuf, Topic),
    /// A device may have been revoked.
    Access,
    /// For the person of this name.
    Personal(String, Event),
}

impl Served {
    pub fn new(
        environment: Environment,
        endpoint: Endpoint,
        address: &str,
        only: Vec<PathBuf>,
    ) -> Self {
        let news = broadcast::Sender::new(256);
        let sender = news.clone();
        let listener = move |root: Option<&Path>, topic| {
            let _ = sender
                .send(root.map_or(News::Access, |root| News::Project(root.to_owned(), topic)));
        };
        Self {
            projects: Projects::for_visitors(environment.clone(), listener),
            cookie: Cookie::at(address),
            attempts: Attempts::default(),
            readers: Readers::start(),
            writes: Writes::default(),
            streams: Tally::default(),
            environment,
            endpoint,
            news,
            only,
        }
    }

    pub fn guest(&self, device: &Device) -> Guest {
        let mut visitor = Visitor::named(&device.grant.name);
        visitor.client.clone_from(&device.grant.client);
        let projects = device.grant.projects.iter().filter(|root| self.serves(root));
        Guest { visitor, role: device.grant.role, projects: projects.cloned().collect() }
    }

    /// Opens the projects before anybody asks for them, so that they sync and are watched.
    pub async fn keep_house(self: Arc<Self>) {
        loop {
            let served = self.clone();
            let done = blocking(move || {
                sharing::forget_old_receipts(&served.environment);
                let granted = sharing::shared_projects(&served.environment)?;
                let roots =
                    served.only.iter().chain(granted.iter().filter(|root| served.serves(root)));
                roots
                    .filter_map(|root| served.projects.open(root).err())
                    .for_each(|error| log::warn!("{error}"));
                Ok(())
            });
            let _ = done.await.inspect_err(|error| log::warn!("{error}"));
            tokio::time::sleep(Duration::from_secs(86_400)).await;
        }
    }

    fn serves(&self, root: &PathBuf) -> bool {
        self.only.is_empty() || self.only.contains(root)
    }
}
