use baton_core::formats::words::count;
use baton_core::{Project, search};

use crate::report::Report;

pub fn run(project: &Project, text: &str, limit: u32) -> Report {
    let found = search::matches(project, text, limit);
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
