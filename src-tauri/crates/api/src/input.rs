//! An operation's arguments, taken one by one from a JSON object.

use baton_core::{Error, Result};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

pub(crate) struct Input {
    operation: &'static str,
    arguments: Map<String, Value>,
}

impl Input {
    pub fn parse(operation: &'static str, json: &str) -> Result<Self> {
        match serde_json::from_str(json) {
            Ok(arguments) => Ok(Self { operation, arguments }),
            Err(cause) => Err(unusable(operation, "it is not a JSON object", Some(cause))),
        }
    }

    /// An argument that may be null may also be left out.
    pub fn take<T: DeserializeOwned>(&mut self, name: &str) -> Result<T> {
        let given = self.arguments.remove(name);
        let is_given = given.is_some();
        serde_json::from_value(given.unwrap_or_default())
            .map_err(|cause| self.bad_argument(name, is_given.then_some(cause)))
    }

    /// Refuses what is left, since a misspelt optional argument would otherwise be ignored.
    pub fn finish(self) -> Result<()> {
        self.arguments.keys().next().map_or(Ok(()), |name| {
            let fault = format!("it has no argument named {:?}", format!("{name:.100}"));
            Err(unusable(self.operation, &fault, None))
        })
    }

    fn bad_argument(&self, name: &str, cause: Option<serde_json::Error>) -> Error {
        let fault = if cause.is_some() { "has the wrong form" } else { "is missing" };
        unusable(self.operation, &format!("the argument {name} {fault}"), cause)
    }
}

/// The cause may quote a passphrase, so it stays out of the message, which is logged.
fn unusable(operation: &str, fault: &str, cause: Option<serde_json::Error>) -> Error {
    let mut error = Error::failed(
        "bad-input",
        format!("The input for {operation} cannot be used: {fault}."),
        "Nothing was changed. Correct the input, then try again.",
    );
    error.output = cause.map(|cause| cause.to_string());
    error
}
