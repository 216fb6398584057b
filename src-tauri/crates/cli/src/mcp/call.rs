//! Turning a tool's arguments into a command line. No value can become a flag.

use std::any::TypeId;
use std::path::PathBuf;

use baton_core::{Environment, Error, Project, Result};
use clap::{Arg, Parser};
use rmcp::model::JsonObject;
use serde_json::Value;

use super::tools::{Operation, TIMEOUT, Tool, is_required};
use super::{Server, schema};
use crate::arguments::{Arguments, usage_error};
use crate::commands;
use crate::report::Report;

pub fn run(server: &Server, tool: &Tool, mut given: JsonObject) -> Result<Report> {
    // Models often send every field, with nothing in those that they do not mean.
    given.retain(|_, value| !value.is_null() && *value != "" && *value != Value::Array(Vec::new()));
    let operation = chosen(tool, given.remove("operation"))?;
    let (mut flags, mut positions) = (Vec::new(), Vec::new());
    for arg in operation.definition().1 {
        let name = arg.get_id().as_str();
        let value = given.remove(name).or((name == TIMEOUT.0).then(|| TIMEOUT.1.into()));
        let Some(value) = value else {
            if is_required(&arg) {
                return Err(usage(operation, format!("“{name}” is missing.")));
            }
            continue;
        };
        let texts = texts(&arg, value)
            .ok_or_else(|| usage(operation, format!("“{name}” has the wrong type.")))?;
        // A sprint is named by its ID or by its file.
        let names_file =
            name == "sprint" && texts.iter().any(|text| server.directory.join(text).is_file());
        if names_file || arg.get_value_parser().type_id() == TypeId::of::<PathBuf>() {
            let project =
                Project::open_or_begin(&server.directory, Environment::of_this_process())?;
            texts
                .iter()
                .try_for_each(|path| project.require_shared(&server.directory.join(path)))?;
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
    let (directory, actor) = (server.directory.clone(), server.actor.clone());
    commands::run(Arguments { directory, json: true, actor, command })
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
