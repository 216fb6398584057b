//! What closing a phase changes in the roadmap, the requirements and the state.

use jiff::Timestamp;
use jiff::civil::Date;
use regex::regex;

use super::rewriting::{self, cells, cells_of};
use super::{Phase, Roadmap, number_of};
use crate::Diagnostic;
use crate::date::iso;
use crate::text::Text;
use crate::words::{find_word, key};

pub struct Closing<'a> {
    pub phase: &'a Phase,
    /// The IDs of its plans that are done, and how many it has.
    pub plans: (Vec<&'a str>, usize),
    /// Those that no other unfinished phase has too.
    pub requirements: Vec<String>,
    pub complete_phases: usize,
    pub next: Option<NextPhase<'a>>,
    pub now: Timestamp,
    pub today: Date,
}

pub struct NextPhase<'a> {
    pub phase: &'a Phase,
    pub has_plans: bool,
}

impl Closing<'_> {
    pub fn roadmap(&self, bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let (own_box, (first, last)) =
            (Roadmap::read(&Text::decode(bytes)?).box_of(self.phase), self.phase.lines);
        let (done, tally) = (&self.plans.0, format!("{}/{}", self.plans.0.len(), self.plans.1));
        let (mut heads, mut is_folded) = (Vec::new(), false);
        rewriting::lines(bytes, |number, line| {
            is_folded = (is_folded || line.contains("<details")) && !line.contains("</details>");
            if own_box == Some((number, false)) {
                return Some(format!("{} (completed {})", ticked(line)?.trim_end(), self.today));
            }
            if (first..=last).contains(&number) {
                let counted = regex!(
                    r"^(\*\*Plans(?::\*\*|\*\*:) *)(?:[0-9]+/[0-9]+ plans \w+|[0-9]+ plans?|TBD)"
                )
                .captures(line);
                let is_done = || {
                    done.iter().any(|id| {
                        line.split_once("] ").is_some_and(|(_, rest)| {
                            rest.trim_start_matches(['*', '`']).starts_with(id)
                        })
                    })
                };
                return match counted {
                    Some(found) => Some(format!(
                        "{}{tally} plans complete{}",
                        &found[1],
                        &line[found[0].len()..]
                    )),
                    None => ticked(line).filter(|_| is_done()),
                };
            }
            let row = heads_or_row(&mut heads, line)?;
            let named =
                regex!(r"^(?i:phase +)?([0-9]+[A-Za-z]?(?:\.[0-9]+)*)").captures(row.first()?)?;
            // A shipped milestone may have had the same number.
            let is_own = heads.first()? == "phase"
                && number_of(&named[1]) == self.phase.number
                && !is_folded;
            is_own.then(|| {
                cells(line, |at| match heads.get(at)?.as_str() {
                    "planscomplete" => Some(tally.clone()),
                    "status" => Some("Complete".to_owned()),
                    "completed" if !row.get(at)?.contains(char::is_numeric) => {
                        Some(self.today.to_string())
                    }
                    _ => None,
                })
            })
        })
    }

    pub fn requirements(&self, bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let mut heads = Vec::new();
        rewriting::lines(bytes, |_, line| {
            if let Some(row) = heads_or_row(&mut heads, line) {
                let is_waiting = |at: usize| {
                    ["pending", "inprogress", "gapsfound"].contains(&key(row[at]).as_str())
                };
                let status = heads
                    .iter()
                    .position(|head| head == "status")
                    .filter(|at| *at < row.len() && is_waiting(*at))?;
                let is_own = self.requirements.iter().any(|id| id == row[0]);
                return is_own
                    .then(|| cells(line, |at| (at == status).then(|| "Complete".to_owned())));
            }
            let words = line.split_once("] ")?.1.trim_start_matches('*');
            ticked(line)
                .filter(|_| self.requirements.iter().any(|id| find_word(words, id) == Some(0)))
        })
    }

    /// The position moves on only if it was at this phase.
    pub fn state(&self, bytes: &[u8]) -> Result<Vec<u8>, Diagnostic> {
        let (text, number) = (Text::decode(bytes)?, &self.phase.number);
        let position = regex!(
            r"(?m)^(?:current_phase|\**(?:Current )?Phase\**):\** *.?([0-9]+[A-Za-z]?(?:\.[0-9]+)*)"
        );
        let moves_on =
            position.captures(&text.content).is_some_and(|found| number_of(&found[1]) == *number);
        let (next, said) =
            (self.next.as_ref().filter(|_| moves_on), format!("Phase {number} complete"));
        let quoted = |text: &str| serde_json::Value::from(text).to_string();
        let mut seen = Vec::new();
        rewriting::lines(bytes, |_, line| {
            let field = regex!(r"^( {0,2}\**([A-Za-z_ ]+)\**:\** +)\S").captures(line)?;
            let name = field[2].trim().to_owned();
            let value = match (name.as_str(), next) {
                _ if seen.contains(&name) => return None,
                ("last_updated", _) => quoted(&iso(self.now)),
                ("last_activity", _) => self.today.to_string(),
                ("last_activity_desc", _) => said.clone(),
                ("Last activity", _) => format!("{} — {said}", self.today),
                ("completed_phases", _) => self.complete_phases.to_string(),
                ("stopped_at" | "Stopped at", _) if moves_on => said.clone(),
                ("current_phase" | "Current Phase", Some(next)) => next.phase.number.clone(),
                ("current_phase_name", Some(next)) => quoted(&next.phase.name),
                ("Phase", Some(next)) => {
                    // The total may count earlier milestones too.
                    let total = regex!(r" of [0-9]+").find(line).map_or("", |total| total.as_str());
                    format!("{}{total} ({})", next.phase.number, next.phase.name)
                }
                ("Plan", Some(_)) => "Not started".to_owned(),
                ("status", Some(next)) => {
                    if next.has_plans { "executing" } else { "planning" }.to_owned()
                }
                ("Status", Some(next)) => {
                    if next.has_plans { "Ready to execute" } else { "Ready to plan" }.to_owned()
                }
                ("Status", None) if moves_on => "All phases complete".to_owned(),
                _ => return None,
            };
            seen.push(name);
            Some(format!("{}{value}", &field[1]))
        })
    }
}

fn ticked(line: &str) -> Option<String> {
    let open = regex!(r"^(\s*[-*] *\[) \]");
    open.is_match(line).then(|| open.replace(line, "${1}x]").into_owned())
}

/// The cells of a table's row. Its first row goes into `heads`, as keys.
fn heads_or_row<'a>(heads: &mut Vec<String>, line: &'a str) -> Option<Vec<&'a str>> {
    let row = cells_of(line);
    if row.is_empty() || heads.is_empty() {
        *heads = row.into_iter().map(key).collect();
        return None;
    }
    Some(row)
}
