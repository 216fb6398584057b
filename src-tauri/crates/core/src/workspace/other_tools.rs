//! Having a convention's own tool make a change.

use std::sync::atomic::AtomicBool;
use std::time::Duration;

use baton_formats::words::shortened;
use baton_store::Folder;
use baton_store::process::{self, Ending, Limits};

use crate::base::error::{Error, Result};

pub(super) fn run(folder: &Folder, words: &[String]) -> Result<()> {
    let limits = Limits { time: Duration::from_secs(60), is_cancelled: &AtomicBool::new(false) };
    let (program, mut said) = (&words[0], Vec::new());
    let ending = process::run(words, folder.root(), &limits, |line| {
        said.extend((said.len() < 20).then(|| line.to_owned()));
    });
    let cause = match ending {
        Ok(Ending::Exited(status)) if status.success() => return Ok(()),
        Ok(Ending::Exited(_)) => format!("refused the change: {}", shortened(&said.join(" "), 600)),
        Ok(_) => "did not answer within a minute".to_owned(),
        Err(error) => format!("could not be started: {error}"),
    };
    let message = format!("{program} {}.", cause.trim_end_matches('.'));
    Err(Error::refused(
        "tool-refused",
        message,
        format!("Baton recorded nothing. Check that {program} works in this folder."),
    ))
}
