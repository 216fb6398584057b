//! Every address that the server answers.

use std::sync::Arc;

use axum::Router;
use axum::middleware::from_fn_with_state;
use axum::routing::{get, post};
use tower_http::compression::CompressionLayer;

use crate::served::Served;
use crate::{calls, events, front_door, page, signing_in};

pub(crate) fn all(served: Arc<Served>) -> Router {
    Router::new()
        .route("/api/invitation", post(signing_in::look))
        .route("/api/join", post(signing_in::join))
        .route("/api/leave", post(signing_in::leave))
        .route("/api/events", get(events::follow))
        .route("/api/call/{name}", post(calls::answer))
        // Only the page's files are compressed. The size of a compressed answer can give its contents away.
        .fallback(get(page::file).layer(CompressionLayer::new()))
        .layer(from_fn_with_state(served.clone(), front_door::admit))
        .with_state(served)
}
