//! Writes the page's TypeScript from the table: a function for each operation, and every type.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs;

use baton_api::{Effect, Event, Operation, operations};
use heck::ToLowerCamelCase;
use serde_json::json;
use specta::datatype::DataType;
use specta::{Format, FormatError, Type, Types};
use specta_typescript::{Exporter, FrameworkExporter, Typescript};
use specta_util::Remapper;

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../ui/src/backend/bindings.ts");
const HEADER: &str =
    "// scripts/bindings generates this file from baton-api's table. Do not edit it.";

#[test]
fn the_bindings_are_current() {
    let fresh = typescript();
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        fs::write(COMMITTED, &fresh).unwrap();
    }
    let is_current = fs::read_to_string(COMMITTED).unwrap() == fresh;
    assert!(is_current, "The bindings are stale. Run scripts/bindings.");
}

fn typescript() -> String {
    let mut types = Types::default();
    baton_core::Error::definition(&mut types);
    Event::definition(&mut types);
    let commands = Vec::from_iter(operations().map(|row| Command::of(row, &mut types)));
    let values = move |exporter: FrameworkExporter| {
        let commands = String::from_iter(commands.iter().map(|command| command.render(&exporter)));
        let topics = String::from_iter(operations().filter_map(topics_read));
        let roles = String::from_iter(operations().map(least_role));
        let memory_files = json!(BTreeMap::from(baton_core::MEMORY_FILES));
        Ok(Cow::Owned(format!(
            "import {{ call, write }} from \"./transport\";\n\n\
             export const commands = {{\n{commands}}};\n\n\
             /** The commands that only read, each with the topics on which its answer depends. */\n\
             export const topicsRead = {{\n{topics}}} as const;\n\n\
             /** The lowest role that may call each command. */\n\
             export const leastRoles = {{\n{roles}}} as const;\n\n\
             export const memoryFiles = {memory_files} as const;"
        )))
    };
    let exporter = Exporter::from(Typescript::default()).framework_prelude(HEADER);
    exporter.framework_runtime(values).export(&types, AsJson).unwrap()
}

fn topics_read(operation: &Operation) -> Option<String> {
    let Effect::Read(topics) = operation.effect else { return None };
    Some(format!("\t{}: {},\n", operation.name.to_lower_camel_case(), json!(topics)))
}

fn least_role(operation: &Operation) -> String {
    format!("\t{}: {},\n", operation.name.to_lower_camel_case(), json!(operation.least_role))
}

struct Command {
    operation: &'static Operation,
    arguments: Vec<(&'static str, DataType)>,
    output: DataType,
}

impl Command {
    fn of(operation: &'static Operation, types: &mut Types) -> Self {
        let arguments = operation.arguments().map(|(name, of)| (name, of(types))).collect();
        Self { operation, arguments, output: (operation.output)(types) }
    }

    fn render(&self, exporter: &FrameworkExporter) -> String {
        let Operation { name, docs, .. } = self.operation;
        let spelt = |shape| exporter.reference(shape).unwrap();
        let docs =
            if docs.is_empty() { String::new() } else { format!("\t/**{} */\n", docs.concat()) };
        let (parameters, keys): (Vec<_>, Vec<_>) = self
            .arguments
            .iter()
            .map(|(key, shape)| (format!("{key}: {}", spelt(shape)), *key))
            .unzip();
        let sender = if self.operation.effect.writes() { "write" } else { "call" };
        let input =
            if keys.is_empty() { String::new() } else { format!(", {{ {} }}", keys.join(", ")) };
        format!(
            "{docs}\t{}: ({}) => {sender}<{}>(\"{name}\"{input}),\n",
            name.to_lower_camel_case(),
            parameters.join(", "),
            spelt(&self.output),
        )
    }
}

/// Types as serde writes them. Counts have at most 15 digits, which a JavaScript number holds exactly.
struct AsJson;

impl Format for AsJson {
    fn map_types(&self, types: &Types) -> Result<Cow<'_, Types>, FormatError> {
        let types = specta_serde::Format.map_types(types)?.into_owned();
        Ok(Cow::Owned(Remapper::new().dangerous_bigints_as_number().remap_types(types)))
    }

    fn map_type(&self, types: &Types, shape: &DataType) -> Result<Cow<'_, DataType>, FormatError> {
        let shape = specta_serde::Format.map_type(types, shape)?.into_owned();
        Ok(Cow::Owned(Remapper::new().dangerous_bigints_as_number().remap_dt(shape)))
    }
}
