//! The page and the table of operations over HTTP, for people in a browser. It has no webview.
//!
//! A request passes `connections`, then `front_door`, and for anything but the page's own files `signing_in`.

mod calls;
mod connections;
mod events;
mod front_door;
mod page;
mod readers;
mod refusal;
mod routes;
mod served;
mod signing_in;
mod tally;
mod writes;

use std::net::TcpListener;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use baton_core::sharing::{Endpoint, Running};
use baton_core::{Environment, Error, Result};
use tokio::runtime::{Builder, Runtime};

use crate::connections::Tls;
use crate::served::Served;

/// Each write waits on files and git in a thread of its own.
const MOST_THREADS: usize = 48;

/// It serves until it is dropped.
pub struct Server {
    address: String,
    runtime: Option<Runtime>,
    _running: Running,
}

impl Server {
    /// It serves the projects in `only`, or without any, all that somebody has been invited to.
    pub fn start(environment: Environment, endpoint: Endpoint, only: Vec<PathBuf>) -> Result<Self> {
        let tls = endpoint.tls.clone().map(Tls::read).transpose()?;
        let running = Running::claim(&environment)?;
        let failed = |cause| cannot_listen(&endpoint, cause);
        let listener = TcpListener::bind(endpoint.listen).map_err(failed)?;
        let port = listener.local_addr().map_err(failed)?.port();
        let address = endpoint
            .address
            .as_ref()
            .map_or(format!("http://localhost:{port}"), |own| own.origin());
        running.announce(&environment, &address)?;

        let runtime = Builder::new_multi_thread()
            .worker_threads(2)
            .max_blocking_threads(MOST_THREADS)
            .enable_all()
            .build();
        let runtime = runtime.map_err(failed)?;
        let listener = {
            let _inside = runtime.enter();
            listener
                .set_nonblocking(true)
                .and_then(|()| tokio::net::TcpListener::from_std(listener))
        };
        let listener = listener.map_err(failed)?;
        let served = Arc::new(Served::new(environment, endpoint, &address, only));
        runtime.spawn(served.clone().keep_house());
        runtime.spawn(connections::accept(listener, tls, served));
        log::info!("Serving at {address}");
        Ok(Self { address, runtime: Some(runtime), _running: running })
    }

    pub fn address(&self) -> &str {
        &self.address
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // A write that is under way goes on in its own thread.
        self.runtime
            .take()
            .into_iter()
            .for_each(|runtime| runtime.shutdown_timeout(Duration::from_secs(2)));
    }
}

fn cannot_listen(endpoint: &Endpoint, cause: std::io::Error) -> Error {
    Error::failed(
        "cannot-listen",
        format!("Baton cannot listen at {}: {cause}.", endpoint.listen),
        "Choose another port, above 1023. On the command line, use `--listen`.",
    )
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs what waits on files or git away from the threads that answer requests.
async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    tokio::task::spawn_blocking(work).await.unwrap_or_else(|_| Err(refusal::internal()))
}
