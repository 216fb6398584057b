use baton_formats::message::{Header, Message};

use super::slot::{MESSAGES, Slot};
use crate::base::paths;
use crate::model::about::About;
use crate::model::role::Role;
use crate::workspace::file::Facts;
use crate::workspace::reader::{Claim, Reader, Reading, Source};

pub(crate) struct Messages;

impl Facts for Header {
    const NAME: &'static str = "message";
}

impl Reader for Messages {
    fn about(&self) -> &'static About {
        &About {
            name: "messages",
            title: "AILANG's messages",
            looked_for: &[(".ailang/state/messages/", "Messages between agents")],
            scopes: &[MESSAGES],
            markers: &[MESSAGES],
            is_also_at_home: true,
            ..About::PLAIN
        }
    }

    fn claim(&self, path: &str, _scopes: &[String]) -> Option<Claim> {
        Slot::at(path).filter(|_| !paths::is_template(path)).map(|_| Claim::to_read(Role::Message))
    }

    fn read(&self, source: &Source) -> Reading {
        let header = Message::read(source.bytes).map(|message| message.header);
        let title = header.as_ref().ok().map(|header| header.subject.clone());
        Reading::state_or_fault(header).titled(title).searched()
    }
}
