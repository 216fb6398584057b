//! From an invitation to a cookie, and from a cookie to a device.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use axum::Extension;
use axum::body::Body;
use axum::extract::State;
use axum::http::HeaderMap;
use axum::http::header::{COOKIE, SET_COOKIE};
use axum::response::IntoResponse;
use baton_core::formats::address::WebAddress;
use baton_core::sharing::{self, DEVICE_LASTS_SECONDS, Device};
use baton_core::{Error, Mode, Result};
use serde::Deserialize;
use serde_json::json;

use crate::connections::Peer;
use crate::refusal::{Answer, header, json, text_of, unreadable};
use crate::served::Served;
use crate::{blocking, locked};

pub(crate) const LARGEST_OF_A_STRANGER: usize = 4096;
const MOST_FAILURES: u32 = 10;
const FAILURES_COUNT_FOR: Duration = Duration::from_secs(600);

#[derive(Deserialize)]
struct Joining {
    token: String,
    #[serde(default)]
    label: String,
}

/// Says whom an invitation is for, and leaves it unused.
pub(crate) async fn look(
    State(served): State<Arc<Served>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let find = |served: &Served, joining: Joining| {
        sharing::invitation_of(&served.environment, &joining.token)
    };
    let grant = attempt(&served, peer, &headers, body, find).await?.grant;
    let earlier = device(&served, &headers).await.ok().map(|device| device.grant);
    let replaces = earlier
        .filter(|earlier| !grant.adds_to(earlier))
        .map(|earlier| json!({ "name": earlier.name, "role": earlier.role }));
    Ok(json(json!({ "name": grant.name, "role": grant.role, "replaces": replaces }).to_string()))
}

pub(crate) async fn join(
    State(served): State<Arc<Served>>,
    Extension(peer): Extension<Peer>,
    headers: HeaderMap,
    body: Body,
) -> Answer {
    let earlier = device(&served, &headers).await.ok();
    let join = move |served: &Served, Joining { token, label }| {
        let name = sharing::invitation_of(&served.environment, &token)?.grant.name;
        sharing::join(&served.environment, &token, &label, earlier.as_ref())
            .inspect(|_| log::info!("{name} has joined"))
    };
    let token = attempt(&served, peer, &headers, body, join).await?;
    Ok(([(SET_COOKIE, served.cookie.holding(&token))], json("null".to_owned())).into_response())
}

/// The device revokes itself.
pub(crate) async fn leave(State(served): State<Arc<Served>>, headers: HeaderMap) -> Answer {
    let (device, environment) = (device(&served, &headers).await?, served.environment.clone());
    blocking(move || sharing::revoke(&environment, &device.id, Mode::Save)).await?;
    Ok(([(SET_COOKIE, served.cookie.lasting("", 0))], json("null".to_owned())).into_response())
}

/// The device that sent this request.
pub(crate) async fn device(served: &Served, headers: &HeaderMap) -> Result<Device> {
    let (token, environment) =
        (served.cookie.token_in(headers).ok_or_else(signed_out)?, served.environment.clone());
    let found = blocking(move || sharing::device_of(&environment, &token)).await;
    // The cause would name the owner's folders.
    found.inspect_err(|error| log::warn!("{error}")).ok().flatten().ok_or_else(signed_out)
}

fn signed_out() -> Error {
    Error::refused(
        "signed-out",
        "This browser is not signed in, or its access has been revoked.",
        "Open an invitation link from the person who shares the project.",
    )
}

async fn attempt<T: Send + 'static>(
    served: &Arc<Served>,
    peer: Peer,
    headers: &HeaderMap,
    body: Body,
    use_it: impl FnOnce(&Served, Joining) -> Result<T> + Send + 'static,
) -> Result<T> {
    // The proxy adds the last entry, and a caller can forge the others.
    let forwarded = header(headers, "x-forwarded-for").filter(|_| served.endpoint.is_behind_proxy);
    let from = forwarded
        .and_then(|list| list.rsplit(',').next()?.trim().parse().ok())
        .unwrap_or(peer.address);
    let text = text_of(body, LARGEST_OF_A_STRANGER).await?;
    // It counts as a failure until it has worked, so that many at once cannot slip through.
    served.attempts.count(from)?;
    let joining = serde_json::from_str(&text).map_err(|_| unreadable())?;
    let own = served.clone();
    blocking(move || use_it(&own, joining)).await.inspect(|_| served.attempts.forgive(from))
}

/// By address, how many have failed and when the first one did.
#[derive(Default)]
pub(crate) struct Attempts(Mutex<HashMap<IpAddr, (u32, Instant)>>);

impl Attempts {
    fn count(&self, from: IpAddr) -> Result<()> {
        let mut all = locked(&self.0);
        all.retain(|_, (count, since)| *count > 0 && since.elapsed() < FAILURES_COUNT_FOR);
        let (count, _) = all.entry(from).or_insert((0, Instant::now()));
        if *count >= MOST_FAILURES {
            let message = "Too many attempts to sign in from your address have failed.";
            return Err(Error::refused(
                "too-many",
                message,
                "Wait ten minutes, then open your link again.",
            ));
        }
        *count += 1;
        Ok(())
    }

    fn forgive(&self, from: IpAddr) {
        locked(&self.0).entry(from).and_modify(|(count, _)| *count = count.saturating_sub(1));
    }
}

pub(crate) struct Cookie {
    name: String,
    is_secure: bool,
}

impl Cookie {
    /// A browser shares cookies between a host's ports, so the port is in the name.
    pub fn at(address: &str) -> Self {
        let (is_secure, port) =
            WebAddress::read(address).map_or((true, None), |own| (own.is_secure, own.port));
        let prefix = if is_secure { "__Host-" } else { "" };
        Self { name: format!("{prefix}baton-{}", port.unwrap_or(443)), is_secure }
    }

    pub fn token_in(&self, headers: &HeaderMap) -> Option<String> {
        let lines =
            headers.get_all(COOKIE).iter().map(|line| String::from_utf8_lossy(line.as_bytes()));
        let own =
            |pair: &str| Some(pair.trim().strip_prefix(&self.name)?.strip_prefix('=')?.to_owned());
        lines.into_iter().find_map(|line| line.split(';').find_map(own))
    }

    pub fn holding(&self, token: &str) -> String {
        self.lasting(token, DEVICE_LASTS_SECONDS)
    }

    fn lasting(&self, token: &str, seconds: u64) -> String {
        let secure = if self.is_secure { "; Secure" } else { "" };
        format!(
            "{}={token}; Path=/; Max-Age={seconds}; HttpOnly; SameSite=Strict{secure}",
            self.name
        )
    }
}
