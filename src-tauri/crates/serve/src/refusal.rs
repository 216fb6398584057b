//! An answer or an error, as HTTP carries it.

use std::time::Duration;

use axum::body::{Body, HttpBody};
use axum::http::header::CONTENT_TYPE;
use axum::http::{HeaderMap, StatusCode};
use axum::response::{IntoResponse, Response};
use baton_core::formats::words::number;
use baton_core::{Error, ErrorKind, Result};

const TIME_TO_SEND: Duration = Duration::from_secs(60);

pub(crate) type Answer = Result<Response, Refusal>;

pub(crate) struct Refusal(Box<Error>);

impl From<Error> for Refusal {
    fn from(error: Error) -> Self {
        Self(Box::new(error))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match (self.0.code, self.0.kind) {
            ("signed-out" | "bad-invitation", _) => StatusCode::UNAUTHORIZED,
            ("not-allowed" | "not-shared" | "withheld" | "wrong-origin", _) => {
                StatusCode::FORBIDDEN
            }
            ("unknown-operation" | "not-found", _) => StatusCode::NOT_FOUND,
            ("wrong-host", _) => StatusCode::MISDIRECTED_REQUEST,
            ("too-large", _) => StatusCode::PAYLOAD_TOO_LARGE,
            ("too-slow", _) => StatusCode::REQUEST_TIMEOUT,
            ("too-many", _) => StatusCode::TOO_MANY_REQUESTS,
            ("internal", _) => StatusCode::INTERNAL_SERVER_ERROR,
            (_, ErrorKind::Conflict) => StatusCode::CONFLICT,
            (_, ErrorKind::Refused) => StatusCode::UNPROCESSABLE_ENTITY,
            (_, ErrorKind::Failed) => StatusCode::BAD_REQUEST,
        };
        (status, json(serde_json::json!(self.0).to_string())).into_response()
    }
}

pub(crate) fn json(text: String) -> Response {
    ([(CONTENT_TYPE, "application/json")], text).into_response()
}

pub(crate) fn header<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// A request's body, of at most `limit` bytes.
pub(crate) async fn text_of(body: Body, limit: usize) -> Result<String> {
    let too_large = || {
        let message =
            format!("The request is larger than the limit of {} KiB.", number(limit as u64 / 1024));
        Error::refused(
            "too-large",
            message,
            "Nothing was changed. Send less, or use the desktop app.",
        )
    };
    if body.size_hint().lower() > limit as u64 {
        return Err(too_large());
    }
    let read = tokio::time::timeout(TIME_TO_SEND, axum::body::to_bytes(body, limit)).await;
    let read = read.map_err(|_| {
        Error::failed("too-slow", "The request took over a minute to arrive.", "Try again.")
    })?;
    String::from_utf8(read.map_err(|_| too_large())?.into()).map_err(|_| unreadable())
}

pub(crate) fn unreadable() -> Error {
    Error::failed(
        "bad-input",
        "The request is not in the form that Baton's page sends.",
        "Load the page again.",
    )
}

pub(crate) fn too_many(what: &str) -> Error {
    Error::refused(
        "too-many",
        format!("There are too many {what}."),
        "Wait a moment, then try again.",
    )
}

pub(crate) fn internal() -> Error {
    Error::failed(
        "internal",
        "Something went wrong inside Baton.",
        "Try again, and report the fault if it keeps happening.",
    )
}
