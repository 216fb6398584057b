//! Fitting an answer to a caller that has tools, and no command line.

use baton_core::formats::words::capitalised;
use serde_json::Value;

use super::tools::TOOLS;

/// The keys whose texts are Baton's own advice.
const ADVICE: [&str; 4] = ["hint", "remedy", "remarks", "next_step"];

/// In Baton's advice, each command that a tool stands for becomes that tool.
pub fn name_tools(answer: &mut Value) {
    let Some(members) = answer.as_object_mut() else { return };
    for (key, value) in members {
        let is_advice = ADVICE.contains(&key.as_str());
        let own = match value {
            Value::Array(all) => all.as_mut_slice(),
            one => std::slice::from_mut(one),
        };
        for value in own {
            match value {
                Value::String(text) if is_advice => *text = with_tools(text),
                _ if ["error", "findings", "checks", "finding"].contains(&key.as_str()) => {
                    name_tools(value)
                }
                _ => {}
            }
        }
    }
}

fn with_tools(text: &str) -> String {
    let parts = text.split('`').enumerate().map(|(at, part)| match at % 2 {
        0 => part.to_owned(),
        _ => as_tool(part).unwrap_or_else(|| format!("`{part}`")),
    });
    let named = String::from_iter(parts);
    if named == text {
        return named;
    }
    let mut sentences = named.split("On the command line, ");
    sentences.next().unwrap_or_default().to_owned() + &String::from_iter(sentences.map(capitalised))
}

fn as_tool(code: &str) -> Option<String> {
    let operations =
        || TOOLS.iter().flat_map(|tool| tool.operations.iter().map(move |one| (tool, one)));
    if let Some(flag) = code.strip_prefix("--") {
        let name = flag.split(' ').next()?.replace('-', "_");
        return operations()
            .any(|(_, one)| one.takes(&name))
            .then(|| format!("the argument “{name}”"));
    }
    let line = format!("{} ", code.strip_prefix("baton ")?);
    let (tool, operation) =
        operations().find(|(_, one)| line.starts_with(&format!("{} ", one.1)))?;
    Some(match tool.operations {
        [_] => format!("the tool `{}`", tool.name),
        _ => format!("the tool `{}` (operation “{}”)", tool.name, operation.0),
    })
}

/// Leaves out what is empty and, unless it is a dry run, the lines that a write has changed.
pub fn shorten(answer: &mut Value) {
    if answer["dry_run"] == false {
        let files = answer.get_mut("files").and_then(Value::as_array_mut).into_iter().flatten();
        files.filter_map(Value::as_object_mut).for_each(|file| drop(file.shift_remove("changes")));
    }
    drop_empty(answer);
}

fn drop_empty(value: &mut Value) {
    match value {
        Value::Array(all) => all.iter_mut().for_each(drop_empty),
        Value::Object(members) => members.retain(|key, member| {
            // A message's payload is its sender's.
            if key != "payload" {
                drop_empty(member);
            }
            !member.is_null() && member.as_array().is_none_or(|all| !all.is_empty())
        }),
        _ => {}
    }
}
