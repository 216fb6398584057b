//! The page as the one whom git asks for a password, and tells of its progress.

use std::collections::HashMap;
use std::fmt;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{Sender, channel};
use std::time::Duration;

use baton_core::sync::{Asks, Attendant, Prompt};

use crate::event::Listener;
use crate::{Event, locked};

/// Git holds Baton's locks while it waits, so a forgotten dialog must not hold them for ever.
const TIME_TO_ANSWER: Duration = Duration::from_secs(300);

pub struct PageAttendant {
    listener: Listener,
    /// By prompt. They are only ever in memory: one sync signs in several times.
    answers: Mutex<HashMap<String, String>>,
    /// Held while a question is open, so that there is one at a time.
    turn: Mutex<()>,
    reply_to: Mutex<Option<Sender<Option<String>>>>,
    is_cancelled: AtomicBool,
}

impl PageAttendant {
    pub fn new(listener: Listener) -> Self {
        let (answers, turn, reply_to, is_cancelled) = Default::default();
        Self { listener, answers, turn, reply_to, is_cancelled }
    }

    pub fn reply(&self, answer: Option<String>) {
        let _ = locked(&self.reply_to).take().map(|asker| asker.send(answer));
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// A cancel that comes too late for `work` must not stop the next thing.
    pub fn cancellable<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_cancelled.store(false, Ordering::Relaxed);
        let outcome = work();
        self.is_cancelled.store(false, Ordering::Relaxed);
        outcome
    }
}

impl Attendant for PageAttendant {
    fn askpass(&self) -> Option<PathBuf> {
        std::env::current_exe().ok()
    }

    fn answer(&self, text: &str, may_ask: bool) -> Option<String> {
        let _turn = may_ask.then(|| locked(&self.turn));
        let known = locked(&self.answers).get(text).cloned();
        if known.is_some() || !may_ask {
            return known;
        }
        let ((sender, reply), prompt) = (channel(), Prompt::of(text));
        *locked(&self.reply_to) = Some(sender);
        (self.listener)(Event::GitAsks(Some(prompt.clone())));
        let answer = reply.recv_timeout(TIME_TO_ANSWER).ok().flatten();
        (self.listener)(Event::GitAsks(None));
        let kept = answer.clone().filter(|_| prompt.asks != Asks::Host);
        locked(&self.answers).extend(kept.map(|answer| (text.to_owned(), answer)));
        answer
    }

    fn forget_answers(&self) {
        locked(&self.answers).clear();
    }

    fn progress(&self, line: &str) {
        (self.listener)(Event::GitProgress(line.to_owned()));
    }

    fn take_cancel(&self) -> bool {
        self.is_cancelled.swap(false, Ordering::Relaxed)
    }
}

/// The answers are passwords, so they are left out.
impl fmt::Debug for PageAttendant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PageAttendant").finish_non_exhaustive()
    }
}
