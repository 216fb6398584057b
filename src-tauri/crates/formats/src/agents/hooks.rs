//! What an agent sends to a hook, and how each one wants to be answered.

use serde_json::{Value, json};

use super::Agent;
use super::calls::{ToolCall, field, text};
use crate::text::Text;

pub const MOST_HOOK_BYTES: u64 = 16 << 20;

pub struct HookInput(Value);

impl HookInput {
    /// An error is a clause that gives the cause.
    pub fn read(bytes: &[u8]) -> Result<Self, String> {
        if bytes.len() as u64 > MOST_HOOK_BYTES {
            return Err("it is larger than 16 MiB".to_owned());
        }
        let text = Text::decode_unparsed(bytes).map_err(|fault| fault.cause)?;
        let value: Value = serde_json::from_str(&text.content)
            .map_err(|cause| format!("it is not JSON ({cause})"))?;
        value.is_object().then_some(Self(value)).ok_or("it is not a JSON object".to_owned())
    }

    /// The folder that the agent is in.
    pub fn folder(&self) -> Option<&str> {
        let own = text(&self.0, &["cwd"]).filter(|folder| !folder.is_empty());
        own.or(self.0["workspace_roots"][0].as_str())
    }

    pub fn session(&self) -> Option<&str> {
        text(&self.0, &["sessionid", "conversationid"])
    }

    pub fn call(&self) -> Result<ToolCall, String> {
        let tool = text(&self.0, &["toolname"]).ok_or("it names no tool")?;
        let input = field(&self.0, &["toolinput", "toolargs"]).unwrap_or(&Value::Null);
        // Copilot sends the arguments as a string of JSON.
        let parsed = input.as_str().and_then(|text| serde_json::from_str(text).ok());
        ToolCall::of_tool(tool, parsed.as_ref().unwrap_or(input))
    }

    /// After a call, whether its tool says that it failed.
    pub fn has_failed(&self) -> bool {
        let result =
            field(&self.0, &["toolresponse", "toolresult", "tooloutput"]).unwrap_or(&Value::Null);
        let has_error = |value| field(value, &["error"]).is_some();
        let exit_code = regex::regex!(r#"(?i)(?:exit[ _]?code"?:|exited with code) ?[1-9]"#);
        has_error(&self.0)
            || has_error(result)
            || result["resultType"] == "failure"
            || (self.call().is_ok_and(|call| call.command.is_some())
                && exit_code.is_match(&result.to_string()))
    }

    /// Whether a hook has already kept the agent from ending. Some agents do not say.
    pub fn is_repeat(&self) -> Option<bool> {
        let counted = || Some(self.0["loop_count"].as_u64()? > 0);
        field(&self.0, &["stophookactive"]).and_then(Value::as_bool).or_else(counted)
    }
}

impl Agent {
    pub fn denial(self, reason: &str) -> Value {
        self.decision("deny", reason)
    }

    /// For a call that a person has approved. Codex takes no such answer, and silence lets the call go on.
    pub fn permission(self, reason: &str) -> Option<Value> {
        (self != Self::Codex).then(|| self.decision("allow", reason))
    }

    /// Keeps it from ending.
    pub fn objection(self, reason: &str) -> Value {
        match self {
            Self::Cursor => json!({ "followup_message": reason }),
            _ => json!({ "decision": "block", "reason": reason }),
        }
    }

    fn decision(self, word: &str, reason: &str) -> Value {
        let own = json!({ "hookEventName": "PreToolUse", "permissionDecision": word, "permissionDecisionReason": reason });
        match self {
            Self::Claude | Self::Codex => json!({ "hookSpecificOutput": own }),
            Self::Gemini => json!({ "decision": word, "reason": reason }),
            Self::Cursor => {
                json!({ "permission": word, "agent_message": reason, "user_message": reason })
            }
            // Its command line reads the first two keys, and VS Code the last.
            Self::Copilot => {
                json!({ "permissionDecision": word, "permissionDecisionReason": reason, "hookSpecificOutput": own })
            }
        }
    }
}
