//! Live updates, as server-sent events. They name only topics, and the page then asks again.

use std::convert::Infallible;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::http::header::{HeaderName, SET_COOKIE};
use axum::http::{HeaderMap, Uri};
use axum::response::IntoResponse;
use axum::response::sse::{self, Sse};
use baton_api::{Event, Topic};
use baton_core::sharing::{self, Device};
use baton_core::standing;
use futures::{StreamExt, stream};
use tokio::sync::broadcast::Receiver;
use tokio::time::{Instant, timeout_at};

use crate::refusal::{Answer, too_many};
use crate::served::{News, Served};
use crate::tally::Counted;
use crate::{blocking, signing_in};

/// The page takes a much longer silence for a lost connection.
const HEARTBEAT: Duration = Duration::from_secs(10);
const MOST_OF_ONE_DEVICE: usize = 20;

struct Follower {
    served: Arc<Served>,
    device: Device,
    /// The ID of the project that the page shows.
    shown: String,
    news: Receiver<News>,
    _counted: Counted<String>,
}

/// The stream ends when its device is revoked.
pub(crate) async fn follow(
    State(served): State<Arc<Served>>,
    address: Uri,
    headers: HeaderMap,
) -> Answer {
    let news = served.news.subscribe();
    let device = signing_in::device(&served, &headers).await?;
    let counted = served.streams.enter(device.hash.clone());
    if counted.number > MOST_OF_ONE_DEVICE {
        return Err(too_many("Baton pages open on this device").into());
    }
    // Every visit comes here, so a device that is in use keeps its cookie.
    let cookie = served.cookie.holding(&served.cookie.token_in(&headers).unwrap_or_default());
    let shown = address
        .query()
        .and_then(|query| query.strip_prefix("project="))
        .unwrap_or_default()
        .to_owned();
    let follower = Follower { served, device, shown, news, _counted: counted };
    let later =
        stream::unfold(
            follower,
            |mut follower| async move { Some((follower.next().await?, follower)) },
        );
    let events = stream::iter([None]).chain(later).map(|event| {
        Ok::<_, Infallible>(sse::Event::default().data(serde_json::json!(event).to_string()))
    });
    // Without the second, nginx would hold the events back.
    let headers =
        [(SET_COOKIE, cookie.as_str()), (HeaderName::from_static("x-accel-buffering"), "no")];
    Ok((headers, Sse::new(events)).into_response())
}

impl Follower {
    /// The inner `None` is a heartbeat.
    async fn next(&mut self) -> Option<Option<Event>> {
        let beat = Instant::now() + HEARTBEAT;
        loop {
            let event = match timeout_at(beat, self.news.recv()).await {
                Err(_) => return self.is_still_allowed().await.then_some(None),
                Ok(Ok(News::Access)) if !self.is_still_allowed().await => return None,
                Ok(Ok(news)) => self.event_for(news),
                // It has fallen behind, so anything may have changed.
                Ok(Err(_)) => Some(Event::Changed(vec![
                    Topic::Project,
                    Topic::Projects,
                    Topic::Settings,
                    Topic::Sync,
                ])),
            };
            if event.is_some() {
                return Some(event);
            }
        }
    }

    fn event_for(&self, news: News) -> Option<Event> {
        match news {
            News::Project(root, topic) if self.device.grant.projects.contains(&root) => {
                Event::of_change(topic, standing::id_of(&root) == self.shown)
            }
            News::Personal(name, event) => (name == self.device.grant.name).then_some(event),
            News::Project(..) | News::Access => None,
        }
    }

    async fn is_still_allowed(&self) -> bool {
        let (environment, hash) = (self.served.environment.clone(), self.device.hash.clone());
        matches!(blocking(move || sharing::device(&environment, &hash)).await, Ok(Some(_)))
    }
}
