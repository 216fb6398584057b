//! What lets a snapshot start from what was worked out for another, so that the cost follows the change.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex};

use baton_store::git::mishaps;
pub(crate) use baton_store::index::units::Difference;

use crate::base::cache::{Cache, locked};

/// A value that has not been asked for in so many snapshots is worked out anew.
const MOST_STEPS: usize = 256;
/// Beyond this, as after a checkout, starting anew is quicker.
pub(super) const MOST_PATHS: usize = 1000;

/// The snapshots of one open project.
#[derive(Default)]
pub(crate) struct Lineage {
    /// For each of the latest generations, how it differs from the one before.
    steps: Mutex<VecDeque<(u64, Vec<Difference>)>>,
    values: Cache,
    pub files_read: AtomicUsize,
    pub units_judged: AtomicUsize,
}

/// A value as it was for another snapshot, and how that one differs from this.
pub(crate) type Earlier<T> = Option<(T, Vec<Difference>)>;

impl Lineage {
    pub fn record(&self, generation: u64, differences: Vec<Difference>) {
        let mut steps = locked(&self.steps);
        if differences.len() > MOST_PATHS {
            return steps.clear();
        }
        steps.push_front((generation, differences));
        steps.truncate(MOST_STEPS);
    }

    /// Only one `update` of a type runs at a time. If it uses the thread pool, no task of that pool may ask for it.
    pub fn updated<T: Clone + Send + Sync + 'static>(
        &self,
        generation: u64,
        update: impl FnOnce(Earlier<T>) -> T,
    ) -> Arc<T> {
        let slot = self.values.get::<Mutex<Option<(u64, Arc<T>)>>>();
        let mut slot = locked(&slot);
        let earlier = slot.take().and_then(|(then, value)| {
            let differences = self.between(then.min(generation), then.max(generation))?;
            Some((Arc::unwrap_or_clone(value), differences))
        });
        let before = mishaps();
        let value = Arc::new(update(earlier));
        *slot = (mishaps() == before).then(|| (generation, Arc::clone(&value)));
        value
    }

    /// A path may be there more than once.
    fn between(&self, older: u64, newer: u64) -> Option<Vec<Difference>> {
        let steps = locked(&self.steps);
        let own = steps.iter().filter(|(generation, _)| (older + 1..=newer).contains(generation));
        (own.clone().count() as u64 == newer - older)
            .then(|| own.flat_map(|(_, differences)| differences).cloned().collect())
    }
}
