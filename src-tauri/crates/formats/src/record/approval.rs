use jiff::Timestamp;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use specta::Type;

use super::{Body, Kind};
use crate::id::Id;
use crate::policy::Policy;
use crate::signing::Signed;

/// An intended write.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Proposal {
    pub action: String,
    pub reason: String,
    pub task: Option<String>,
    /// The evidence.
    pub observations: Vec<String>,
    pub resources: Vec<Resource>,
    /// A unified diff.
    pub patch: Option<String>,
    /// If there is one, the approval allows this command and nothing else.
    pub command: Vec<String>,
    /// The proposal that this one takes the place of.
    pub replaces: Option<String>,
}

/// An intended write.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PlacedProposal {
    #[serde(flatten)]
    pub proposal: Proposal,
    /// Where its command runs, from the project's root, which is `.`. An early record has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub folder: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
pub struct Resource {
    /// A file or folder of the project, `branch:NAME`, or `SCHEME:NAME` for anything elsewhere.
    pub name: String,
    /// `absent` if it does not exist; null for what is elsewhere.
    pub version: Option<String>,
}

/// A person's answer to a proposal.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Decision {
    pub verdict: Verdict,
    pub proposal: String,
    pub note: Option<String>,
    /// A grant has one, and is void without.
    #[schemars(with = "Option<String>", extend("format" = "date-time"))]
    pub expires: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, Type)]
#[serde(rename = "DecisionVerdict", rename_all = "kebab-case")]
pub enum Verdict {
    Grant,
    Reject,
    RequestChanges,
    Revoke,
}

/// A change in who may approve.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Approver {
    pub change: ApproverChange,
    pub name: String,
    /// A public key in OpenSSH's form, without a comment.
    pub key: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum ApproverChange {
    /// Signed with the key itself. The record's ID is the project's.
    First,
    /// A request to join, signed with the key itself.
    Ask,
    Add,
    /// Final for that key. It also turns down a request.
    Remove,
}

/// A person's consent that a pass may close.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SignOff {
    pub stage_plan: Id,
    /// Of the stage-plan and its artifacts.
    pub version: String,
    pub note: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum PolicyChange {
    /// Adds to the policy, which anybody may.
    Tighten(PolicyTerms),
    /// Takes the place of the policy records that its signer had seen.
    Set(Signed<PolicyTerms>),
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct PolicyTerms {
    pub policy: Policy,
    /// The stage-plans that were closed by then, and need no sign-off.
    pub closed: Vec<Id>,
}

impl Proposal {
    pub fn placed(self, folder: Option<String>) -> PlacedProposal {
        PlacedProposal { proposal: self, folder }
    }
}

impl Body for PlacedProposal {
    const KIND: Kind = Kind::Proposal;
}

impl Body for Proposal {
    const KIND: Kind = Kind::Proposal;
}

impl Body for Decision {
    const KIND: Kind = Kind::Decision;
}

impl Body for Approver {
    const KIND: Kind = Kind::Approver;
}

impl Body for SignOff {
    const KIND: Kind = Kind::SignOff;
}

impl Body for PolicyChange {
    const KIND: Kind = Kind::Policy;
}

impl Body for PolicyTerms {
    const KIND: Kind = Kind::Policy;
}
