//! Turning a tool's arguments into a command line. No value can become a flag.

use std::any::TypeId;
use std::path::PathBuf;

use baton_core::{Environment, Error, Project, Result};
use clap::{Arg, Parser};
use rmcp::model::JsonObject;
use serde_json::Value;

use super::pages::{self, Position};
use super::tools::{BRIEF, OFFSET, Operation, TIMEOUT, Tool, is_required};
use super::{schema, wording};
use crate::arguments::{Arguments, usage_error};
use crate::dispatch;
use crate::report::{self, Report};

/// Whom the calls are made as, and where.
pub struct Caller {
    pub directory: PathBuf,
    pub actor: Option<String>,
}

/// The reply, and whether it holds an error.
pub fn answer(caller: &Caller, tool: &Tool, mut given: JsonObject) -> (Value, bool) {
    // Models often send every field, with nothing in those that they do not mean.
    given.retain(|_, value| !value.is_null() && *value != "" && *value != Value::Array(Vec::new()));
    let is_brief = given.remove(BRIEF).is_some_and(|value| value == true);
    let mut position = Position { offset: 0, is_applied: false, can_go_on: false };
    let outcome = chosen(tool, given.remove("operation")).and_then(|operation| {
        position = position_in(operation, &mut given)?;
        run(caller, operation, given)
    });
    let (mut answer, is_error) = report::as_json(outcome);
    wording::name_tools(&mut answer);
    if is_brief {
        wording::shorten(&mut answer);
    }
    pages::fit(&mut answer, Position { is_applied: position.is_applied || is_error, ..position });
    (answer, is_error)
}

fn position_in(operation: &Operation, given: &mut JsonObject) -> Result<Position> {
    let (is_applied, can_go_on) = (operation.takes(OFFSET), !operation.writes());
    let offset = if is_applied { given.get(OFFSET).cloned() } else { given.remove(OFFSET) };
    let offset = offset
        .map_or(Ok(0), |offset| offset.as_str().map_or(offset.to_string(), str::to_owned).parse());
    let offset = offset.map_err(|_| {
        usage(operation, format!("“{OFFSET}” has to be a whole number, 0 or greater."))
    })?;
    Ok(Position { offset: if can_go_on { offset } else { 0 }, is_applied, can_go_on })
}

fn run(caller: &Caller, operation: &Operation, mut given: JsonObject) -> Result<Report> {
    let (mut flags, mut positions) = (Vec::new(), Vec::new());
    let mut skipped = None;
    for arg in operation.definition().1 {
        let name = arg.get_id().as_str();
        let value = given.remove(name).or((name == TIMEOUT.0).then(|| TIMEOUT.1.into()));
        let Some(value) = value else {
            if is_required(&arg) {
                return Err(usage(operation, format!("“{name}” is missing.")));
            }
            skipped = skipped.or(arg.is_positional().then(|| name.to_owned()));
            continue;
        };
        // It would take the place of the one that is left out.
        if let Some(earlier) = skipped.as_ref().filter(|_| arg.is_positional()) {
            return Err(usage(operation, format!("“{name}” needs “{earlier}” too.")));
        }
        let texts = texts(&arg, value)
            .ok_or_else(|| usage(operation, format!("“{name}” has the wrong type.")))?;
        // A sprint is named by its ID or by its file.
        let names_file =
            name == "sprint" && texts.iter().any(|text| caller.directory.join(text).is_file());
        if names_file || arg.get_value_parser().type_id() == TypeId::of::<PathBuf>() {
            let project =
                Project::open_or_begin(&caller.directory, Environment::of_this_process())?;
            texts
                .iter()
                .try_for_each(|path| project.require_shared(&caller.directory.join(path)))?;
        }
        match (arg.get_long(), arg.get_short()) {
            (Some(long), _) if !arg.get_action().takes_values() => {
                flags.extend((texts == ["true"]).then(|| format!("--{long}")));
            }
            (Some(long), _) => flags.extend(texts.iter().map(|text| format!("--{long}={text}"))),
            (_, Some(short)) => flags.extend(texts.iter().map(|text| format!("-{short}={text}"))),
            _ => positions.extend(texts),
        }
    }
    if let Some((name, _)) = given.iter().find(|(_, value)| **value != false) {
        return Err(usage(operation, format!("There is no argument “{name}” here.")));
    }
    let words = ["baton"].into_iter().chain(operation.1.split(' ')).map(str::to_owned);
    let line = words.chain(flags).chain(["--".to_owned()]).chain(positions);
    let command = Arguments::try_parse_from(line).map_err(|error| usage_error(&error))?.command;
    let (directory, actor) = (caller.directory.clone(), caller.actor.clone());
    dispatch::run(Arguments { directory, json: true, actor, is_tool_call: true, command })
}

fn chosen(tool: &Tool, name: Option<Value>) -> Result<&Operation> {
    let found = match (tool.operations, &name) {
        ([only], None) => Some(only),
        (all, _) => all.iter().find(|one| name.as_ref().is_some_and(|name| name == one.0)),
    };
    found.ok_or_else(|| {
        let names: Vec<_> = tool.operations.iter().map(|operation| operation.0).collect();
        let message =
            format!("The tool {} has no operation {}.", tool.name, name.unwrap_or_default());
        Error::failed("usage", message, format!("Set “operation” to one of: {}.", names.join(", ")))
    })
}

fn texts(arg: &Arg, value: Value) -> Option<Vec<String>> {
    let text = |value: Value| match value {
        Value::String(text) => Some(text),
        Value::Array(_) => None,
        // A message's payload is JSON, and may well come as that.
        Value::Object(_) if arg.get_id() != "payload" => None,
        other => Some(other.to_string()),
    };
    match value {
        Value::Array(values) if schema::is_list(arg) => values.into_iter().map(text).collect(),
        // A dry run that is asked for in other words must not become a real one.
        _ if !arg.get_action().takes_values() && !value.is_boolean() => None,
        one => Some(vec![text(one)?]),
    }
}

fn usage(operation: &Operation, message: String) -> Error {
    let takes =
        if operation.2.is_empty() { "no arguments" } else { &operation.2.replace(' ', ", ") };
    Error::failed("usage", message, format!("“{}” takes {takes}.", operation.0))
}
