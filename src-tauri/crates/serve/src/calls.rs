//! One call of the table of operations.

use std::sync::Arc;

use axum::body::Body;
use axum::extract::{Path, State};
use axum::http::{HeaderMap, StatusCode};
use axum::response::IntoResponse;
use base64::prelude::{BASE64_STANDARD, Engine};
use baton_api::{Session, dispatch, permitted};
use baton_core::formats::signing::BrowserKey;
use baton_core::{Browser, Error};
use serde_json::json;

use crate::refusal::{Answer, header, internal, json, text_of, unreadable};
use crate::served::{News, Served};
use crate::signing_in::{self, LARGEST_OF_A_STRANGER};
use crate::writes::{Stage, Write};

/// A document with its earlier version, or a report with its diagrams.
const LARGEST_REQUEST: usize = 8 << 20;

/// A write that has to be signed is answered with 202 and a challenge. The page then sends the same
/// request again, with the signature.
pub(crate) async fn answer(
    State(served): State<Arc<Served>>,
    Path(name): Path<String>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let device = signing_in::device(&served, &headers).await;
    // A stranger's is read too, if it is small, since an unread request would break the connection.
    let input =
        text_of(body, if device.is_ok() { LARGEST_REQUEST } else { LARGEST_OF_A_STRANGER }).await;
    let (device, input) = (device?, input?);
    let mut guest = served.guest(&device);
    let operation = permitted(guest.role.into(), &name)?;
    let bytes_in = |name| BASE64_STANDARD.decode(header(&headers, name)?).ok();
    guest.visitor.key = bytes_in("baton-key").and_then(|point| BrowserKey::from_point(&point));
    let project = header(&headers, "baton-project").map(str::to_owned);

    let (own, person) = (served.clone(), guest.visitor.name.clone());
    let run = move |browser: Option<Arc<dyn Browser>>| {
        let news = own.news.clone();
        let listener = move |event| drop(news.send(News::Personal(person.clone(), event)));
        guest.visitor.browser = browser;
        dispatch(
            &Session::of_guest(&own.projects, guest, project.as_deref(), listener),
            &name,
            &input,
        )
    };
    if !operation.effect.writes() {
        return Ok(json(served.readers.run(move || run(None)).await?));
    }
    let request = header(&headers, "baton-request").ok_or_else(|| Error {
        message:
            "A write needs a Baton-Request header, which names it so that it is done only once."
                .to_owned(),
        ..unreadable()
    })?;
    let write = Write::join_or_start(&served, &device, request, move |browser| run(Some(browser)))?;
    match write.next(bytes_in("baton-signature")).await {
        Stage::Done(outcome) => Ok(json(outcome?)),
        Stage::Unsigned(challenge) => {
            let answer = json!({ "challenge": BASE64_STANDARD.encode(challenge) });
            Ok((StatusCode::ACCEPTED, json(answer.to_string())).into_response())
        }
        Stage::Running => Err(internal().into()),
    }
}
