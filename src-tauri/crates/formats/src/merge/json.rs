//! A three-way merge of JSON, made as edits of their file so that its layout stays.

use serde_json::Value;

use super::Sides;
use crate::json::{Editor, read_object};
use crate::text::Text;
use crate::words::key;

/// Settles a value that both sides changed, given its name as a `words::key`, ours and theirs.
/// The name `status` has a slash in front at the top level.
type Resolver<'a> = &'a dyn Fn(&str, &Value, &Value) -> Option<Value>;

pub(super) fn merge(sides: Sides, resolver: Resolver) -> Option<Vec<u8>> {
    let read = |bytes: &[u8]| Some(Value::Object(read_object(&Text::decode(bytes).ok()?).ok()?));
    let base = if sides.base.is_empty() { Value::Null } else { read(sides.base)? };
    let mut editor = Editor::open(Text::decode(sides.theirs).ok()?).ok()?;
    apply(&mut editor, &[], [&base, &read(sides.ours)?, &read(sides.theirs)?], resolver)?;
    Some(editor.into_bytes())
}

/// What is absent counts as null.
fn apply(
    editor: &mut Editor,
    path: &[&str],
    [base, ours, theirs]: [&Value; 3],
    resolver: Resolver,
) -> Option<()> {
    if ours == base || ours == theirs {
        return Some(());
    }
    let name =
        if path == ["status"] { "/status".to_owned() } else { key(path.last().unwrap_or(&"")) };
    let ruling = (theirs != base).then(|| resolver(&name, ours, theirs)).flatten();
    match (ruling, ours, theirs) {
        (Some(value), ..) => editor.set_value(path, value),
        (_, Value::Object(own), Value::Object(_)) => {
            let gone =
                base.as_object().into_iter().flatten().filter(|(name, _)| !own.contains_key(*name));
            // The editor cannot remove a member, and a null in its place would not be the same.
            if gone.into_iter().any(|(name, _)| theirs.get(name).is_some()) {
                return None;
            }
            for (name, value) in own {
                apply(
                    editor,
                    &[path, &[name]].concat(),
                    [&base[name], value, &theirs[name]],
                    resolver,
                )?;
            }
        }
        (_, Value::Array(own), Value::Array(other)) => {
            list(editor, path, [base.as_array().map_or(&[], Vec::as_slice), own, other], resolver)?;
        }
        _ if theirs == base => editor.set_value(path, ours.clone()),
        _ => return None,
    }
    Some(())
}

/// Objects are told apart by their ID or name, and other entries by their value.
fn list(
    editor: &mut Editor,
    path: &[&str],
    [base, ours, theirs]: [&[Value]; 3],
    resolver: Resolver,
) -> Option<()> {
    let identity = |entry: &Value| {
        let named = ["id", "phase", "task_id", "name", "description", "task"]
            .iter()
            .find_map(|name| entry.get(name));
        named.unwrap_or(entry).clone()
    };
    let find = |list: &[Value], entry: &Value| {
        list.iter().position(|other| identity(other) == identity(entry))
    };
    if [base, ours, theirs].iter().any(|list| {
        list.iter()
            .enumerate()
            .any(|(at, entry)| entry.is_object() && find(list, entry) != Some(at))
    }) {
        return None;
    }
    for entry in ours {
        match (find(base, entry).map(|at| &base[at]), find(theirs, entry)) {
            (old, Some(at)) => {
                let sides = [old.unwrap_or(&Value::Null), entry, &theirs[at]];
                apply(editor, &[path, &[&at.to_string()]].concat(), sides, resolver)?;
            }
            (None, None) => editor.push(path, entry.clone()),
            (Some(old), None) => (old == entry).then_some(())?,
        }
    }
    let removed: Vec<_> = base.iter().filter(|old| find(ours, old).is_none()).collect();
    if removed.iter().any(|old| find(theirs, old).is_some_and(|at| theirs[at] != **old)) {
        return None;
    }
    if !removed.is_empty() {
        editor.update_list(path, |entry| !removed.contains(&entry), &[]);
    }
    Some(())
}
