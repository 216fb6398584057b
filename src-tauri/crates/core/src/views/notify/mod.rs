//! Telling a person who is away, by a webhook or by mail: of each new request, and once a day of all.

mod channel;
mod courier;
mod letter;
mod subscriptions;

pub use channel::Channel;
pub use courier::Courier;
pub use subscriptions::{NewSubscription, Subscribed, add, list, remove, send_test};
