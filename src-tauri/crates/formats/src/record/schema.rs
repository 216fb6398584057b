use schemars::{JsonSchema, schema_for};

use super::*;
use crate::signing::{Signed, Statement};

/// The JSON Schema of each kind of record, and of each signed payload, by its file's name.
pub fn schemas() -> Vec<(String, String)> {
    vec![
        record::<Task>(),
        record::<Observation>(),
        record::<PlacedProposal>(),
        record::<Signed<Decision>>(),
        record::<Signed<Approver>>(),
        record::<PolicyChange>(),
        record::<Action>(),
        record::<Verification>(),
        record::<Signed<SignOff>>(),
        record::<Review>(),
        payload::<Decision>(),
        payload::<Approver>(),
        payload::<PolicyTerms>(),
        payload::<SignOff>(),
        payload::<Acceptance>(),
    ]
}

fn record<B: Body + JsonSchema>() -> (String, String) {
    titled::<Record<B>>(B::KIND.name())
}

fn payload<B: Body + JsonSchema>() -> (String, String) {
    titled::<Statement<B>>(format!("{}-payload", B::KIND.name()))
}

fn titled<T: JsonSchema>(name: String) -> (String, String) {
    let mut schema = schema_for!(T);
    schema.insert("title".to_owned(), format!("Baton {name}, format {FORMAT}").into());
    (format!("{name}.schema.json"), format!("{:#}\n", schema.as_value()))
}
