//! A write outlives its request. It waits for its browser's signature, and it is done only once,
//! however often a browser that lost the answer asks again.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use baton_core::sharing::{Device, Earlier, Receipt};
use baton_core::{Browser, Error, Result};
use tokio::sync::watch;

use crate::locked;
use crate::refusal::{internal, too_many};
use crate::served::Served;

/// The project is locked meanwhile, and other writers wait three times as long as this.
const TIME_TO_SIGN: Duration = Duration::from_secs(10);
const MOST_OF_ONE_DEVICE: usize = 8;

/// Those under way, by device and by request.
#[derive(Default)]
pub(crate) struct Writes(Mutex<HashMap<(String, String), Arc<Write>>>);

pub(crate) struct Write {
    stage: AssertUnwindSafe<watch::Sender<Stage>>,
    signature_to: Mutex<Option<Sender<Vec<u8>>>>,
}

#[derive(Clone)]
pub(crate) enum Stage {
    Running,
    /// It waits for the signature of these bytes.
    Unsigned(Vec<u8>),
    Done(Result<String>),
}

impl Write {
    pub fn join_or_start(
        served: &Arc<Served>,
        device: &Device,
        request: &str,
        run: impl FnOnce(Arc<dyn Browser>) -> Result<String> + Send + 'static,
    ) -> Result<Arc<Self>> {
        let (key, mut writes) =
            ((device.hash.clone(), request.to_owned()), locked(&served.writes.0));
        if let Some(write) = writes.get(&key) {
            return Ok(write.clone());
        }
        if writes.keys().filter(|(hash, _)| *hash == device.hash).count() >= MOST_OF_ONE_DEVICE {
            return Err(too_many("changes from this device being saved at once"));
        }
        let receipt = Receipt::of(&served.environment, device, request)?;
        let stage = AssertUnwindSafe(watch::Sender::new(Stage::Running));
        let write = Arc::new(Self { stage, signature_to: Mutex::default() });
        writes.insert(key.clone(), write.clone());
        let (served, own) = (served.clone(), write.clone());
        // Not in the runtime's pool, where writes that wait for the project's lock would crowd out reads.
        std::thread::spawn(move || {
            let outcome = catch_unwind(AssertUnwindSafe(|| once(&receipt, || run(own.clone()))));
            locked(&served.writes.0).remove(&key);
            own.stage.send_replace(Stage::Done(outcome.unwrap_or_else(|_| Err(internal()))));
        });
        Ok(write)
    }

    /// Hands over the signature, if one is awaited, and waits until there is something to say.
    pub async fn next(&self, signature: Option<Vec<u8>>) -> Stage {
        let mut stages = self.stage.subscribe();
        if let Some(signature) = signature
            && let Some(waiting) = locked(&self.signature_to).take()
        {
            self.stage.send_if_modified(|stage| {
                let is_unsigned = matches!(stage, Stage::Unsigned(_));
                if is_unsigned {
                    *stage = Stage::Running;
                }
                is_unsigned
            });
            let _ = waiting.send(signature);
        }
        let stage = stages.wait_for(|stage| !matches!(stage, Stage::Running)).await;
        stage.map_or(Stage::Running, |stage| stage.clone())
    }
}

impl Browser for Write {
    fn sign(&self, challenge: Vec<u8>) -> Result<Vec<u8>> {
        let (sender, signature) = channel();
        *locked(&self.signature_to) = Some(sender);
        self.stage.send_replace(Stage::Unsigned(challenge));
        signature.recv_timeout(TIME_TO_SIGN).map_err(|_| {
            Error::failed(
                "not-signed",
                "The browser's signature did not arrive in time.",
                "Nothing was signed. Try again.",
            )
        })
    }
}

fn once(receipt: &Receipt, write: impl FnOnce() -> Result<String>) -> Result<String> {
    match receipt.earlier()? {
        Earlier::Never => receipt.keep(write),
        Earlier::Answered(answer) => Ok(answer),
        _ => Err(Error::conflict(
            "unconfirmed-write",
            "The server was stopped while it was saving this change, so Baton has not repeated it.",
            "Check whether your change is there. If it is not, try again.",
        )),
    }
}
