//! One system notification when something new needs the person.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Weak};

use baton_core::attention::Attention;
use baton_core::{Environment, Project, settings};

use crate::Desktop;

/// Looks again at each message, until the sender is dropped. It has a thread of its own, so that
/// the page never waits for it.
pub fn follow(
    project: &Arc<Project>,
    environment: Environment,
    desktop: Arc<dyn Desktop>,
) -> Sender<()> {
    let (sender, changes) = channel();
    let project = Arc::downgrade(project);
    std::thread::spawn(move || announce(&project, &environment, &*desktop, &changes));
    sender
}

fn announce(
    project: &Weak<Project>,
    environment: &Environment,
    desktop: &dyn Desktop,
    changes: &Receiver<()>,
) -> Option<()> {
    let mut attention = Attention::of(&*project.upgrade()?);
    loop {
        changes.recv().ok()?;
        changes.try_iter().for_each(drop);
        let news = attention.news(&*project.upgrade()?);
        if let Some(news) = news.filter(|_| settings::preferences(environment).notifies) {
            desktop.notify(news);
        }
    }
}
