//! `.baton/config.json`: the project's settings.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::gate::{self, Condition};
use crate::policy::{Pattern, Policy};
use crate::text::Text;
use crate::{Diagnostic, json, words};

/// The newest format that this program reads and writes.
pub const FORMAT: u64 = 1;
/// Format 1 with the claims on a branch. A program that would look for them in the ref writes nothing in it.
const FORMAT_WITH_CLAIMS_ON_BRANCH: u64 = 2;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Config {
    /// The format, if it is newer than `FORMAT`. Nothing else is read from such a file.
    pub newer_format: Option<u64>,
    /// By the rule's name as a `words::key`. `None` turns the rule off.
    pub levels: BTreeMap<String, Option<Level>>,
    pub policy: Policy,
    /// Further folders that hold sprints.
    pub sprint_folders: Vec<String>,
    pub gates: BTreeMap<String, Vec<Condition>>,
    /// The tokens that a new session should load at most.
    pub memory_budget: Option<u32>,
    pub coordination: Coordination,
}

/// Where claims are won: in each clone, or on the team's remote.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Coordination {
    #[default]
    Local,
    Remote,
}

/// Where the remote keeps the claims.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum ClaimsPlace {
    #[default]
    Ref,
    Branch,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, specta::Type,
)]
#[serde(rename_all = "kebab-case")]
pub enum Level {
    Error,
    Warning,
}

impl Config {
    pub fn read(bytes: &[u8]) -> Result<Self, Diagnostic> {
        let text = Text::decode(bytes)?;
        let object = json::read_object(&text)?;
        let fault_at = |key: &str, cause: String, remedy: &str| {
            Diagnostic::new(json::line_of(&text, key), cause, remedy)
        };
        let whole = |value: &Value| {
            value.to_string().trim_matches('"').trim_end_matches(".0").parse::<u64>().ok()
        };
        let place = claims_place(&object);
        match json::member(&object, "format").map(whole) {
            Some(Some(FORMAT_WITH_CLAIMS_ON_BRANCH)) if place == Some(ClaimsPlace::Branch) => {}
            Some(Some(format)) if format > FORMAT => {
                return Ok(Self { newer_format: Some(format), ..Self::default() });
            }
            Some(None) => {
                return Err(fault_at(
                    "format",
                    "the setting “format” is not a whole number".into(),
                    "Write \"format\": 1.",
                ));
            }
            _ => {}
        }
        if place.is_none() {
            let cause = "the setting “claims” is neither “ref” nor “branch”".into();
            return Err(fault_at(
                "claims",
                cause,
                "Write \"claims\": \"branch\", or remove the setting.",
            ));
        }
        let (levels, policy) = (levels(&object, &fault_at)?, policy(&object, &fault_at)?);
        let sprint_folders = sprint_folders(&object, &fault_at)?;
        let gates = match json::member(&object, "gates") {
            None | Some(Value::Null) => BTreeMap::new(),
            Some(Value::Object(gates)) => {
                gates.iter().map(|(name, gate)| (name.clone(), gate::in_config(gate))).collect()
            }
            Some(_) => {
                let remedy =
                    "Write the gates like this: {\"deploy\": [\"artifacts/review.md: approved\"]}.";
                return Err(fault_at(
                    "gates",
                    "the setting “gates” is not a JSON object".into(),
                    remedy,
                ));
            }
        };
        let memory_budget = json::number(&object, &["memory_budget"]).map(|tokens| tokens as u32);
        let chosen =
            json::member(&object, "coordination").map(|value| words::key(&value.to_string()));
        let coordination = match chosen.as_deref() {
            None | Some("null" | "local") => Coordination::Local,
            Some("remote") => Coordination::Remote,
            Some(_) => {
                let cause = "the setting “coordination” is neither “local” nor “remote”".into();
                return Err(fault_at("coordination", cause, "Write \"coordination\": \"remote\"."));
            }
        };
        Ok(Self {
            newer_format: None,
            levels,
            policy,
            sprint_folders,
            gates,
            memory_budget,
            coordination,
        })
    }
}

/// The config with this policy, and every other byte as it was.
pub fn with_policy(config: Option<&[u8]>, policy: &Policy) -> Result<Vec<u8>, Diagnostic> {
    let (Config { policy: old, .. }, mut editor) = open(config)?;
    if old.needs_approval != policy.needs_approval {
        editor.set_value(&["policy", "needs_approval"], policy.needs_approval.clone().into());
    }
    if old.needs_sign_off != policy.needs_sign_off {
        editor.set_value(&["policy", "needs_sign_off"], policy.needs_sign_off.into());
    }
    Ok(editor.into_bytes())
}

pub fn with_coordination(
    config: Option<&[u8]>,
    wanted: Coordination,
) -> Result<Vec<u8>, Diagnostic> {
    let (_, mut editor) = open(config)?;
    editor.set_value(&["coordination"], serde_json::json!(wanted));
    Ok(editor.into_bytes())
}

/// Where the shared claims are kept, and a commit that they have had.
pub fn claims(config: &[u8]) -> (ClaimsPlace, Option<String>) {
    let object = Text::decode(config).and_then(|text| json::read_object(&text)).unwrap_or_default();
    let is_commit = |id: &String| id.len() >= 40 && id.bytes().all(|byte| byte.is_ascii_hexdigit());
    (
        claims_place(&object).unwrap_or_default(),
        json::text(&object, &["claims_since"]).filter(is_commit),
    )
}

pub fn with_claims_on_branch(config: Option<&[u8]>) -> Result<Vec<u8>, Diagnostic> {
    let (_, mut editor) = open(config)?;
    editor.set_value(&["format"], FORMAT_WITH_CLAIMS_ON_BRANCH.into());
    editor.set_value(&["claims"], serde_json::json!(ClaimsPlace::Branch));
    Ok(editor.into_bytes())
}

pub fn with_claims_since(config: &[u8], commit: &str) -> Result<Vec<u8>, Diagnostic> {
    let (_, mut editor) = open(Some(config))?;
    editor.set_value(&["claims_since"], commit.into());
    Ok(editor.into_bytes())
}

/// `None` if the setting has no known value.
fn claims_place(config: &Map<String, Value>) -> Option<ClaimsPlace> {
    match json::member(config, "claims").map(|value| words::key(&value.to_string())).as_deref() {
        None | Some("null" | "ref") => Some(ClaimsPlace::Ref),
        Some("branch") => Some(ClaimsPlace::Branch),
        Some(_) => None,
    }
}

/// What the subjects of Baton's commits begin with, if the config says.
pub fn commit_prefix(config: &[u8]) -> Option<String> {
    let object = json::read_object(&Text::decode(config).ok()?).ok()?;
    json::text(&object, &["commit_prefix"])
        .map(|prefix| words::one_line(&prefix))
        .filter(|prefix| !prefix.is_empty())
}

pub fn with_commit_prefix(
    config: Option<&[u8]>,
    prefix: Option<&str>,
) -> Result<Vec<u8>, Diagnostic> {
    let (_, mut editor) = open(config)?;
    editor.set(&["commit_prefix"], prefix);
    Ok(editor.into_bytes())
}

pub(crate) fn open(config: Option<&[u8]>) -> Result<(Config, json::Editor), Diagnostic> {
    let fresh = format!("{{\n  \"format\": {FORMAT}\n}}\n");
    let bytes = config.unwrap_or(fresh.as_bytes());
    Ok((Config::read(bytes)?, json::Editor::open(Text::decode(bytes)?)?))
}

/// Makes the fault at a key, from its cause and remedy.
type FaultAt<'a> = &'a dyn Fn(&str, String, &str) -> Diagnostic;

fn levels(
    config: &Map<String, Value>,
    fault_at: FaultAt,
) -> Result<BTreeMap<String, Option<Level>>, Diagnostic> {
    let remedy = "Write the rules like this: {\"rule-name\": \"warning\"}.";
    let level_of = |(rule, level): (&String, &Value)| {
        let level = match level.as_str().map(words::key).as_deref() {
            Some("error") => Some(Level::Error),
            Some("warning" | "warn") => Some(Level::Warning),
            Some("off") => None,
            _ => {
                let cause = format!("{level} is not a valid level for the rule {rule}");
                return Err(fault_at(rule, cause, "Use \"error\", \"warning\" or \"off\"."));
            }
        };
        Ok((words::key(rule), level))
    };
    match json::member(config, "rules") {
        None | Some(Value::Null) => Ok(BTreeMap::new()),
        Some(Value::Object(rules)) => rules.iter().map(level_of).collect(),
        Some(_) => {
            Err(fault_at("rules", "the setting “rules” is not a JSON object".into(), remedy))
        }
    }
}

fn sprint_folders(
    config: &Map<String, Value>,
    fault_at: FaultAt,
) -> Result<Vec<String>, Diagnostic> {
    let folder = |written: String| {
        let parts: Vec<_> =
            written.split(['/', '\\']).filter(|part| !matches!(*part, "" | ".")).collect();
        let is_inside =
            !written.starts_with('/') && !parts.iter().any(|part| matches!(*part, ".." | ".git"));
        (is_inside && !parts.is_empty()).then(|| parts.join("/")).ok_or_else(|| {
            let cause = format!("“{written}” is not a folder inside the project");
            fault_at(
                "sprint_folders",
                cause,
                "Write the setting like this: \"sprint_folders\": [\"docs/sprints\"].",
            )
        })
    };
    json::texts(config, &["sprint_folders"]).into_iter().map(folder).collect()
}

/// A demand that is misspelt is a fault, since it would otherwise guard nothing.
fn policy(config: &Map<String, Value>, fault_at: FaultAt) -> Result<Policy, Diagnostic> {
    let remedy = "Write the policy like this: {\"needs_approval\": [\"billing/**\"], \
        \"needs_sign_off\": true}.";
    let mut policy = Policy::default();
    let demands = match json::member(config, "policy") {
        None | Some(Value::Null) => return Ok(policy),
        Some(Value::Object(demands)) => demands,
        Some(_) => {
            return Err(fault_at(
                "policy",
                "the setting “policy” is not a JSON object".into(),
                remedy,
            ));
        }
    };
    for (name, value) in demands {
        let unknown =
            || fault_at(name, format!("the policy cannot contain {name}: {value}"), remedy);
        let word = words::key(&value.to_string());
        match (words::key(name).as_str(), word.as_str()) {
            ("needsapproval" | "needssignoff", "null") => {}
            ("needssignoff", "true" | "yes") => policy.needs_sign_off = true,
            ("needssignoff", "false" | "no") => {}
            ("needsapproval", _) => {
                for entry in value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice) {
                    let pattern = entry.as_str().ok_or_else(unknown)?;
                    Pattern::exact(pattern).map_err(|cause| fault_at(name, cause, remedy))?;
                    policy.needs_approval.push(pattern.trim().to_owned());
                }
            }
            _ => return Err(unknown()),
        }
    }
    Ok(policy)
}
