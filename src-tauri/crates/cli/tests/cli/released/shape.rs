//! The keys and types of a JSON answer, without its data.

use std::collections::BTreeSet;

use serde_json::Value;

use super::frozen::Facts;

/// Programs branch on the values of these, so the values are pinned too.
const KEYS_WITH_NAMED_VALUES: [&str; 10] =
    ["change", "code", "column", "kind", "level", "outcome", "rule", "state", "type", "verdict"];

/// One subject for each place at which objects stand, such as `$.plans[]: id:string goal:null`.
pub fn of(answer: &Value) -> Facts {
    let mut facts = Facts::new();
    add_objects(&mut facts, "$", &[answer]);
    facts
}

/// What a program that relies on `released` would trip over. A key that was only ever null may hold anything.
pub fn broken(released: &Facts, today: &Facts) -> Vec<String> {
    let (mut broken, nothing) = (Vec::new(), BTreeSet::new());
    for (place, before) in released {
        let now = today.get(place).unwrap_or(&nothing);
        let lost = before.difference(now).filter(|fact| match fact.split_once(':') {
            Some((_, "absent")) => false,
            Some((key, "null")) => types(now, key).is_empty(),
            _ => true,
        });
        broken.extend(lost.map(|fact| format!("{place} has lost {fact}")));
        let gained = now.difference(before).filter(|fact| {
            fact.split_once(':').is_some_and(|(key, kind)| match types(before, key)[..] {
                [] => false,
                ["null"] | ["absent", "null"] => kind == "absent",
                _ => true,
            })
        });
        broken.extend(gained.map(|fact| format!("{place} now has {fact}")));
    }
    broken
}

fn types<'a>(facts: &'a BTreeSet<String>, key: &str) -> Vec<&'a str> {
    facts.iter().filter_map(|fact| fact.strip_prefix(key)?.strip_prefix(':')).collect()
}

fn add_objects(facts: &mut Facts, place: &str, values: &[&Value]) {
    let objects = Vec::from_iter(values.iter().filter_map(|value| value.as_object()));
    for key in BTreeSet::from_iter(objects.iter().flat_map(|object| object.keys())) {
        let values = Vec::from_iter(objects.iter().map(|object| object.get(key)));
        // A table's column heads are keys too.
        add_key(facts, place, &key.replace([' ', ':', '='], "_"), &values);
    }
}

fn add_key(facts: &mut Facts, place: &str, key: &str, values: &[Option<&Value>]) {
    let own = facts.entry(place.to_owned()).or_default();
    own.extend(values.iter().map(|value| format!("{key}:{}", type_of(*value))));
    let values = Vec::from_iter(values.iter().flatten().copied());
    if KEYS_WITH_NAMED_VALUES.contains(&key) {
        let is_name =
            |text: &&str| text.chars().all(|c| c.is_ascii_lowercase() || "-_".contains(c));
        let names = values.iter().filter_map(|value| value.as_str()).filter(is_name);
        own.extend(names.map(|name| format!("{key}={name}")));
    }
    add_objects(facts, &format!("{place}.{key}"), &values);
    let lists = values.iter().filter_map(|value| value.as_array());
    let elements = Vec::from_iter(lists.flatten().map(Some));
    if !elements.is_empty() {
        add_key(facts, place, &format!("{key}[]"), &elements);
    }
}

fn type_of(value: Option<&Value>) -> &'static str {
    match value {
        None => "absent",
        Some(Value::Null) => "null",
        Some(Value::Bool(_)) => "boolean",
        Some(Value::Number(number)) if number.is_f64() => "float",
        Some(Value::Number(_)) => "integer",
        Some(Value::String(_)) => "string",
        Some(Value::Array(_)) => "array",
        Some(Value::Object(_)) => "object",
    }
}

#[test]
fn new_keys_pass_and_lost_or_retyped_ones_do_not() {
    let shape = |text: &str| of(&serde_json::from_str(text).unwrap());
    let released = r#"{"note": null, "rows": [{"n": 1, "state": "ok"}]}"#;
    for (old, new, expected) in [
        ("null", r#""text", "more": 1"#, ""),
        ("}]", r#"}, {"n": 2, "state": "new", "more": 1}]"#, ""),
        ("note", "remark", "$ has lost note:null"),
        ("ok", "fine", "$.rows[] has lost state=ok"),
        ("1", "1.5", "$.rows[] has lost n:integer, $.rows[] now has n:float"),
        ("}]", r#"}, {"state": "ok"}]"#, "$.rows[] now has n:absent"),
        ("}]", r#"}, {"n": null, "state": "ok"}]"#, "$.rows[] now has n:null"),
    ] {
        assert_eq!(
            broken(&shape(released), &shape(&released.replace(old, new))).join(", "),
            expected
        );
    }
}
