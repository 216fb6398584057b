//! What a row of the table says, and the macro in which rows are written.

use baton_core::approvers::Credentials;
use baton_core::sharing::GuestRole;
use baton_core::{Error, Result};
use serde::Serialize;
use specta::datatype::DataType;
use specta::{Type, Types};

use crate::Topic;
use crate::context::Context;
use crate::input::Input;

/// The argument that every signing operation takes after its own.
pub(crate) const CREDENTIALS: &str = "credentials";

#[non_exhaustive]
pub struct Operation {
    pub name: &'static str,
    /// The lines of the row's doc comment.
    pub docs: &'static [&'static str],
    pub effect: Effect,
    /// This role may call it, and so may those above.
    pub least_role: Role,
    pub output: Describe,
    pub(crate) own_arguments: &'static [(&'static str, Describe)],
    pub(crate) decode: fn(&mut Input) -> Result<Work>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Its answer holds until one of these topics changes.
    Read(&'static [Topic]),
    /// It changes the project, and so may run the project's hooks, which have to be trusted.
    Write,
    /// It is a write that the caller's own key signs. A visitor's key is in their browser.
    Sign,
    /// It acts on this computer and commits nothing. No watcher sees that, so these topics are
    /// announced when it succeeds.
    Local(&'static [Topic]),
    /// Like `Local`, for what each caller has for themselves, such as what they have seen.
    Personal(&'static [Topic]),
}

/// Who calls. Each role may do all that the ones before it may.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Type)]
#[serde(rename = "CallerRole", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    Client,
    Reviewer,
    Lead,
    /// The person at the computer that Baton runs on.
    Owner,
}

impl Effect {
    pub fn writes(self) -> bool {
        matches!(self, Self::Write | Self::Sign)
    }
}

impl From<GuestRole> for Role {
    fn from(role: GuestRole) -> Self {
        match role {
            GuestRole::Lead => Self::Lead,
            GuestRole::Reviewer => Self::Reviewer,
            _ => Self::Client,
        }
    }
}

/// Gives a type's shape, and registers the named types in it.
pub type Describe = fn(&mut Types) -> DataType;

/// A row's function with its arguments bound. It returns JSON.
pub(crate) type Work = Box<dyn FnOnce(&Context) -> Result<String>>;

impl Operation {
    /// The keys of its input, with their types.
    pub fn arguments(&self) -> impl Iterator<Item = (&'static str, Describe)> {
        let credentials: (_, Describe) = (CREDENTIALS, Credentials::definition);
        let is_signed = self.effect == Effect::Sign;
        self.own_arguments.iter().copied().chain(is_signed.then_some(credentials))
    }
}

/// Defines `ROWS`. A row reads:
///
/// ```text
/// EFFECT name(argument: Type, …) -> Output, for ROLE = at NAME |needs| expression;
/// ```
///
/// - The effect is `Read[topics]`, `Write`, `Sign`, `Local[topics]` or `Personal[topics]`; see [`Effect`].
/// - Without `, for ROLE`, only the owner may call it.
/// - With `at NAME` or `at_code_of ITEM`, it runs on the branch or in the worktree that has that.
/// - The needs are any of `project`, `signer`, `session` and `desktop`; see [`Context`].
/// - The expression gives an `Output` or a `Result<Output>`.
macro_rules! rows {
    ($(
        $(#[doc = $doc:literal])*
        $effect:ident $([$($topic:ident),*])? $name:ident($($argument:ident: $type:ty),* $(,)?)
            -> $output:ty $(, for $role:ident)? = $($going:ident $to:tt)? |$($need:ident),*| $body:expr;
    )*) => {
        pub(super) const ROWS: &[$crate::Operation] = &[$({
            const EFFECT: $crate::Effect =
                $crate::Effect::$effect $((&[$($crate::Topic::$topic),*]))?;
            $crate::Operation {
                name: stringify!($name),
                docs: &[$($doc),*],
                effect: EFFECT,
                least_role: $crate::operation::least_role(EFFECT, &[$($crate::Role::$role)?]),
                output: <$output as specta::Type>::definition,
                own_arguments: &[$((stringify!($argument), <$type as specta::Type>::definition)),*],
                decode: |_input| {
                    $(let $argument: $type = _input.take(stringify!($argument))?;)*
                    Ok(Box::new(move |context: &$crate::context::Context| {
                        $(context.$going(&$to)?;)?
                        let _ = context;
                        $(let $need = context.$need()?;)*
                        let outcome = $body;
                        $crate::operation::encode::<$output>(outcome)
                    }))
                },
            }
        }),*];
    };
}
pub(crate) use rows;

/// It runs while the table is compiled, so a row that would lend out the owner's computer does not
/// build.
pub(crate) const fn least_role(effect: Effect, named: &[Role]) -> Role {
    let [role] = named else { return Role::Owner };
    assert!(!matches!(effect, Effect::Local(_)), "only the owner may call this row");
    *role
}

pub(crate) fn encode<T: Serialize>(outcome: impl Outcome<T>) -> Result<String> {
    serde_json::to_string(&outcome.into_result()?).map_err(unsendable)
}

fn unsendable(cause: serde_json::Error) -> Error {
    let message = format!("Baton could not send its answer: {cause}.");
    Error::failed("internal", message, "Report this as a fault in Baton.")
}

/// Lets a row call a function that cannot fail as it calls one that can.
pub(crate) trait Outcome<T> {
    fn into_result(self) -> Result<T>;
}

impl<T> Outcome<T> for T {
    fn into_result(self) -> Result<T> {
        Ok(self)
    }
}

impl<T> Outcome<T> for Result<T> {
    fn into_result(self) -> Result<T> {
        self
    }
}
