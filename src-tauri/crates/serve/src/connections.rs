//! Accepting connections, within limits, and encrypting them.

use std::net::IpAddr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use axum::{Extension, Router};
use baton_core::{Error, Result};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::TcpListener;
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};

use crate::routes;
use crate::served::Served;
use crate::tally::Tally;

const MOST_CONNECTIONS: usize = 2000;
/// A proxy and this computer itself stand for everybody, and so have only the limit above.
const MOST_FROM_ONE_ADDRESS: usize = 200;
/// So many more are told why they are refused. Any beyond those are simply closed.
const MOST_REFUSED: usize = 50;
/// For a handshake, for a request's headers, and between two requests.
const PATIENCE: Duration = Duration::from_secs(15);
const LARGEST_HEADERS: usize = 32 * 1024;

#[derive(Clone, Copy)]
pub(crate) struct Peer {
    pub address: IpAddr,
    /// It is beyond a limit.
    pub is_surplus: bool,
}

pub(crate) async fn accept(listener: TcpListener, mut tls: Option<Tls>, served: Arc<Served>) {
    let (routes, all, by_address) =
        (routes::all(served.clone()), Tally::default(), Tally::default());
    loop {
        let Ok((stream, from)) = listener.accept().await else {
            // The process may be out of open files.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let address = from.ip().to_canonical();
        let is_shared = address.is_loopback() || served.endpoint.is_behind_proxy;
        let (in_all, in_own) = (all.enter(()), by_address.enter(address));
        let own_limit = if is_shared { MOST_CONNECTIONS } else { MOST_FROM_ONE_ADDRESS };
        let surplus = in_all
            .number
            .saturating_sub(MOST_CONNECTIONS)
            .max(in_own.number.saturating_sub(own_limit));
        if surplus > MOST_REFUSED {
            continue;
        }
        let _ = stream.set_nodelay(true);
        let (routes, peer) = (routes.clone(), Peer { address, is_surplus: surplus > 0 });
        let acceptor = tls.as_mut().map(Tls::current);
        tokio::spawn(async move {
            let _counted = (in_all, in_own);
            let Some(acceptor) = acceptor else { return serve(stream, routes, peer).await };
            if let Ok(Ok(stream)) = tokio::time::timeout(PATIENCE, acceptor.accept(stream)).await {
                serve(stream, routes, peer).await;
            }
        });
    }
}

async fn serve(
    stream: impl AsyncRead + AsyncWrite + Unpin + Send + 'static,
    routes: Router,
    peer: Peer,
) {
    let service = TowerToHyperService::new(routes.layer(Extension(peer)));
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(LARGEST_HEADERS);
    // A browser that goes away is no fault.
    let _ = http.serve_connection(TokioIo::new(stream), service).await;
}

pub(crate) struct Tls {
    files: (PathBuf, PathBuf),
    written: Option<SystemTime>,
    acceptor: TlsAcceptor,
}

impl Tls {
    /// From the PEM files of a certificate's chain and of its key.
    pub fn read(files: (PathBuf, PathBuf)) -> Result<Self> {
        let (certificate, key) = &files;
        let unusable = |path: &Path, cause: &dyn std::fmt::Display| {
            let hint =
                "Give the certificate's full chain and its own private key, both in PEM format.";
            Error::failed(
                "bad-certificate",
                format!("{} cannot be used: {cause}.", path.display()),
                hint,
            )
        };
        let written = time_of(certificate);
        let chain = CertificateDer::pem_file_iter(certificate)
            .and_then(Iterator::collect::<Result<Vec<_>, _>>);
        let chain = chain.map_err(|cause| unusable(certificate, &cause))?;
        let private = PrivateKeyDer::from_pem_file(key).map_err(|cause| unusable(key, &cause))?;
        #[expect(
            deprecated,
            reason = "the other provider is a large C library, which is hard to build for other systems"
        )]
        let provider = Arc::new(tokio_rustls::rustls::crypto::ring::default_provider());
        let config = ServerConfig::builder_with_provider(provider)
            .with_safe_default_protocol_versions()
            .and_then(|config| config.with_no_client_auth().with_single_cert(chain, private));
        let acceptor = Arc::new(config.map_err(|cause| unusable(certificate, &cause))?).into();
        Ok(Self { files, written, acceptor })
    }

    /// A renewed certificate is taken up as soon as its key is there too.
    fn current(&mut self) -> TlsAcceptor {
        if time_of(&self.files.0) != self.written
            && let Ok(renewed) = Self::read(self.files.clone())
        {
            *self = renewed;
        }
        self.acceptor.clone()
    }
}

fn time_of(file: &Path) -> Option<SystemTime> {
    file.metadata().ok()?.modified().ok()
}
