use baton_core::formats::words::count;
use baton_core::search::MatchKind;
use baton_core::{Project, search};

use crate::options::one_of;
use crate::report::Report;

const KINDS: &[&str] =
    &["card", "plan", "artifact", "question", "message", "memory", "comment", "request"];

#[derive(clap::Args)]
pub struct Arguments {
    /// The words to search for
    #[arg(required = true)]
    text: Vec<String>,
    /// Show only results of this kind
    #[arg(long, value_parser = one_of::<MatchKind>(KINDS))]
    kind: Option<MatchKind>,
    /// The maximum number of results to show
    #[arg(long, default_value_t = 50)]
    limit: u32,
}

pub fn run(project: &Project, Arguments { text, kind, limit }: Arguments) -> Report {
    let found = search::matches_of_kind(project, &text.join(" "), kind, limit);
    let mut lines: Vec<_> = found
        .results
        .iter()
        .map(|search::Match { hit, .. }| {
            format!("{}:{}: {}\n  {}", hit.path, hit.line, hit.title, hit.snippet)
        })
        .collect();
    lines.push(format!("{} found.", count(found.total as usize, "result")));
    Report::new(found, lines)
}
