//! Real coding agents with no key and no network: a model on loopback plays a script for them.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use serde_json::{Value, json};

use crate::{Sandbox, write_script};

/// It makes one tool call in each turn, and then says that it has finished. It speaks Gemini's API
/// and OpenAI's Responses API.
pub struct ScriptedModel {
    address: String,
    last_request: Arc<Mutex<String>>,
}

impl ScriptedModel {
    /// Each call is a tool's name and its arguments.
    pub fn serve(calls: &[(&str, Value)]) -> Self {
        let calls =
            Vec::from_iter(calls.iter().map(|(name, input)| ((*name).to_owned(), input.clone())));
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let model = Self {
            address: format!("http://{}", listener.local_addr().unwrap()),
            last_request: Arc::default(),
        };
        let last_request = model.last_request.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                answer(stream, &calls, &last_request);
            }
        });
        model
    }

    /// The whole conversation so far, as JSON.
    pub fn heard(&self) -> String {
        self.last_request.lock().unwrap().clone()
    }
}

fn answer(
    mut stream: TcpStream,
    calls: &[(String, Value)],
    last_request: &Mutex<String>,
) -> Option<()> {
    let mut reader = BufReader::new(stream.try_clone().ok()?);
    let head = Vec::from_iter(
        reader.by_ref().lines().map_while(Result::ok).take_while(|line| !line.is_empty()),
    );
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length: ")?.parse().ok())?;
    let mut request = String::new();
    reader.take(length).read_to_string(&mut request).ok()?;
    let next = |result: &str| calls.get(request.matches(result).count());
    let (kind, body) = match &head[0] {
        line if line.contains("/responses") => {
            ("text/event-stream", for_openai(next("\"function_call_output\""), request.len()))
        }
        line if line.contains("stream") => {
            ("text/event-stream", format!("data: {}\n\n", for_gemini(next("\"functionResponse\""))))
        }
        _ => ("application/json", for_gemini(None).to_string()),
    };
    if kind == "text/event-stream" {
        *last_request.lock().unwrap() = request;
    }
    write!(stream, "HTTP/1.1 200 OK\r\ncontent-type: {kind}\r\ncontent-length: {}\r\nconnection: close\r\n\r\n{body}", body.len()).ok()
}

const LAST_WORDS: &str = "I have finished.";

fn for_gemini(call: Option<&(String, Value)>) -> Value {
    let part = call.map_or(
        json!({ "text": LAST_WORDS }),
        |(name, args)| json!({ "functionCall": { "name": name, "args": args } }),
    );
    json!({ "candidates": [{ "finishReason": "STOP", "content": { "role": "model", "parts": [part] } }] })
}

/// A name such as `mcp__baton.lease` is a tool in a namespace.
fn for_openai(call: Option<&(String, Value)>, id: usize) -> String {
    let words = json!({ "type": "message", "role": "assistant", "content": [{ "type": "output_text", "text": LAST_WORDS }] });
    let item = call.map_or(words, |(name, input)| {
        let (namespace, name) = name.split_once('.').map_or((None, name.as_str()), |(space, name)| (Some(space), name));
        json!({ "type": "function_call", "call_id": id.to_string(), "namespace": namespace, "name": name, "arguments": input.to_string() })
    });
    let events = [
        json!({ "type": "response.output_item.done", "item": item }),
        json!({ "type": "response.completed", "response": { "id": id.to_string() } }),
    ];
    events
        .map(|event| format!("event: {}\ndata: {event}\n\n", event["type"].as_str().unwrap()))
        .concat()
}

impl Sandbox {
    /// A `gemini` that asks this model, and has `baton` on its PATH. Baton's settings name it too.
    pub fn install_gemini(&self, model: &ScriptedModel, baton: &Path) -> PathBuf {
        let settings = json!({
            "general": { "enableAutoUpdate": false, "enableAutoUpdateNotification": false },
            "privacy": { "usageStatisticsEnabled": false },
            "telemetry": { "enabled": false },
            "tools": { "useRipgrep": false },
            "security": { "auth": { "selectedType": "gemini-api-key" } },
        });
        self.write("../home/.gemini/settings.json", settings.to_string());
        let variables = format!(
            "GEMINI_API_KEY=none GOOGLE_GEMINI_BASE_URL={} GEMINI_CLI_TRUST_WORKSPACE=true GEMINI_CLI_NO_RELAUNCH=true",
            model.address
        );
        let program = self.wrap("gemini", &variables, "-m gemini-2.5-flash", baton);
        let commands = json!({ "commands": { "gemini": format!("{} --acp", program.display()) } });
        self.write("../config/baton/agents.json", commands.to_string());
        program
    }

    /// Likewise a `codex`, which trusts this project.
    pub fn install_codex(&self, model: &ScriptedModel, baton: &Path) -> PathBuf {
        let settings = format!(
            "model = 'gpt-5.4'\nmodel_provider = 'script'\ncheck_for_update_on_startup = false\n\
             analytics.enabled = false\nfeedback.enabled = false\nfeatures = {{ plugins = false, apps = false }}\n\
             model_providers.script = {{ name = 'script', base_url = '{}/v1', wire_api = 'responses' }}\n\
             projects.'{}'.trust_level = 'trusted'\n",
            model.address,
            self.root.display()
        );
        self.write("../home/.codex/config.toml", settings);
        self.wrap("codex", "", "", baton)
    }

    fn wrap(&self, name: &str, variables: &str, flags: &str, baton: &Path) -> PathBuf {
        let real = format!(
            "{}/../../../target/peers/{name}/node_modules/.bin/{name}",
            env!("CARGO_MANIFEST_DIR")
        );
        assert!(
            Path::new(&real).exists(),
            "{name} is not installed; scripts/test and scripts/test-codex install it"
        );
        let (program, folder) = (self.beside("bin").join(name), baton.parent().unwrap().display());
        write_script(
            &program,
            &format!(r#"PATH="{folder}:$PATH" {variables} exec "{real}" {flags} "$@""#),
        );
        program
    }

    /// A small agent that speaks the Agent Client Protocol. For a prompt it runs `on_prompt`, in which
    /// `reply RESULT` answers and `$line` is the request. Its process ID is in the file `agent-id`.
    pub fn scripted_agent(&self, on_prompt: &str) -> PathBuf {
        let program = self.beside("bin/scripted");
        let script = format!(
            r#"echo $$ > '{}'
echo 'Welcome!'
reply() {{ printf '{{"jsonrpc":"2.0","id":%s,"%s":%s}}\n' "$id" "${{2:-result}}" "$1"; }}
while read -r line; do
  id=$(printf '%s' "$line" | grep -o '"id":[^,}}]*' | head -1 | cut -d: -f2)
  case $line in
    *'"initialize"'*) reply '{{"protocolVersion":1}}' ;;
    *'"session/new"'*) reply '{{"sessionId":"s"}}' ;;
    *'"session/prompt"'*) {on_prompt} ;;
  esac
done
exec sleep 600"#,
            self.beside("agent-id").display()
        );
        write_script(&program, &script);
        program
    }

    pub fn is_agent_running(&self) -> bool {
        let id = std::fs::read_to_string(self.beside("agent-id")).unwrap_or_default();
        let state =
            self.command("ps").args(["-o", "stat=", "-p", id.trim()]).output().unwrap().stdout;
        state.first().is_some_and(|letter| *letter != b'Z')
    }
}
