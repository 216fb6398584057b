//! One system notification when something new needs the person, in any of their projects.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex, Weak};

use baton_core::attention::{self, Announcement, Attention};
use baton_core::{Environment, Project, settings, standing};

use crate::{Desktop, locked};

#[derive(Clone)]
pub(crate) struct Notifier {
    pub environment: Environment,
    pub desktop: Arc<dyn Desktop>,
    /// The project that the window shows.
    pub shown: Arc<Mutex<Option<PathBuf>>>,
}

impl Notifier {
    /// Looks again at each message, until the sender is dropped. It has a thread of its own, so that
    /// the page never waits for it.
    pub fn follow(&self, project: &Arc<Project>) -> Sender<()> {
        let (sender, changes) = channel();
        let (own, project) = (self.clone(), Arc::downgrade(project));
        std::thread::spawn(move || own.announce(&project, &changes));
        sender
    }

    fn announce(&self, project: &Weak<Project>, changes: &Receiver<()>) -> Option<()> {
        let (mut attention, mut turn) = (Attention::of(&*project.upgrade()?), None);
        loop {
            changes.recv().ok()?;
            changes.try_iter().for_each(drop);
            let project = project.upgrade()?;
            let is_shown = locked(&self.shown).as_deref() == Some(project.root());
            let news =
                if is_shown { attention.news(&project) } else { attention.own_news(&project) };
            let Some(news) = news.filter(|_| settings::preferences(&self.environment).notifies)
            else {
                continue;
            };
            turn = turn.or_else(|| attention::turn_to_announce(&project));
            match turn {
                None => {}
                Some(_) if is_shown && self.desktop.has_focus() => {}
                Some(_) if is_shown => self.desktop.notify(news),
                Some(_) => {
                    let body = format!("{}\n{}", standing::name_of(&project), news.body);
                    self.desktop.notify(Announcement { body, ..news });
                }
            }
        }
    }
}
