//! The page's own files. They hold nothing of any project, so anybody may fetch them.

use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, CONTENT_TYPE};
use axum::response::IntoResponse;
use baton_core::{Error, sharing};
use rust_embed::Embed;

use crate::refusal::Answer;

/// The window's policy, but for where calls go. `style-src` comes last, so that a nonce can follow it.
pub(crate) const POLICY: &str = "default-src 'none'; script-src 'self'; font-src 'self'; img-src 'self' data:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; style-src 'self'";

#[derive(Embed)]
#[folder = "../../../ui/dist"]
struct Files;

/// Each screen's address is answered with the page, which then shows that screen.
pub(crate) async fn file(address: Uri) -> Answer {
    let path = address.path();
    let missing =
        || Error::failed("not-found", "There is nothing at this address.", "Load the page again.");
    if path == "/" || path == "/join" || path.starts_with("/p/") {
        let page = Files::get("index.html").ok_or_else(missing)?;
        let nonce = sharing::new_token().map_err(Error::from)?;
        let page = String::from_utf8_lossy(&page.data)
            .replace("<style ", &format!("<style nonce=\"{nonce}\" "));
        let policy = format!("{POLICY} 'nonce-{nonce}'");
        let headers =
            [(CONTENT_TYPE, "text/html; charset=utf-8"), (CONTENT_SECURITY_POLICY, &policy)];
        return Ok((headers, page).into_response());
    }
    let name = path.strip_prefix("/assets/").filter(|name| !name.contains(['/', '\\']));
    let file = name.and_then(|name| Files::get(&format!("assets/{name}"))).ok_or_else(missing)?;
    // Its name changes whenever it does.
    let headers =
        [(CONTENT_TYPE, file.metadata.mimetype()), (CACHE_CONTROL, "max-age=31536000, immutable")];
    Ok((headers, file.data.clone()).into_response())
}
