use std::path::Path;

use baton_core::artifacts::{self, Body, NewArtifact};
use baton_core::evidence::{self, FlowStep};
use baton_core::formats::listing::flow::{Fate, Group};
use baton_core::reviews::{self, NewJudgement};
use baton_core::{Project, Result};
use clap::Subcommand;
use serde_json::json;

use crate::options::Write;
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// Write a stage-plan's next artifact from the template, and commit
    New {
        /// The stage-plan that the artifact belongs to, such as SP-007
        #[arg(value_name = "SP")]
        stage_plan: String,
        /// What the artifact contains
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        title: String,
        /// The topic: the one question that the artifact asks about every item, or apply-log for a
        /// change list
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        lens: String,
        /// The Markdown to put below the header, instead of the template's text
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: Option<String>,
        /// Mark the text as only part of the result
        #[arg(long)]
        partial: bool,
        #[command(flatten)]
        write: Write,
    },
    /// Replace everything below the header of an open stage-plan's artifact, and commit
    Write {
        /// The artifact's path
        file: String,
        /// The Markdown to put below the header
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        text: String,
        /// Mark the text as only part of the result
        #[arg(long)]
        partial: bool,
        #[command(flatten)]
        write: Write,
    },
    /// Show which items were added, dropped or relabelled from one stage-plan to the next
    Flow,
    /// Pick random items that nobody has checked, from an artifact or its data file
    Draw {
        /// The artifact's path
        file: String,
        /// How many items to pick
        #[arg(short, default_value_t = 3)]
        n: u32,
    },
    /// Record whether a row is right
    Judge {
        /// The artifact's path
        file: String,
        /// The row's ID
        item: String,
        /// What you found
        #[arg(value_parser = ["right", "wrong"])]
        verdict: String,
        /// What is wrong with the row
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    let with_items = |file: &str| reviews::file_with_items(project, &project.own_path(here, file));
    match command {
        Command::New { stage_plan, title, lens, text, partial, write } => {
            let body = text.map(|text| Body { text, is_partial: partial });
            artifacts::create(
                project,
                &stage_plan,
                &NewArtifact { title, lens, body },
                write.mode(),
            )
            .map(report::written)
        }
        Command::Write { file, text, partial, write } => {
            let (path, body) = (project.own_path(here, &file), Body { text, is_partial: partial });
            artifacts::write(project, &path, &body, write.mode()).map(report::written)
        }
        Command::Draw { file, n } => draw(project, &with_items(&file), n),
        Command::Flow => Ok(flow(project)),
        Command::Judge { file, item, verdict, note, write } => {
            let judgement = NewJudgement { item, seen: None, is_right: verdict == "right", note };
            reviews::judge(project, &with_items(&file), &judgement, write.mode())
                .map(report::written)
        }
    }
}

fn draw(project: &Project, path: &str, count: u32) -> Result<Report> {
    let rows = reviews::draw(project, path, count)?;
    let lines = rows.iter().flat_map(|row| {
        let cells = row.cells.iter().map(|(head, value)| format!("  {head}: {value}"));
        std::iter::once(format!("{} ({path}:{})", row.id, row.line)).chain(cells)
    });
    let as_json = rows.iter().map(|row| json!({ "id": row.id, "line": row.line, "cells": serde_json::Value::from_iter(row.cells.clone()) }));
    Ok(Report::new(json!({ "path": path, "rows": as_json.collect::<Vec<_>>() }), lines.collect()))
}

fn flow(project: &Project) -> Report {
    let steps = evidence::flow(project);
    let group = |group: &Group| {
        let labels =
            Vec::from_iter([&group.from, &group.to].into_iter().flatten().map(String::as_str))
                .join(" → ");
        let ids = Vec::from_iter(
            group
                .items
                .iter()
                .take(5)
                .filter(|_| !matches!(group.fate, Fate::Kept | Fate::OutOfScope))
                .map(|item| item.id.as_str()),
        )
        .join(", ");
        format!(
            "  {} {} {labels}  {ids}{}",
            group.count,
            report::word(group.fate),
            if group.is_fault { "  (unexplained)" } else { "" }
        )
    };
    let step = move |FlowStep { path, flow, .. }: &FlowStep| {
        let head = format!(
            "{path}: {} received from {}, {} listed",
            flow.taken_in,
            flow.sources.join(", "),
            flow.listed
        );
        Vec::from_iter(std::iter::once(head).chain(flow.groups.iter().map(group)))
    };
    Report::listing("steps", steps, move |steps| match steps.is_empty() {
        true => vec!["No stage-plan continues with the items of an earlier one.".to_owned()],
        false => steps.iter().flat_map(step).collect(),
    })
}
