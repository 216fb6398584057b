//! A tool's description and JSON Schema, from the help text of its commands.
//!
//! The schema is one flat object, since several clients refuse `oneOf` at its top.

use std::any::TypeId;

use clap::{Arg, ArgAction};
use rmcp::model::{JsonObject, ToolAnnotations};
use serde_json::{Value, json};

use super::tools::{BRIEF, OFFSET, TIMEOUT, Tool, is_required};

pub fn describe(tool: &Tool) -> rmcp::model::Tool {
    let (mut description, mut properties) = (tool.about.to_owned(), JsonObject::new());
    let mut required = Vec::new();
    if tool.operations.len() > 1 {
        let names: Vec<_> = tool.operations.iter().map(|operation| operation.0).collect();
        properties.insert("operation".to_owned(), json!({ "type": "string", "enum": names }));
        required.push("operation".to_owned());
    }
    for operation in tool.operations {
        let (about, arguments) = operation.definition();
        let name =
            |arg: &Arg| format!("{}{}", arg.get_id(), if is_required(arg) { "" } else { "?" });
        match tool.operations.len() {
            1 => required.extend(arguments.iter().filter(|arg| is_required(arg)).map(name)),
            _ => {
                let names: Vec<_> = arguments.iter().map(name).collect();
                description += &format!("\n- {}({}): {about}", operation.0, names.join(", "));
            }
        }

        for arg in &arguments {
            let property = properties.entry(arg.get_id().as_str()).or_insert_with(|| property(arg));
            let (said, own) = (property["description"].as_str().unwrap_or_default(), help(arg));
            if !said.contains(&own) {
                property["description"] = format!("{said}. For {}: {own}", operation.0).into();
            }
        }
    }
    if tool.operations.iter().any(|operation| !operation.writes()) {
        let about = "Where to continue in a long answer, as given in the answer's “more” field";
        properties.entry(OFFSET).or_insert(json!({ "type": "integer", "description": about }));
    }
    if !tool.is_prose {
        description += "\nSet “brief” to true for a shorter answer.";
        let about = "Leave out empty values, and the lines that were written";
        properties.insert(BRIEF.to_owned(), json!({ "type": "boolean", "description": about }));
    }
    let mut schema = JsonObject::from_iter([("type".to_owned(), "object".into())]);
    schema.insert("properties".to_owned(), properties.into());
    schema.insert("required".to_owned(), required.into());
    schema.insert("additionalProperties".to_owned(), false.into());
    let annotations =
        ToolAnnotations::new().read_only(tool.is_read_only()).destructive(tool.is_destructive());
    rmcp::model::Tool::new(tool.name, description, schema).with_annotations(annotations)
}

/// A list of words, such as a search's, is one string.
pub fn is_list(arg: &Arg) -> bool {
    matches!(arg.get_action(), ArgAction::Append) && arg.get_id() != "text"
}

fn property(arg: &Arg) -> Value {
    let parsed = arg.get_value_parser().type_id();
    let choices: Vec<_> =
        arg.get_possible_values().iter().map(|one| one.get_name().to_owned()).collect();
    let mut schema = match () {
        () if is_list(arg) => json!({ "type": "array", "items": { "type": "string" } }),
        () if parsed == TypeId::of::<bool>() => json!({ "type": "boolean" }),
        () if parsed == TypeId::of::<u32>() || parsed == TypeId::of::<i32>() => {
            json!({ "type": "integer" })
        }
        () if parsed == TypeId::of::<f64>() => json!({ "type": "number" }),
        () if !choices.is_empty() => json!({ "type": "string", "enum": choices }),
        () => json!({ "type": "string" }),
    };
    schema["description"] = help(arg).into();
    schema
}

fn help(arg: &Arg) -> String {
    let help = arg
        .get_help()
        .map(ToString::to_string)
        .unwrap_or_default()
        .replace("; may be repeated", "");
    match arg.get_default_values() {
        _ if arg.get_id() == TIMEOUT.0 => {
            format!("How long to wait, such as 30s or 2h [default: {}]", TIMEOUT.1)
        }
        [value] if value != "false" => format!("{help} [default: {}]", value.display()),
        _ => help,
    }
}
