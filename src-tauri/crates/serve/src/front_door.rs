//! What every request has to pass, and what every response carries.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{HeaderMap, Method};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use baton_core::formats::address::{WebAddress, is_loopback};
use baton_core::sharing::Endpoint;
use baton_core::{Error, Result};

use crate::connections::Peer;
use crate::page;
use crate::refusal::{Refusal, header, too_many};
use crate::served::Served;

/// A response that has one of these already keeps its own.
const ALWAYS: [(HeaderName, &str); 6] = [
    (header::CONTENT_SECURITY_POLICY, page::POLICY),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (HeaderName::from_static("cross-origin-opener-policy"), "same-origin"),
    (HeaderName::from_static("cross-origin-resource-policy"), "same-origin"),
];

pub(crate) async fn admit(
    State(served): State<Arc<Served>>,
    request: Request,
    next: Next,
) -> Response {
    let is_surplus = request.extensions().get::<Peer>().is_none_or(|peer| peer.is_surplus);
    let checked = match is_surplus {
        true => Err(too_many("connections to this server")),
        false => check(&served.endpoint, request.method(), request.headers()),
    };
    let mut response = match checked {
        Ok(()) => next.run(request).await,
        Err(error) => ([(header::CONNECTION, "close")], Refusal::from(error)).into_response(),
    };
    for (name, value) in ALWAYS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}

/// The host stops a site that points its own name at this computer. The origin stops one that
/// makes a signed-in browser send a request.
fn check(endpoint: &Endpoint, method: &Method, headers: &HeaderMap) -> Result<()> {
    let scheme = if endpoint.address.is_some() { "https" } else { "http" };
    let asked =
        header(headers, "host").and_then(|host| WebAddress::read(&format!("{scheme}://{host}")));
    let own = asked.filter(|asked| match &endpoint.address {
        Some(address) => asked.origin() == address.origin(),
        None => is_loopback(&asked.host),
    });
    let own = own.ok_or_else(|| {
        Error::refused(
            "wrong-host",
            "Baton does not answer at this address.",
            "Open the address in your invitation. A reverse proxy has to pass the Host header on unchanged.",
        )
    })?;
    let is_own = match headers.get(header::ORIGIN) {
        Some(origin) => *origin == own.origin(),
        None => [Method::GET, Method::HEAD].contains(method),
    };
    is_own.then_some(()).ok_or_else(|| {
        Error::refused(
            "wrong-origin",
            "The request did not come from Baton's own page.",
            "Open Baton's address, and try again there.",
        )
    })
}
