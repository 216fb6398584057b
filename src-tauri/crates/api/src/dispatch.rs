//! The one way into the table, and so the one place where access is checked.

use baton_core::approvers::own_signer;
use baton_core::{Error, Result, access};

use crate::context::Context;
use crate::input::Input;
use crate::operation::CREDENTIALS;
use crate::{Effect, Event, Operation, Role, Session, hints, operations};

/// Runs the operation of this name. `input` is a JSON object of its arguments, and the answer is
/// JSON too. It blocks on files, locks, git and dialogs.
pub fn dispatch(session: &Session, caller: Role, name: &str, input: &str) -> Result<String> {
    find(name)
        .and_then(|operation| run(session, caller, operation, input))
        // The error's output is left out, since a hook may print anything.
        .inspect_err(|error| log::warn!("{}: {}", error.code, error.message))
        .map_err(|error| Error { hint: hints::without_commands(&error.hint), ..error })
}

fn run(session: &Session, caller: Role, operation: &Operation, input: &str) -> Result<String> {
    require_role(caller, operation)?;

    // All input is read first, because finding the signer may make the person's first key.
    let mut input = Input::parse(operation.name, input)?;
    let work = (operation.decode)(&mut input)?;
    let credentials =
        (operation.effect == Effect::Sign).then(|| input.take(CREDENTIALS)).transpose()?;
    input.finish()?;

    let mut context = Context::new(session);
    let writes = matches!(operation.effect, Effect::Write | Effect::Sign);
    if writes {
        access::require_trust(context.project()?)?;
    }
    if let Some(credentials) = credentials {
        context.signer = Some(own_signer(context.project()?, &credentials)?);
    }

    let answer = work(&context);
    if writes {
        context.catch_up();
    }
    let answer = answer?;
    if let Effect::Local(changed @ [_, ..]) = operation.effect {
        session.announce(Event::Changed(changed.to_vec()));
    }
    Ok(answer)
}

fn find(name: &str) -> Result<&'static Operation> {
    operations().find(|operation| operation.name == name).ok_or_else(|| {
        Error::failed(
            "unknown-operation",
            format!("Baton has no operation named {:?}.", format!("{name:.100}")),
            "Check the name. If Baton was updated while it was open, start it again.",
        )
    })
}

fn require_role(caller: Role, operation: &Operation) -> Result<()> {
    (caller >= operation.least_role).then_some(()).ok_or_else(|| {
        Error::refused(
            "not-allowed",
            format!("Your role does not allow the operation {}.", operation.name),
            "Ask the owner of the computer that Baton runs on.",
        )
    })
}
