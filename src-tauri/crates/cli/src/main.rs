//! `baton`: each command decodes its arguments, calls one function of core and prints the answer.

mod arguments;
mod commands;
mod dispatch;
#[cfg(test)]
mod manual;
mod mcp;
mod options;
mod person;
#[cfg(test)]
mod released;
mod report;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::arguments::{Arguments, Command, usage_error};
use crate::report::Report;

/// Reading a project is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    match Arguments::try_parse() {
        Ok(Arguments { command: Command::Mcp, directory, actor, .. }) => {
            // Standard output is the protocol's alone, whatever --json says.
            let served = mcp::serve(directory, actor);
            report::print(served.map(|()| Report::new((), Vec::new())), false)
        }
        Ok(Arguments { command: Command::Hook(hook), directory, actor, .. }) => {
            commands::agents::hook(&directory, dispatch::environment_of(actor), hook)
        }
        Ok(arguments) => {
            let as_json = arguments.json;
            report::print(dispatch::run(arguments), as_json)
        }
        // A program that asked for JSON gets its usage errors as JSON too.
        Err(usage)
            if usage.use_stderr() && std::env::args_os().any(|argument| argument == "--json") =>
        {
            report::print(Err(usage_error(&usage)), true)
        }
        Err(usage) => usage.exit(),
    }
}
