//! A change's `.openspec.yaml`, and the schema that says where its tasks are.

use globset::{GlobBuilder, GlobMatcher};

use crate::Diagnostic;
use crate::text::Text;
use crate::yaml::{Node, Yaml};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Flags {
    pub skips_specs: bool,
    pub may_retire: bool,
}

/// The files of a change that hold its tasks.
pub struct TaskFiles(GlobMatcher);

impl Flags {
    /// OpenSpec heeds a flag only in a sound file that names its schema.
    pub fn read(text: &Text) -> Result<Self, Diagnostic> {
        let yaml = Yaml::parse(text);
        let flag = |key| yaml.root.text(key).filter(|flag| flag.value != "false");
        let is_sound = yaml.diagnostics.is_empty() && yaml.root.text("schema").is_some();
        let is_set =
            |key| is_sound && flag(key).is_some_and(|flag| flag.value.eq_ignore_ascii_case("true"));
        match flag("skip_specs").filter(|_| !is_set("skip_specs")) {
            Some(flag) => Err(Diagnostic::new(
                flag.line,
                "OpenSpec cannot use its skip_specs setting",
                "Set skip_specs to true or false, and make sure that the file is valid YAML and \
                 names the schema.",
            )),
            None => Ok(Self {
                skips_specs: is_set("skip_specs"),
                may_retire: is_set("retire_capabilities"),
            }),
        }
    }
}

/// The schema that a change's settings or the project's name.
pub fn schema_in(text: &Text) -> Option<String> {
    Yaml::parse(text).root.text("schema").map(|name| name.value.to_owned())
}

impl TaskFiles {
    pub fn in_schema(text: &Text) -> Option<Self> {
        let root = Yaml::parse(text).root;
        let tracked = root.get("apply").and_then(Node::map).and_then(|apply| apply.text("tracks"));
        let by_id = || {
            let mut artifacts = root.get("artifacts")?.items().iter().filter_map(Node::map);
            artifacts
                .find(|one| one.text("id").is_some_and(|id| id.value == "tasks"))?
                .text("generates")
        };
        let glob = GlobBuilder::new(tracked.or_else(by_id)?.value).literal_separator(true).build();
        Some(Self(glob.ok()?.compile_matcher()))
    }

    /// `name` is a path within the change.
    pub fn include(&self, name: &str) -> bool {
        self.0.is_match(name)
    }
}
