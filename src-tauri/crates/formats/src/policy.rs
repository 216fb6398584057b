//! What a project demands before an agent may act, and the path patterns in which it says so.

use globset::GlobBuilder;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use specta::Type;
use unicode_normalization::UnicodeNormalization;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema, Type)]
pub struct Policy {
    /// Patterns for the paths that no action may write without an approval.
    pub needs_approval: Vec<String>,
    /// A stage-plan closes only with a person's signed sign-off.
    pub needs_sign_off: bool,
}

impl Policy {
    /// All that either demands.
    pub fn and(mut self, other: &Self) -> Self {
        for pattern in &other.needs_approval {
            if !self.needs_approval.contains(pattern) {
                self.needs_approval.push(pattern.clone());
            }
        }
        Self { needs_sign_off: self.needs_sign_off || other.needs_sign_off, ..self }
    }

    pub fn includes(&self, other: &Self) -> bool {
        self.clone().and(other) == *self
    }
}

/// `*` stays within a name and `**` crosses folders. A folder stands for all that is in it, and
/// a lone name with a wildcard, such as `*.sql`, fits at any depth.
pub struct Pattern {
    glob: globset::GlobMatcher,
    /// The folders that it names before its first wildcard.
    start: String,
    ignores_case: bool,
}

impl Pattern {
    /// For what is allowed.
    pub fn exact(text: &str) -> Result<Self, String> {
        Self::new(text, false)
    }

    /// For what is guarded: on some disks `Billing` is `billing`.
    pub fn in_any_case(text: &str) -> Result<Self, String> {
        Self::new(text, true)
    }

    fn new(text: &str, ignores_case: bool) -> Result<Self, String> {
        const WILDCARDS: [char; 4] = ['*', '?', '[', '{'];
        let written = normal(text.trim(), ignores_case).replace('\\', "/");
        let parts: Vec<_> = written.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        let whole = match parts[..] {
            _ if written.is_empty() || parts.contains(&"..") => {
                return Err(format!("“{text}” is not a path in the project"));
            }
            [] => "**".to_owned(),
            [name] if name.contains(WILDCARDS) && !written.trim_end_matches('/').contains('/') => {
                format!("**/{name}")
            }
            _ => parts.join("/"),
        };
        let start: Vec<_> = whole.split('/').take_while(|part| !part.contains(WILDCARDS)).collect();
        let glob = GlobBuilder::new(whole.strip_suffix("/**").unwrap_or(&whole))
            .literal_separator(true)
            .build()
            .map_err(|error| format!("“{text}” is not a valid pattern ({})", error.kind()))?;
        Ok(Self { glob: glob.compile_matcher(), start: start.join("/"), ignores_case })
    }

    /// Whether it fits `path` or a folder that `path` is in.
    pub fn covers(&self, path: &str) -> bool {
        let path = normal(path, self.ignores_case);
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.chain([path.as_str()]).any(|part| self.glob.is_match(part))
    }

    /// Whether it names a place inside `folder`, which need not exist yet.
    pub fn reaches_into(&self, folder: &str) -> bool {
        let folder = normal(folder, self.ignores_case);
        folder == "." || format!("{}/", self.start).starts_with(&format!("{folder}/"))
    }
}

/// The patterns in a line such as `billing, *.{sql,csv}`.
pub fn listed_in(line: &str) -> impl Iterator<Item = &str> {
    let mut depth = 0u32;
    let parts = line.split(move |character| {
        match character {
            '{' | '[' => depth += 1,
            '}' | ']' => depth = depth.saturating_sub(1),
            _ => {}
        }
        depth == 0 && matches!(character, ',' | ';' | '\n')
    });
    parts.map(str::trim).filter(|part| !part.is_empty())
}

fn normal(text: &str, ignores_case: bool) -> String {
    let composed: String = text.replace("//", "/").nfc().collect();
    if ignores_case { composed.to_lowercase() } else { composed }
}
