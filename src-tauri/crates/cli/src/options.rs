//! The arguments and value parsers that several commands share.

use std::time::Duration;

use baton_core::board::Column;
use baton_core::formats::date::seconds_in;
use baton_core::{Mode, Page};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde::de::DeserializeOwned;

const COLUMNS: &[&str] = &["up-next", "in-progress", "review", "done", "superseded", "other"];

#[derive(Args)]
#[group(skip)]
pub struct Write {
    /// Show what would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Write {
    pub fn mode(&self) -> Mode {
        if self.dry_run { Mode::DryRun } else { Mode::Save }
    }
}

#[derive(Args)]
pub struct NewText {
    /// What to write
    pub text: String,
    #[command(flatten)]
    pub write: Write,
}

/// Which part of a list of cards to show.
#[derive(Args)]
pub struct Selection {
    /// Show only this column; cancelled items are listed under superseded
    #[arg(long, value_parser = one_of::<Column>(COLUMNS))]
    pub column: Option<Column>,
    /// The maximum number to show [default: all]
    #[arg(long, value_name = "N")]
    limit: Option<u32>,
    /// How many to skip
    #[arg(long, value_name = "N", default_value_t = 0)]
    offset: u32,
}

impl Selection {
    pub fn page(&self) -> Page {
        Page { offset: self.offset, limit: self.limit.unwrap_or(u32::MAX) }
    }
}

#[derive(Args)]
pub struct Timeout {
    /// How long to wait, such as 30s or 2h; exits 1 when the time runs out
    #[arg(long, default_value = "10m", value_parser = duration)]
    pub timeout: Duration,
}

pub fn duration(text: &str) -> Result<Duration, &'static str> {
    text.parse()
        .ok()
        .or_else(|| seconds_in(text))
        .map(Duration::from_secs)
        .ok_or("write it like 30s, 10m or 2h")
}

/// One of these words, as the value that JSON has it for.
pub fn one_of<T>(words: &'static [&'static str]) -> impl TypedValueParser<Value = T>
where
    T: DeserializeOwned + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(words).try_map(|word| serde_json::from_value(word.into()))
}
