//! The few threads that answer all reads. Each thread keeps memory of its own, so more would only take that.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};

use baton_core::Result;
use tokio::sync::oneshot;

use crate::locked;
use crate::refusal::internal;

const THREADS: usize = 3;

type Job = Box<dyn FnOnce() + Send>;

/// The threads end when it is dropped.
pub(crate) struct Readers(Sender<Job>);

impl Readers {
    pub fn start() -> Self {
        let (sender, jobs) = channel::<Job>();
        let jobs = Arc::new(Mutex::new(jobs));
        for jobs in std::iter::repeat_n(jobs, THREADS) {
            let next = move || locked(&jobs).recv().ok();
            std::thread::spawn(|| {
                std::iter::from_fn(next).for_each(|job| drop(catch_unwind(AssertUnwindSafe(job))))
            });
        }
        Self(sender)
    }

    pub async fn run(
        &self,
        read: impl FnOnce() -> Result<String> + Send + 'static,
    ) -> Result<String> {
        let (reply, answer) = oneshot::channel();
        let _ = self.0.send(Box::new(move || {
            // The browser may have left meanwhile.
            if !reply.is_closed() {
                let _ = reply.send(read());
            }
        }));
        answer.await.unwrap_or_else(|_| Err(internal()))
    }
}
