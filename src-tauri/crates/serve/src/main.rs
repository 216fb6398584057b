//! `baton-serve`: the program that `baton serve` starts. That command has the flags, and checks them.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use baton_core::formats::words::{one_line, visible};
use baton_core::sharing::Serving;
use baton_core::{Environment, ErrorKind, clock_time};
use baton_serve::Server;
use serde::Deserialize;
use serde_json::json;

/// Reading a project is mostly small allocations.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Its one argument, as JSON.
#[derive(Deserialize)]
struct Order {
    serving: Serving,
    projects: Vec<PathBuf>,
    as_json: bool,
}

/// Both allocators keep freed memory, which adds half to the server's peak: Rust's for a second, and
/// glibc's, which git2 and SQLite use, for good. Only these variables change that, and they are read
/// before `main` begins.
#[cfg(unix)]
fn restart_with_thrifty_allocators() {
    const MILLISECONDS_KEPT: &str = "MIMALLOC_PURGE_DELAY";
    const BYTES_KEPT: &str = "MALLOC_TRIM_THRESHOLD_";
    if let (None, Ok(own)) = (std::env::var_os(MILLISECONDS_KEPT), std::env::current_exe()) {
        let mut again = std::process::Command::new(own);
        again
            .args(std::env::args_os().skip(1))
            .envs([(MILLISECONDS_KEPT, "5"), (BYTES_KEPT, "131072")]);
        let _ = baton_core::sharing::run_instead(again);
    }
}

fn main() -> ExitCode {
    #[cfg(unix)]
    restart_with_thrifty_allocators();
    let argument = std::env::args_os().nth(1).unwrap_or_default();
    let Ok(Order { serving, projects, as_json }) =
        serde_json::from_slice(argument.as_encoded_bytes())
    else {
        eprintln!("error: This program is not started directly.\nhint: Run `baton serve`.");
        return ExitCode::from(2);
    };
    let _ = log::set_logger(&Log).map(|()| log::set_max_level(log::LevelFilter::Info));
    let started = serving
        .endpoint()
        .and_then(|at| Server::start(Environment::of_this_process(), at, projects));
    let error = match started {
        Ok(server) => {
            let address = server.address();
            let said = match as_json {
                true => json!({ "address": address }).to_string(),
                false => format!(
                    "Baton is at {address}. Invite somebody with `baton device invite`. Ctrl+C stops the server."
                ),
            };
            let _ = writeln!(std::io::stdout(), "{said}");
            // A write that a signal cuts off is undone or finished by the next one.
            loop {
                std::thread::park();
            }
        }
        Err(error) => error,
    };
    match as_json {
        true => println!(
            "{}",
            json!({ "error": { "code": error.code, "message": error.message, "hint": error.hint } })
        ),
        false => eprintln!("error: {}\nhint: {}", error.message, error.hint),
    }
    ExitCode::from(match error.kind {
        ErrorKind::Refused => 1,
        ErrorKind::Failed => 2,
        ErrorKind::Conflict => 3,
    })
}

/// Only Baton's own lines, since a library's might quote a header.
struct Log;

impl log::Log for Log {
    fn enabled(&self, about: &log::Metadata) -> bool {
        about.target().starts_with("baton_")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let (time, text) =
                (clock_time(Environment::default().now()), record.args().to_string());
            let _ = writeln!(std::io::stderr(), "{time} {}", visible(&one_line(&text)));
        }
    }

    fn flush(&self) {}
}
