//! Writing a new sprint, and a sprint's progress. Descriptions and criteria are never changed.

use jiff::Timestamp;
use serde::Deserialize;
use serde_json::{Value, json};
use specta::Type;

use super::{Item, LAST_SESSION, Sprint, State};
use crate::Diagnostic;
use crate::date::iso;
use crate::json;
use crate::text::Text;

pub struct Editor {
    json: json::Editor,
    now: String,
}

/// What is known of a milestone now.
#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "MilestoneMark")]
pub struct Mark {
    /// `None` opens it again.
    pub passes: Option<bool>,
    pub actual_loc: Option<i32>,
    /// Added to its notes.
    pub note: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
pub struct NewSprint {
    pub id: String,
    pub title: Option<String>,
    pub plan: Option<String>,
    pub estimated_days: Option<f64>,
    pub items: Vec<NewItem>,
}

#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(rename = "NewMilestone")]
pub struct NewItem {
    pub description: String,
    pub estimated_loc: Option<u32>,
    pub criteria: Vec<String>,
    pub dependencies: Vec<String>,
}

impl Editor {
    pub fn open(bytes: &[u8], now: Timestamp) -> Result<Self, Diagnostic> {
        Sprint::read(bytes)?;
        Ok(Self { json: json::Editor::open(Text::decode(bytes)?)?, now: iso(now) })
    }

    pub fn mark(&mut self, item: &Item, mark: &Mark) {
        let place: Vec<_> = item.place.iter().map(String::as_str).collect();
        let at = |key| [&place[..], &[key]].concat();
        let [passes, status] = ["passes", "status"].map(|key| self.json.get(&at(key)));
        let has_status = status.is_some() || (passes.is_none() && place.first() == Some(&"phases"));
        if passes.is_some() || !has_status {
            self.json.set_value(&at("passes"), mark.passes.into());
        }
        if has_status {
            let word =
                mark.passes.map_or("pending", |passes| if passes { "completed" } else { "failed" });
            self.json.set(&at("status"), Some(word));
        }
        // Left as it was, such a flag would speak for a reopened milestone.
        let is_flag =
            |key: &&'static str| self.json.get(&at(key)).is_some_and(|value| value.is_boolean());
        let flags = Vec::from_iter(["done", "completed"].into_iter().filter(is_flag));
        for flag in &flags {
            self.json.set_value(&at(flag), (mark.passes == Some(true)).into());
        }
        // A file that keeps no times is not given any.
        let is_time =
            |key: &&'static str| !flags.contains(key) && self.json.get(&at(key)).is_some();
        if let Some(key) = ["completed", "completed_at"].into_iter().find(is_time) {
            match mark.passes {
                Some(true) if item.completed.is_some() => {}
                Some(true) => self.json.set(&at(key), Some(&self.now)),
                _ => self.json.set(&at(key), None),
            }
        }
        if let Some(lines) = mark.actual_loc {
            self.json.set_value(&at("actual_loc"), lines.into());
            let total = ["velocity", "actual_total_loc"];
            if let Some(old) = self.json.get(&total).filter(|_| place.len() == 2) {
                let others = old.as_f64().unwrap_or(0.0) - item.actual_loc.unwrap_or(0.0);
                self.json.set_value(&total, (others as i64).saturating_add(lines.into()).into());
            }
        }
        if let Some(note) = &mark.note {
            match self.json.get(&at("notes")) {
                Some(Value::Array(_)) => self.json.update_list(&at("notes"), |_| true, &[note]),
                Some(Value::String(old)) => {
                    self.json.set(&at("notes"), Some(format!("{old}\n{note}").trim_start()))
                }
                None | Some(Value::Null) => self.json.set(&at("notes"), Some(note)),
                Some(_) => self.json.set(&at("note"), Some(note)),
            }
        }
    }

    pub fn set_state(&mut self, state: State) {
        let word = match state {
            State::NotStarted => "not_started",
            State::Paused => "paused",
            State::Completed => "completed",
            State::InProgress | State::Other => "in_progress",
        };
        self.json.set(&["status"], Some(word));
    }

    pub fn set_checkpoint(&mut self, text: &str) {
        self.json.set(&["last_checkpoint"], Some(text));
        self.json.set(&[self.last_session().unwrap_or(LAST_SESSION[0])], Some(&self.now));
    }

    /// Brings the time of the last session up to date, if the file keeps one.
    pub fn touch(&mut self) {
        if let Some(key) = self.last_session() {
            self.json.set(&[key], Some(&self.now));
        }
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.json.into_bytes()
    }

    fn last_session(&self) -> Option<&'static str> {
        LAST_SESSION.into_iter().find(|key| self.json.get(&[key]).is_some())
    }
}

impl NewSprint {
    pub fn item_id(position: usize) -> String {
        format!("M{}", position + 1)
    }

    pub fn to_bytes(&self, now: Timestamp) -> Vec<u8> {
        let features = self.items.iter().enumerate().map(|(position, item)| {
            json!({
                "id": Self::item_id(position),
                "description": item.description,
                "estimated_loc": item.estimated_loc,
                "actual_loc": null,
                "dependencies": item.dependencies,
                "acceptance_criteria": item.criteria,
                "passes": null,
                "started": null,
                "completed": null,
                "notes": null,
            })
        });
        let total = self
            .items
            .iter()
            .filter_map(|item| item.estimated_loc)
            .map(u64::from)
            .reduce(|sum, one| sum + one);
        let per_day = total
            .zip(self.estimated_days)
            .map(|(total, days)| (total as f64 / days).round() as u64);
        let sprint = json!({
            "sprint_id": self.id,
            "title": self.title,
            "status": "not_started",
            "created": iso(now),
            "correlation_id": format!("sprint_{}", self.id),
            "sprint_plan": self.plan,
            "features": features.collect::<Vec<_>>(),
            "velocity": {
                "target_loc_per_day": per_day,
                "estimated_total_loc": total,
                "actual_total_loc": null,
                "estimated_days": self.estimated_days,
            },
            "last_session": iso(now),
            "last_checkpoint": null,
        });
        format!("{sprint:#}\n").into_bytes()
    }
}
