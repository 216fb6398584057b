//! What hundreds of visitors ask after each change, and is the same for all of them.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::base::cache::locked;
use crate::workspace::project::Project;

/// These answers also depend on things that no watch sees, such as the clock and git's settings.
const HOLDS_FOR: Duration = Duration::from_secs(30);

impl Project {
    /// In a project that is served, `work` runs once for each state of the files. Elsewhere it runs each time.
    pub(crate) fn shared_answer<T: Clone + Send + 'static>(&self, work: impl FnOnce() -> T) -> T {
        if !self.folder.withholds_anything() {
            return work();
        }
        let slot = self.snapshot().derived.get::<Mutex<Option<(Instant, T)>>>();
        let mut slot = locked(&slot);
        slot.take_if(|(since, _)| since.elapsed() > HOLDS_FOR);
        slot.get_or_insert_with(|| (Instant::now(), work())).1.clone()
    }
}
