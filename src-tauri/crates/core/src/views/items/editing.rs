//! Changing a card's title, priority, due date and owner, cancelling it, and reopening it.

use baton_formats::day::{Towards, TypedDay};
use baton_formats::words::one_line;
use baton_store::change::Change;
use serde::Deserialize;
use specta::Type;

use super::close::lacks_sign_off;
use super::drafting::{describe, draft, lock_out_its_tool, require_open, require_readable};
use super::moves::{ItemMoved, Mover, make};
use crate::base::error::{Error, Result};
use crate::base::input::required;
use crate::contract::moves::Step;
use crate::ledger::closing::{self, Closing};
use crate::ledger::fields;
use crate::model::column::Column;
use crate::model::field::{Field, Values};
use crate::registry;
use crate::workspace::project::Project;
use crate::workspace::saving::Mode;

const PRIORITIES: [&str; 3] = ["high", "medium", "low"];

/// What is left out stays as it is. An empty text or `none` clears a priority, a due date or an owner.
#[derive(Debug, Clone, Default, Deserialize, Type)]
#[serde(default)]
pub struct ItemEdit {
    pub title: Option<String>,
    pub priority: Option<String>,
    pub due: Option<String>,
    pub owner: Option<String>,
}

pub fn edit(project: &Project, target: &str, edit: &ItemEdit, mode: Mode) -> Result<ItemMoved> {
    make(project, target, Mover::Reviewer, mode, |item| {
        let convention = registry::of(item);
        // A closed stage-plan is part of the record, while other tools let any task be corrected.
        if convention.about().is_foreign { require_readable(item) } else { require_open(item) }?;
        let mut values = edit.values(project)?;
        values.retain(|(field, value)| field.of(item) != *value);
        if values.is_empty() {
            let message = format!("{} already has those values.", item.id);
            return Err(Error::conflict("already-so", message, "Nothing was changed."));
        }
        let told = values.iter().map(|(field, value)| {
            format!("{}: {}", field.name(), if value.is_empty() { "none" } else { value })
        });
        let told = Vec::from_iter(told).join("\n");
        let mut change = Change {
            edits: convention.set_fields(project, item, &mut values)?,
            ..Change::default()
        };
        change.edits.extend(
            values.into_iter().map(|(field, value)| fields::note(project, item, field, value)),
        );
        describe(project, item, &mut change, "edit", None, (Some(&told), None))?;
        Ok(change.into())
    })
}

/// It frees what waits for the item, so the item's lease and the need for a sign-off hold as for a close.
pub fn cancel(
    project: &Project,
    target: &str,
    reason: &str,
    fence: Option<u32>,
    mode: Mode,
) -> Result<ItemMoved> {
    let _locks = lock_out_its_tool(project, target, mode)?;
    let find = || {
        let item = super::find(project, target)?;
        require_open(&item)?;
        Ok(Closing {
            lacks_sign_off: lacks_sign_off(project, &item)?,
            name: item.name,
            path: item.path,
            command: "item",
        })
    };
    let (saved, item) =
        closing::save(project, closing::Request { fence, is_forced: true }, mode, find, || {
            let item = super::find(project, target)?;
            required("reason", reason)?;
            Ok((draft(project, &item, &Step::Cancel { is_cancelled: true, reason })?, item))
        })?;
    Ok(ItemMoved::of(project, item, Vec::new(), saved))
}

/// Finished work goes back to its agent with the reason. Cancelled work can be started again.
pub fn reopen(project: &Project, target: &str, reason: &str, mode: Mode) -> Result<ItemMoved> {
    make(project, target, Mover::Reviewer, mode, |item| {
        require_readable(item)?;
        required("reason", reason)?;
        match item.column {
            Column::Done => draft(project, item, &Step::SendBack { note: reason }),
            Column::Superseded => {
                draft(project, item, &Step::Cancel { is_cancelled: false, reason })
            }
            _ => Err(Error::conflict(
                "already-so",
                format!("{} is not closed.", item.id),
                "Nothing was changed.",
            )),
        }
    })
}

impl ItemEdit {
    fn values(&self, project: &Project) -> Result<Values> {
        let given =
            Field::ALL.into_iter().zip([&self.title, &self.priority, &self.due, &self.owner]);
        let given = given.filter_map(|(field, typed)| Some((field, one_line(typed.as_ref()?))));
        given.map(|(field, typed)| Ok((field, understood(project, field, typed)?))).collect()
    }
}

fn understood(project: &Project, field: Field, typed: String) -> Result<String> {
    match field {
        Field::Title => required("title", &typed),
        _ if typed.is_empty() || typed.eq_ignore_ascii_case("none") => Ok(String::new()),
        Field::Owner => Ok(typed.trim_start_matches('@').to_owned()),
        Field::Priority => PRIORITIES
            .iter()
            .find(|known| known.eq_ignore_ascii_case(&typed))
            .map(|known| (*known).to_owned())
            .ok_or_else(|| {
                Error::failed(
                    "bad-priority",
                    format!("“{typed}” is not a priority."),
                    "Choose high, medium, low or none.",
                )
            }),
        Field::Due => {
            match TypedDay::read(&typed, Some(project.environment.today()), Towards::Future) {
                TypedDay::Day(day) => Ok(day.to_string()),
                other => {
                    let why = if matches!(other, TypedDay::Ambiguous(_)) {
                        "can be read in two ways"
                    } else {
                        "is not a valid date"
                    };
                    Err(Error::failed(
                        "bad-date",
                        format!("“{typed}” {why}."),
                        "Write it like 2027-04-03, or pick a day.",
                    ))
                }
            }
        }
    }
}
