use baton_core::Page;
use baton_core::audit::{self, Filter, Only, Trail};
use baton_core::formats::words::count;
use baton_core::{Project, Result, clock_time};
use clap::Args;
use serde_json::json;

use crate::report::{Report, word};

#[derive(Args)]
pub struct Arguments {
    /// A path, a key, a proposal's or task's ID, a name, or words that describe the action
    about: Vec<String>,
    /// Only actions with an unknown result, a failed check, or an unauthorised write
    #[arg(long, group = "only")]
    unresolved: bool,
    /// Only actions whose verification failed
    #[arg(long, group = "only")]
    failed: bool,
    /// Only actions that were denied
    #[arg(long, group = "only")]
    denied: bool,
    /// The maximum number of actions to show
    #[arg(long, default_value_t = 50)]
    limit: u32,
}

pub fn run(
    project: &Project,
    Arguments { about, unresolved, failed, denied, limit }: Arguments,
) -> Result<Report> {
    let only =
        [(unresolved, Only::Unresolved), (failed, Only::FailedChecks), (denied, Only::Denied)];
    let filter = Filter {
        only: only.into_iter().find_map(|(is_chosen, only)| is_chosen.then_some(only)),
        text: about.join(" "),
    };
    let trails = audit::trails(project, &filter, Page { offset: 0, limit })?;
    let total = audit::count(project, &filter)?;
    let open = audit::count(project, &Filter { only: Some(Only::Unresolved), ..filter })?;
    let mut lines: Vec<_> = trails.iter().flat_map(lines).collect();
    lines.push(format!("{}, {open} unresolved.", count(total as usize, "action")));
    Ok(Report::new(json!({ "actions": trails, "total": total, "unresolved": open }), lines))
}

fn lines(trail: &Trail) -> Vec<String> {
    let state = match trail.outcome {
        _ if trail.is_running => "running".to_owned(),
        Some(outcome) => word(outcome),
        None => "denied".to_owned(),
    };
    let mut lines = vec![format!("{}: {state}", trail.key)];
    lines.extend(
        trail.allowed_by.iter().map(|allowance| format!("  allowed: {}", allowance.message)),
    );
    lines.extend(trail.changed.iter().map(|path| format!("  changed: {path}")));
    lines.extend(trail.unresolved.iter().map(|what| format!("  unresolved: {what}")));
    for step in &trail.steps {
        lines.push(format!("  {}  {} ({})", clock_time(step.at), step.text, step.by));
        lines.extend(
            step.details
                .iter()
                .flat_map(|detail| detail.lines())
                .map(|line| format!("{:20}{line}", "")),
        );
    }
    lines.push(String::new());
    lines
}
