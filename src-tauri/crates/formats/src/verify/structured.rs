//! A block that is written as JSON, as the lines that YAML would have for it.

use serde_json::Value;

/// `None` unless it is one JSON object.
pub(super) fn as_lines(code: &str) -> Option<String> {
    let value: Value = serde_json::from_str(code).ok().filter(Value::is_object)?;
    let mut lines = String::new();
    write(&value, 0, &mut lines);
    Some(lines)
}

fn write(value: &Value, depth: usize, lines: &mut String) {
    let indent = "  ".repeat(depth);
    match value {
        Value::Object(members) => {
            for (key, member) in members {
                let key =
                    regex::regex!(r"^(total|by|counts?|random)(\p{Lu})").replace(key, "$1 $2");
                match member {
                    Value::Object(_) | Value::Array(_) => {
                        *lines += &format!("{indent}- {key}:\n");
                        write(member, depth + 1, lines);
                    }
                    _ => *lines += &format!("{indent}- {key}: {}\n", in_words(member)),
                }
            }
        }
        Value::Array(entries) => {
            entries.iter().for_each(|entry| *lines += &format!("{indent}- {}\n", in_words(entry)))
        }
        _ => {}
    }
}

/// An object is its values: a sample and its label, or a bucket and its count.
fn in_words(value: &Value) -> String {
    match value {
        Value::String(text) => crate::words::one_line(text),
        Value::Object(members) => Vec::from_iter(members.values().map(in_words)).join(": "),
        Value::Array(entries) => Vec::from_iter(entries.iter().map(in_words)).join(", "),
        other => other.to_string(),
    }
}
