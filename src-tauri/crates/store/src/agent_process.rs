//! A coding agent as a child process, spoken to over the Agent Client Protocol.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, ChildStdout, Command, Stdio};
use std::sync::Arc;

use agent_client_protocol::schema::ProtocolVersion;
use agent_client_protocol::v1::ConnectionTo;
use agent_client_protocol::v1::schema::{
    CancelNotification, ContentBlock, InitializeRequest, NewSessionRequest, PermissionOptionKind,
    PromptRequest, RequestPermissionOutcome, RequestPermissionRequest, RequestPermissionResponse,
    SelectedPermissionOutcome, SessionNotification, SetSessionModeRequest, TextContent,
};
use agent_client_protocol::{Agent, Client, Error, ErrorCode, Lines};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, UnboundedSender, unbounded};
use serde_json::{Value, json};

use crate::child::{self, Child};

/// The variable that every program of one run inherits.
const MARK: &str = "BATON_RUN";
const LONGEST_LINE: u64 = 32 << 20;
/// The mode in which an agent asks before it writes or runs anything.
const ASKING_MODE: &str = "default";

#[non_exhaustive]
pub enum Heard {
    /// Its session has begun.
    Ready,
    Update(Value),
    /// It asks whether it may make this tool call.
    Request(Value, Answer),
    /// With the protocol's stop reason.
    TurnEnded(String),
    NeedsSignIn(String),
    Failed(String),
    /// It has closed its output, as it does when it ends.
    Gone,
}

/// Takes whether the call may go on.
pub type Answer = Box<dyn FnOnce(bool) + Send>;
type Listener = Arc<dyn Fn(Heard) + Send + Sync>;

/// Dropping it ends the agent, and the programs that the agent has started.
pub struct AgentProcess {
    child: Child,
    orders: UnboundedSender<Order>,
}

enum Order {
    Prompt(String),
    Cancel,
}

impl AgentProcess {
    /// `server` is an MCP server as the protocol describes it. `listener` is called on other threads.
    pub fn start(
        mut command: Command,
        folder: &Path,
        server: Value,
        errors: File,
        listener: impl Fn(Heard) + Send + Sync + 'static,
    ) -> io::Result<Self> {
        let session: NewSessionRequest =
            serde_json::from_value(json!({ "cwd": folder, "mcpServers": [server] }))?;
        command.current_dir(folder).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(errors);
        child::detach(&mut command);
        let mark = format!("{:032x}", fastrand::u128(..));
        command.env(MARK, &mark);
        let (orders, received) = unbounded();
        let mut process = Self { child: Child::spawn(&mut command)?, orders };
        // Some agents go on when their input closes.
        process.child.end_with_baton(&format!("{MARK}={mark}"))?;
        let pipes = process.child.process.stdin.take().zip(process.child.process.stdout.take());
        let (input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let listener: Listener = Arc::new(listener);
        std::thread::spawn(move || {
            let outcome = futures::executor::block_on(converse(
                input,
                output,
                session,
                received,
                listener.clone(),
            ));
            outcome.unwrap_or_else(|error| listener(failure(error)));
        });
        Ok(process)
    }

    pub fn prompt(&self, text: String) {
        let _ = self.orders.unbounded_send(Order::Prompt(text));
    }

    /// Its output may still be open, in a program that it has started.
    pub fn has_ended(&mut self) -> bool {
        self.child.process.try_wait().is_ok_and(|status| status.is_some())
    }

    /// Asks it to end its turn.
    pub fn cancel(&self) {
        let _ = self.orders.unbounded_send(Order::Cancel);
    }
}

impl Drop for AgentProcess {
    fn drop(&mut self) {
        let _ = self.child.stop();
    }
}

async fn converse(
    input: ChildStdin,
    output: ChildStdout,
    session: NewSessionRequest,
    orders: UnboundedReceiver<Order>,
    listener: Listener,
) -> Result<(), Error> {
    let outgoing = futures::sink::unfold(input, |mut input, line: String| async move {
        writeln!(input, "{line}").map(|()| input)
    });
    let (on_update, on_request) = (listener.clone(), listener.clone());
    Client
        .v1()
        .on_receive_notification(
            async move |notification: SessionNotification, _| {
                on_update(Heard::Update(json!(notification.update)));
                Ok(())
            },
            agent_client_protocol::on_receive_notification!(),
        )
        .on_receive_request(
            async move |request: RequestPermissionRequest, responder, _| {
                let call = json!(request.tool_call);
                let answer = move |may| drop(responder.respond(response(&request, may)));
                on_request(Heard::Request(call, Box::new(answer)));
                Ok(())
            },
            agent_client_protocol::on_receive_request!(),
        )
        .connect_with(Lines::new(Box::pin(outgoing), lines_of(output)), |agent| {
            lead(agent, session, orders, listener)
        })
        .await
}

async fn lead(
    agent: ConnectionTo<Agent>,
    session: NewSessionRequest,
    mut orders: UnboundedReceiver<Order>,
    listener: Listener,
) -> Result<(), Error> {
    agent.send_request(InitializeRequest::new(ProtocolVersion::V1)).block_task().await?;
    let session = agent.send_request(session).block_task().await?;
    let id = session.session_id;
    let would_not_ask = session.modes.is_some_and(|modes| {
        &*modes.current_mode_id.0 != ASKING_MODE
            && modes.available_modes.iter().any(|mode| &*mode.id.0 == ASKING_MODE)
    });
    if would_not_ask {
        agent
            .send_request(SetSessionModeRequest::new(id.clone(), ASKING_MODE))
            .block_task()
            .await?;
    }
    listener(Heard::Ready);
    while let Some(order) = orders.next().await {
        let Order::Prompt(text) = order else {
            agent.send_notification(CancelNotification::new(id.clone()))?;
            continue;
        };
        let prompt =
            PromptRequest::new(id.clone(), vec![ContentBlock::Text(TextContent::new(text))]);
        let (turn, listener) = (agent.send_request(prompt), listener.clone());
        agent.spawn(async move {
            let reason = turn.block_task().await.map(|end| json!(end.stop_reason));
            listener(reason.map_or_else(failure, |reason| {
                Heard::TurnEnded(reason.as_str().unwrap_or_default().to_owned())
            }));
            Ok(())
        })?;
    }
    Ok(())
}

/// Never an option that holds for later calls too, since each call has to be judged.
fn response(request: &RequestPermissionRequest, may: bool) -> RequestPermissionResponse {
    let kind = if may { PermissionOptionKind::AllowOnce } else { PermissionOptionKind::RejectOnce };
    let option = request.options.iter().find(|option| option.kind == kind);
    RequestPermissionResponse::new(option.map_or(RequestPermissionOutcome::Cancelled, |option| {
        RequestPermissionOutcome::Selected(SelectedPermissionOutcome::new(option.option_id.clone()))
    }))
}

/// What is not JSON, such as a banner, is passed over.
fn lines_of(output: ChildStdout) -> UnboundedReceiver<io::Result<String>> {
    let (sender, lines) = unbounded();
    std::thread::spawn(move || {
        let (mut reader, mut line) = (BufReader::new(output), Vec::new());
        while reader
            .by_ref()
            .take(LONGEST_LINE)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
        {
            let text = String::from_utf8_lossy(&std::mem::take(&mut line)).trim().to_owned();
            if text.starts_with('{') && sender.unbounded_send(Ok(text)).is_err() {
                break;
            }
        }
    });
    lines
}

fn failure(error: Error) -> Heard {
    let data = error.data.as_ref().map(Value::to_string).unwrap_or_default();
    let endings = [
        agent_client_protocol::INCOMING_TRANSPORT_CLOSED_REASON,
        agent_client_protocol::CONNECTION_TERMINATED_REASON,
        "Broken pipe",
    ];
    match error.code {
        ErrorCode::AUTH_REQUIRED => Heard::NeedsSignIn(error.message),
        _ if endings.iter().any(|ending| data.contains(ending)) => Heard::Gone,
        _ => Heard::Failed(format!("{} {data}", error.message).trim().to_owned()),
    }
}
