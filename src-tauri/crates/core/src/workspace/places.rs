//! Where Baton keeps its own files, and which of a project's files it never shares.

use baton_formats::record;

use crate::base::paths::file_name;

pub(crate) const OWN: &str = ".baton";
pub(crate) const CONFIG: &str = ".baton/config.json";

pub(crate) const RECORDS: &str = ".baton/records";

pub(crate) const TEST_RUNS: &str = ".baton/test-runs";

pub(crate) const RAW: &str = "workspace/raw";

/// It may hold credentials, so it is in no scope.
pub(crate) const TOOLS: &str = "TOOLS.md";

/// The records' folder in the claims ref.
pub(crate) const RECORDS_IN_REF: &str = "records";

/// The kind and ID of the record at a path.
pub(crate) fn record_at(path: &str) -> Option<(record::Kind, &str)> {
    record_named(path.strip_prefix(RECORDS)?.strip_prefix('/')?)
}

/// The same, from `KIND/ID.json`.
pub(crate) fn record_named(file: &str) -> Option<(record::Kind, &str)> {
    let (kind, id) = file.strip_suffix(".json")?.split_once('/')?;
    Some((record::Kind::named(kind)?, id))
}

pub(crate) fn path_of(file: &str) -> String {
    format!("{RECORDS}/{file}")
}

/// Whether the file may hold credentials or a client's raw data, and so goes into no export.
pub(crate) fn is_never_shared(path: &str) -> bool {
    let path = path.to_lowercase();
    file_name(&path) == TOOLS.to_lowercase() || path.starts_with(&format!("{RAW}/"))
}

/// Whether the file is kept from people in a browser, as are those that git ignores.
pub(crate) fn is_secret(path: &str) -> bool {
    is_never_shared(path) || baton_formats::secrets::is_secret_file(path)
}

/// Whether it is in the records' folder, whatever its name.
pub(crate) fn is_record(path: &str) -> bool {
    crate::base::paths::is_within(path, RECORDS)
}
