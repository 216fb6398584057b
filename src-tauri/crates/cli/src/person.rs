//! What only a person at a terminal can give: a passphrase, or their word.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use baton_core::approvers::Signer;
use baton_core::{Error, Result};
use clap::Args;

const PASSPHRASE: &str = "BATON_PASSPHRASE";

/// It has no default, so that an agent in a person's account does not sign by accident.
#[derive(Args)]
pub struct Key {
    /// Your private key. Its passphrase is asked for, or taken from BATON_PASSPHRASE.
    #[arg(long, value_name = "PRIVATE")]
    key: PathBuf,
}

impl Key {
    pub fn unlock(&self, here: &Path) -> Result<Signer> {
        unlock(&here.join(&self.key))
    }
}

pub fn unlock(key: &Path) -> Result<Signer> {
    Signer::read(key, std::env::var(PASSPHRASE).ok().as_deref()).or_else(|error| {
        match (error.code == "passphrase-needed").then(|| secret("Passphrase: ")).flatten() {
            Some(typed) => Signer::read(key, Some(&typed)),
            None => Err(error),
        }
    })
}

/// For a new key; `None` or empty for none.
pub fn new_passphrase() -> Result<Option<String>> {
    if let Ok(given) = std::env::var(PASSPHRASE) {
        return Ok(Some(given));
    }
    let typed = secret("Passphrase (empty for none): ").filter(|typed| !typed.is_empty());
    match typed.is_none() || secret("Repeat the passphrase: ") == typed {
        true => Ok(typed),
        false => Err(Error::failed(
            "wrong-passphrase",
            "The two passphrases do not match.",
            "Try again.",
        )),
    }
}

/// There is no flag to skip this: an agent would simply pass it.
pub fn confirm(question: &str) -> Result<()> {
    if !io::stdin().is_terminal() {
        return Err(Error::refused(
            "person-needed",
            "Only a person may do this.",
            "A person can do this in the window, or run this command in a terminal.",
        ));
    }
    eprint!("{} Type yes to continue: ", baton_core::formats::words::visible(question));
    let mut answer = String::new();
    match io::stdin().read_line(&mut answer).is_ok() && answer.trim().eq_ignore_ascii_case("yes") {
        true => Ok(()),
        false => Err(Error::refused(
            "cancelled",
            "Nothing was changed.",
            "To go ahead, run the command again and type yes.",
        )),
    }
}

pub fn secret(prompt: &str) -> Option<String> {
    io::stdin().is_terminal().then(|| rpassword::prompt_password(prompt).ok()).flatten()
}
