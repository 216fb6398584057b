//! What became of each write from a browser, so that one which is sent again is not done again.

use std::time::{Duration, SystemTime};

use baton_store::private_files::PrivateFiles;

use super::{Device, files, hash_of};
use crate::base::environment::Environment;
use crate::base::error::Result;

const FOLDER: &str = "receipts";
/// Far longer than the page goes on repeating a request.
const KEPT: Duration = Duration::from_secs(2 * 86_400);

pub struct Receipt {
    files: PrivateFiles,
    name: String,
}

#[non_exhaustive]
pub enum Earlier {
    Never,
    /// The server was stopped in the middle of it.
    Unfinished,
    Answered(String),
}

impl Receipt {
    /// The browser names each request, and repeats the name when it tries again.
    pub fn of(environment: &Environment, device: &Device, request: &str) -> Result<Self> {
        Ok(Self {
            files: files(environment, FOLDER)?,
            name: hash_of(&format!("{}{request}", device.hash)),
        })
    }

    pub fn earlier(&self) -> Result<Earlier> {
        Ok(match self.files.get::<Option<String>>(&self.name)? {
            None => Earlier::Never,
            Some(None) => Earlier::Unfinished,
            Some(Some(answer)) => Earlier::Answered(answer),
        })
    }

    /// A write that fails leaves no receipt, and so can be tried again.
    pub fn keep(&self, write: impl FnOnce() -> Result<String>) -> Result<String> {
        self.files.put(&self.name, &None::<String>)?;
        let outcome = write();
        // At worst the receipt says "unfinished", which repeats nothing either.
        let _ = match &outcome {
            Ok(answer) => self.files.put(&self.name, answer),
            Err(_) => self.files.remove(&self.name).map(drop),
        };
        outcome
    }
}

pub fn forget_old_receipts(environment: &Environment) {
    let Ok(files) = files(environment, FOLDER) else { return };
    let is_old =
        |name: &String| files.time_of(name).is_some_and(|time| time + KEPT < SystemTime::now());
    files.names().into_iter().filter(is_old).for_each(|name| drop(files.remove(&name)));
}
