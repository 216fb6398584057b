use baton_core::Page;
use baton_core::timeline::{self, Filter};
use baton_core::{Project, Result};
use clap::Args;
use serde_json::json;

use crate::report::Report;

#[derive(Args)]
pub struct Arguments {
    /// Only events that concern this item, or have these words in their subject or author
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    about: String,
    /// The maximum number of events to show [default: all]
    #[arg(long)]
    limit: Option<u32>,
}

pub fn run(project: &Project, Arguments { about, limit }: Arguments) -> Result<Report> {
    let events = timeline::entries(
        project,
        &Filter { kind: None, text: about },
        Page { offset: 0, limit: limit.unwrap_or(u32::MAX) },
    )?;
    let lines = events.iter().flat_map(|timeline::TimelineEntry { event, .. }| {
        let day = event.is_first_of_day.then(|| event.day.to_string());
        day.into_iter().chain([format!("  {} ({})", event.subject, event.author)])
    });
    Ok(Report::new(json!({ "events": events }), lines.collect()))
}
