//! The agent's summary, cut to a budget of tokens.

use baton_core::export::{self, Audience, Request, Section, Subject};
use baton_core::formats::note::tokens;
use baton_core::formats::words::{count, shortened};
use baton_core::{Project, Result};
use serde::Serialize;

use crate::markdown::{self, Spelling::AsTyped};

/// While there is room, each section gets this much before a later one gets any.
const FAIR_SHARE: u32 = 400;

#[derive(Debug, Clone, Serialize)]
pub struct Brief {
    pub text: String,
    /// An estimate, and never more than the budget.
    pub tokens: u32,
    pub left_out: Vec<LeftOut>,
}

#[derive(Debug, Clone, Serialize)]
pub struct LeftOut {
    pub section: String,
    /// Its start is in the text.
    pub is_partly_shown: bool,
    pub tokens: u32,
    /// What prints it.
    pub command: Option<String>,
}

/// The text that an agent is started with.
pub fn brief_for_run(project: &Project, key: &str) -> Result<String> {
    Ok(brief(project, Some(key.to_owned()), 4000)?.text)
}

/// `stage_plan` is the one to work on, where Baton is not to choose.
pub fn brief(project: &Project, stage_plan: Option<String>, budget: u32) -> Result<Brief> {
    let subject = stage_plan.map_or(Subject::Project, |target| Subject::StagePlan { target });
    let request =
        Request { subject, audience: Audience::Agent, stays_here: true, ..Request::default() };
    let summary = export::summarise(project, &request)?;
    let sections: Vec<_> =
        summary.sections.iter().map(|one| (one, markdown::pieces(one, AsTyped))).collect();
    // Under a tight budget, what it is about counts for more than what it is.
    let (opening, closing) = match budget < FAIR_SHARE {
        true => Default::default(),
        false => {
            (markdown::opening(&summary, AsTyped).concat(), markdown::closing(&summary, AsTyped))
        }
    };
    let mut room = budget;
    loop {
        let (body, left_out) = fit(&sections, room);
        let text = format!("{opening}{body}{}{closing}", named(&left_out, budget));
        let text = text.trim_start().to_owned();
        match tokens(&text).checked_sub(budget) {
            None | Some(0) => return Ok(Brief { tokens: tokens(&text), text, left_out }),
            Some(_) if room == 0 => return Ok(Brief { text: String::new(), tokens: 0, left_out }),
            Some(excess) => room = room.saturating_sub(excess),
        }
    }
}

/// No section takes more than half of what is left, so that a long one cannot crowd out the rest.
/// What then remains goes to the earliest that were cut.
fn fit(sections: &[(&Section, Vec<String>)], mut room: u32) -> (String, Vec<LeftOut>) {
    let mut shown = Vec::new();
    for (_, pieces) in sections {
        let text = start_of(pieces, (room / 2).max(FAIR_SHARE).min(room));
        room -= tokens(&text);
        shown.push(text);
    }
    let mut left_out = Vec::new();
    for ((section, pieces), text) in sections.iter().zip(&mut shown) {
        room += tokens(text);
        *text = start_of(pieces, room);
        room -= tokens(text);
        let whole = pieces.concat();
        left_out.extend((*text != whole).then(|| LeftOut {
            section: section.title.clone(),
            is_partly_shown: !text.is_empty(),
            tokens: tokens(&whole).saturating_sub(tokens(text)),
            command: section.command.clone(),
        }));
    }
    (shown.concat(), left_out)
}

/// As many whole pieces as fit, and the start of a long line after them. A heading alone is nothing.
fn start_of(pieces: &[String], room: u32) -> String {
    const WORTH_STARTING: u32 = 25;
    if tokens(&pieces.concat()) <= room {
        return pieces.concat();
    }
    let (mut kept, mut left) = (Vec::new(), room);
    for piece in pieces {
        if let Some(rest) = left.checked_sub(tokens(piece)) {
            kept.push(piece.clone());
            left = rest;
            continue;
        }
        let (line, gap) = (piece.trim(), if piece.starts_with('\n') { "\n" } else { "" });
        if left >= WORTH_STARTING && !line.contains('\n') {
            let length = line.chars().count() as u64 * u64::from(left) / u64::from(tokens(piece));
            let starts =
                (1..=8).rev().map(|eighths| shortened(line, length as usize * eighths / 9));
            kept.extend(
                starts.map(|start| format!("{gap}{start}\n")).find(|start| tokens(start) <= left),
            );
        }
        break;
    }
    while kept.last().is_some_and(|piece| piece.starts_with("\n#")) {
        kept.pop();
    }
    kept.concat()
}

/// As fully as a third of the budget allows.
fn named(left_out: &[LeftOut], budget: u32) -> String {
    if left_out.is_empty() {
        return String::new();
    }
    let name = |one: &LeftOut| {
        format!("{}{}", one.section, if one.is_partly_shown { " (in part)" } else { "" })
    };
    let with_command = |one: &LeftOut| {
        let command = one.command.as_ref().map(|command| format!(": `{command}`"));
        format!("- {}{}\n", name(one), command.unwrap_or_default())
    };
    let forms = [
        format!("\n## Left out\n\n{}", left_out.iter().map(with_command).collect::<String>()),
        format!("\nLeft out: {}.\n", left_out.iter().map(name).collect::<Vec<_>>().join(", ")),
    ];
    let fitting = forms.into_iter().find(|form| tokens(form) <= budget / 3);
    fitting.unwrap_or_else(|| format!("\nLeft out: {}.\n", count(left_out.len(), "section")))
}
