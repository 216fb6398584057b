//! `baton mcp`: the agent's commands as tools, over standard input and output.
//!
//! A call becomes the command line that it stands for, so the two cannot come to differ.

mod call;
mod input;
mod pages;
mod schema;
pub mod tools;
mod wording;

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use baton_core::{Error, Result, cancellable};
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation,
    ListToolsResult, PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities,
    ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler, ServiceExt};
use tokio::task::{JoinError, JoinHandle};

use self::call::Caller;
use self::tools::TOOLS;

const INSTRUCTIONS: &str = "Baton keeps this project's plans, stage-plans, artifacts and approvals \
    in git. Call `brief` first: it says what to work on. If a text mentions a `baton` \
    command, use the tool for the same subject. Only people can approve: ask with `proposal` or \
    `blocker`, then call `wait`.";

struct Handler(Arc<Caller>);

/// Returns when the client hangs up.
pub fn serve(directory: PathBuf, actor: Option<String>) -> Result<()> {
    let failed = |cause: String| {
        let hint = "Have an MCP client start `baton mcp`; `baton setup-agents` sets that up.";
        Error::failed("mcp", format!("The MCP session failed: {cause}."), hint)
    };
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build();
    let runtime = runtime.map_err(|error| failed(error.to_string()))?;
    let served = runtime.block_on(async {
        let handler = Handler(Arc::new(Caller { directory, actor }));
        let session = handler
            .serve((input::readable_lines(), tokio::io::stdout()))
            .await
            .map_err(|error| error.to_string())?;
        session.waiting().await.map(drop).map_err(|error| error.to_string())
    });
    // A commit gets time to end, but a wait for a person is not waited for.
    runtime.shutdown_timeout(Duration::from_secs(2));
    served.map_err(failed)
}

impl ServerHandler for Handler {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("baton", env!("CARGO_PKG_VERSION")))
            .with_instructions(INSTRUCTIONS)
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        Ok(ListToolsResult::with_all_items(TOOLS.iter().map(schema::describe).collect()))
    }

    async fn call_tool(
        &self,
        request: CallToolRequestParams,
        context: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let tool = TOOLS.iter().find(|tool| tool.name == request.name).ok_or_else(|| {
            ErrorData::invalid_params(format!("There is no tool {}.", request.name), None)
        })?;
        let (caller, given) = (Arc::clone(&self.0), request.arguments.unwrap_or_default());
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&is_cancelled);
        let work = tokio::task::spawn_blocking(move || {
            cancellable(flag, || call::answer(&caller, tool, given))
        });
        let outcome = attend(work, &context, &is_cancelled).await;
        let (answer, is_error) =
            outcome.map_err(|fault| ErrorData::internal_error(fault.to_string(), None))?;
        let text = answer["text"].as_str().filter(|_| tool.is_prose);
        let text = text.map(|text| ContentBlock::text(text.to_owned() + &pages::hints(&answer)));
        let mut result = match is_error {
            true => CallToolResult::structured_error(answer),
            false => CallToolResult::structured(answer),
        };
        if let Some(text) = text {
            result.content = vec![text];
        }
        Ok(result.into())
    }
}

/// Passes a cancellation on, and tells a client that asked for progress that the call is still alive.
async fn attend<T>(
    mut work: JoinHandle<T>,
    context: &RequestContext<RoleServer>,
    is_cancelled: &AtomicBool,
) -> Result<T, JoinError> {
    const PAUSE: Duration = Duration::from_secs(2);
    let start = Instant::now();
    loop {
        match context.ct.run_until_cancelled(tokio::time::timeout(PAUSE, &mut work)).await {
            Some(Ok(outcome)) => return outcome,
            Some(Err(_)) => {}
            None => {
                is_cancelled.store(true, Ordering::Relaxed);
                return work.await;
            }
        }
        if let Some(token) = context.meta.get_progress_token() {
            let progress =
                ProgressNotificationParam::new(token, start.elapsed().as_secs_f64().floor());
            let _ = context.peer.notify_progress(progress.with_message("Still waiting")).await;
        }
    }
}
