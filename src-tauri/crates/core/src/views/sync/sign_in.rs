//! What git or ssh asks for, in a person's words.

use baton_store::git::remote::without_secret;
use serde::Serialize;
use specta::Type;

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(rename = "SignInPrompt")]
pub struct Prompt {
    pub asks: Asks,
    /// As git or ssh put it, with the server's name or its fingerprint.
    pub text: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "kebab-case")]
pub enum Asks {
    /// The answer is `yes`.
    Host,
    Name,
    Passphrase,
    Password,
}

impl Prompt {
    pub fn of(text: &str) -> Self {
        let asks = match text.to_lowercase() {
            text if text.contains("(yes/no") => Asks::Host,
            text if text.starts_with("username") => Asks::Name,
            text if text.contains("passphrase") => Asks::Passphrase,
            _ => Asks::Password,
        };
        let lines = text.lines().filter(|line| !line.contains("(yes/no"));
        Self {
            asks,
            text: without_secret(lines.collect::<Vec<_>>().join("\n").trim_end_matches([' ', ':'])),
        }
    }
}
