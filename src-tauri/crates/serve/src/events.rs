//! Live updates, as server-sent events. They name only topics, and the page then asks again.

use std::collections::VecDeque;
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
/// Pages hear of a change one after another, so that they do not all ask at once.
const BETWEEN_PAGES: Duration = Duration::from_millis(20);
const LONGEST_DELAY: Duration = Duration::from_secs(5);
const MOST_OF_ONE_DEVICE: usize = 20;

struct Follower {
    served: Arc<Served>,
    device: Device,
    /// The ID of the project that the page shows.
    shown: String,
    news: Receiver<News>,
    /// What came between changes, and is not sent yet.
    later: VecDeque<Event>,
    /// Its place in the queue of pages, from 0 to 1.
    place: f64,
    _counted: Counted<String>,
}

struct Revoked;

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
    // The multiples of this number spread evenly, however many there are.
    let place = (served.news.receiver_count() as f64 * 0.618_034).fract();
    let follower =
        Follower { served, device, shown, news, later: VecDeque::new(), place, _counted: counted };
    let later = stream::unfold(follower, |mut follower| async move {
        follower.next().await.ok().map(|event| (event, follower))
    });
    let events = stream::iter([None]).chain(later).map(|event| {
        Ok::<_, Infallible>(sse::Event::default().data(serde_json::json!(event).to_string()))
    });
    // Without the second, nginx would hold the events back.
    let headers =
        [(SET_COOKIE, cookie.as_str()), (HeaderName::from_static("x-accel-buffering"), "no")];
    Ok((headers, Sse::new(events)).into_response())
}

impl Follower {
    /// `None` is a heartbeat.
    async fn next(&mut self) -> Result<Option<Event>, Revoked> {
        if let Some(event) = self.later.pop_front() {
            return Ok(Some(event));
        }
        let beat = Instant::now() + HEARTBEAT;
        loop {
            let Ok(news) = timeout_at(beat, self.news.recv()).await else {
                return self.require_allowed().await.map(|()| None);
            };
            match self.event_for(news.ok()).await? {
                Some(Event::Changed(topics)) => {
                    let others = self.served.news.receiver_count().saturating_sub(1) as u32;
                    let all = (BETWEEN_PAGES * others).min(LONGEST_DELAY);
                    tokio::time::sleep(all.mul_f64(self.place)).await;
                    return Ok(Some(Event::Changed(self.with_later_changes(topics).await?)));
                }
                Some(event) => return Ok(Some(event)),
                None => {}
            }
        }
    }

    async fn with_later_changes(&mut self, mut topics: Vec<Topic>) -> Result<Vec<Topic>, Revoked> {
        while !self.news.is_empty() {
            let news = self.news.recv().await.ok();
            match self.event_for(news).await? {
                Some(Event::Changed(mut more)) => {
                    more.retain(|topic| !topics.contains(topic));
                    topics.extend(more);
                }
                other => self.later.extend(other),
            }
        }
        Ok(topics)
    }

    /// Without `news`, it has fallen behind.
    async fn event_for(&self, news: Option<News>) -> Result<Option<Event>, Revoked> {
        let everything = || {
            Event::Changed(vec![
                Topic::Git,
                Topic::Messages,
                Topic::Project,
                Topic::Projects,
                Topic::Settings,
                Topic::Sync,
            ])
        };
        match news {
            Some(News::Project(root, topic)) if self.device.grant.projects.contains(&root) => {
                Ok(Event::of_change(topic, standing::id_of(&root) == self.shown))
            }
            Some(News::Project(..)) => Ok(None),
            Some(News::Personal(name, event)) => {
                Ok((name == self.device.grant.name).then_some(event))
            }
            Some(News::Access) => self.require_allowed().await.map(|()| None),
            None => self.require_allowed().await.map(|()| Some(everything())),
        }
    }

    async fn require_allowed(&self) -> Result<(), Revoked> {
        let (environment, hash) = (self.served.environment.clone(), self.device.hash.clone());
        let device = blocking(move || sharing::device(&environment, &hash)).await;
        device.ok().flatten().map(drop).ok_or(Revoked)
    }
}
