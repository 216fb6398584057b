use std::path::Path;

use baton_core::artifacts::{self, NewArtifact};
use baton_core::reviews::{self, NewJudgement};
use baton_core::{Project, Result};
use clap::Subcommand;
use serde_json::json;

use crate::arguments::Write;
use crate::report::{self, Report};

#[derive(Subcommand)]
pub enum Command {
    /// Write a pass's next artifact from the template, and commit
    New {
        #[arg(value_name = "SP")]
        stage_plan: String,
        /// What it holds
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        title: String,
        /// The one question that it asks of every item, or apply-log
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        lens: String,
        #[command(flatten)]
        write: Write,
    },
    /// Draw random rows that nobody has looked at, from a result table, CSV or JSONL
    Draw {
        file: String,
        /// How many
        #[arg(short, default_value_t = 3)]
        n: u32,
    },
    /// Record whether a row is right
    Judge {
        file: String,
        /// The row's ID
        item: String,
        #[arg(value_parser = ["right", "wrong"])]
        verdict: String,
        /// What is wrong with it
        #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
        note: Option<String>,
        #[command(flatten)]
        write: Write,
    },
}

pub fn run(project: &Project, here: &Path, command: Command) -> Result<Report> {
    match command {
        Command::New { stage_plan, title, lens, write } => {
            artifacts::create(project, &stage_plan, &NewArtifact { title, lens }, write.mode())
                .map(report::written)
        }
        Command::Draw { file, n } => draw(project, &project.own_path(here, &file), n),
        Command::Judge { file, item, verdict, note, write } => {
            let judgement = NewJudgement { item, seen: None, is_right: verdict == "right", note };
            reviews::judge(project, &project.own_path(here, &file), &judgement, write.mode())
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
