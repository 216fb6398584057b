//! The one way into the table, and so the one place where access is checked.

use baton_core::approvers::own_signer;
use baton_core::{Error, Result, access};

use crate::context::Context;
use crate::input::Input;
use crate::operation::CREDENTIALS;
use crate::{Effect, Event, Operation, Role, Session, hints, operations};

/// Runs the operation of this name. `input` is a JSON object of its arguments, and the answer is
/// JSON too. It blocks on files, locks, git and dialogs.
pub fn dispatch(session: &Session, name: &str, input: &str) -> Result<String> {
    let run = || run(session, permitted(session.role(), name)?, input);
    let outcome = match &session.guest {
        Some(guest) => guest.visitor.does(run),
        None => run(),
    };
    outcome
        // The error's output is left out, since a hook may print anything.
        .inspect_err(|error| log::warn!("{}: {}", error.code, error.message))
        .map_err(|error| Error { hint: hints::without_commands(&error.hint), ..error })
}

/// The operation of this name, if this role may call it.
pub fn permitted(caller: Role, name: &str) -> Result<&'static Operation> {
    let operation = find(name)?;
    let (message, hint) = match operation.least_role {
        least if caller >= least => return Ok(operation),
        Role::Owner => (
            "This cannot be done from a browser.",
            "Do it on the computer that shares the project.",
        ),
        Role::Lead => ("Only a lead may do this.", "Ask a lead, or ask to be invited as one."),
        _ => ("A client may only read reports.", "Ask the person who invited you."),
    };
    Err(Error::refused("not-allowed", message, hint))
}

fn run(session: &Session, operation: &Operation, input: &str) -> Result<String> {
    // All input is read first, because finding the signer may make the person's first key.
    let mut input = Input::parse(operation.name, input)?;
    let work = (operation.decode)(&mut input)?;
    let credentials =
        (operation.effect == Effect::Sign).then(|| input.take(CREDENTIALS)).transpose()?;
    input.finish()?;

    let mut context = Context::new(session);
    let writes = operation.effect.writes();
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
    if let Effect::Local(changed @ [_, ..]) | Effect::Personal(changed @ [_, ..]) = operation.effect
    {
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
