//! Verify blocks with their samples looked up: in the file, its siblings, then earlier passes.

use std::collections::HashMap;
use std::ops::Range;

use baton_formats::MAX_PARSED_BYTES;
use baton_formats::markdown::Document;
use baton_formats::text::{Text, line_at};
use baton_formats::verify::{self, Checked, Recount, Sample};
use baton_formats::words::find_word;
use baton_store::{Folder, Hash};

use super::facts::{MOST_SAMPLES, spans_of};
use crate::base::cache::locked;
use crate::base::finding::{Finding, Rule};
use crate::base::paths;
use crate::conventions::stage_pass::facts::PassFile;
use crate::conventions::stage_pass::work::{Pass, Work};
use crate::conventions::stage_pass::{layout, recount};
use crate::model::evidence::{Evidence, Place, SampleLookup};
use crate::workspace::file::File;
use crate::workspace::project::Project;

/// The bounds of one search. Past them a sample is neither found nor missing.
const MOST_FILES: usize = 200;
const MOST_BYTES: usize = 64 * 1024 * 1024;

/// The line on which a version of a file holds an ID.
type Lookups = HashMap<(Hash, String), Option<u32>>;

/// Those of a file that is in no project, whose samples may be in the files beside it.
pub(crate) fn of_lone_file(
    folder: &Folder,
    name: &str,
    document: &Document,
) -> Vec<(Evidence, Recount)> {
    let siblings =
        folder.names_in("").into_iter().filter(|sibling| sibling != name && is_searchable(sibling));
    let candidates: Vec<_> =
        siblings.map(|path| Candidate { path, version: None, is_close: true }).collect();
    look_up_all(name, document, recount::checked_alone(folder, name, document), |samples| {
        search(folder, candidates.iter().cloned(), samples, &mut Lookups::new())
    })
}

pub(crate) fn of_document(
    project: &Project,
    work: &Work,
    path: &str,
    document: &Document,
) -> Vec<(Evidence, Recount)> {
    look_up_all(path, document, recount::checked(work, path, document), |samples| {
        search_from(project, work, path, samples)
    })
}

pub(crate) fn unknown_samples(project: &Project, work: &Work, pass: &Pass) -> Vec<Finding> {
    let mut findings = Vec::new();
    for file in with_samples_elsewhere(work, pass) {
        let samples = &file.facts().samples_elsewhere;
        let lookups = search_from(project, work, &file.path, samples);
        findings.extend(
            samples.iter().zip(lookups).filter(|(_, lookup)| lookup.found == Some(false)).map(
                |(sample, _)| {
                    let message = format!(
                        "The sample {} is not in any result of this stage-plan or an earlier one",
                        sample.id
                    );
                    Rule::VerifySampleUnknown.at(
                        &file.path,
                        sample.line,
                        message,
                        "Check the ID, or ask the agent to add the missing row.",
                    )
                },
            ),
        );
    }
    findings
}

/// The files that name a sample which none of the pass's own results is known to have.
pub(super) fn with_samples_elsewhere<'a>(
    work: &'a Work,
    pass: &'a Pass,
) -> impl Iterator<Item = &'a File> {
    let is_in_a_result = move |sample: &Sample| {
        work.artifacts_of(pass).iter().any(|file| file.facts().samples_here.contains(&sample.id))
    };
    work.files_of(pass)
        .filter(move |file| !file.facts().samples_elsewhere.iter().all(is_in_a_result))
}

fn look_up_all(
    path: &str,
    document: &Document,
    blocks: Vec<Checked>,
    elsewhere: impl Fn(&[Sample]) -> Vec<SampleLookup>,
) -> Vec<(Evidence, Recount)> {
    let spans: Vec<_> = blocks.iter().map(|one| one.block.span.clone()).collect();
    let with_lookups = |Checked { block, recount, .. }| {
        let samples = &block.samples[..block.samples.len().min(MOST_SAMPLES)];
        let lines: Vec<_> =
            samples.iter().map(|sample| document.line_with(&sample.id, &spans)).collect();
        let not_here: Vec<_> = samples
            .iter()
            .zip(&lines)
            .filter(|(_, line)| line.is_none())
            .map(|(sample, _)| sample.clone())
            .collect();
        let mut others = elsewhere(&not_here).into_iter();
        let lookups = samples.iter().zip(lines).filter_map(|(sample, line)| match line {
            Some(line) => Some(SampleLookup::of(
                sample,
                Some(true),
                Some(Place { path: path.to_owned(), line }),
            )),
            None => others.next(),
        });
        (Evidence { samples: lookups.collect(), block }, recount)
    };
    blocks.into_iter().map(with_lookups).collect()
}

#[derive(Clone)]
struct Candidate {
    path: String,
    version: Option<Hash>,
    /// A sibling, as opposed to a file of an earlier pass.
    is_close: bool,
}

fn search_from(
    project: &Project,
    work: &Work,
    path: &str,
    samples: &[Sample],
) -> Vec<SampleLookup> {
    let pass = work.pass_with(path);
    let folder = pass.map(|pass| pass.id).or(layout::pass_of(path).map(|(id, _)| id));
    let candidate = |file: &File, is_close| Candidate {
        path: file.path.clone(),
        version: Some(file.entry.version.clone()),
        is_close,
    };
    let siblings =
        work.artifacts.get(&folder).into_iter().flatten().chain(pass.map(|pass| &pass.file));
    let earlier = work.artifacts.range(..folder).rev().flat_map(|(_, files)| files);
    let candidates = (siblings.filter(|file| file.path != path).map(|file| candidate(file, true)))
        .chain(earlier.map(|file| candidate(file, false)));
    let mut lookups = search(
        &project.folder,
        candidates,
        samples,
        &mut locked(&project.kept.get::<std::sync::Mutex<Lookups>>()),
    );
    // The rows may be in an output that is git-ignored, or that is no artifact.
    let has_other_outputs = pass.is_some_and(|pass| {
        let is_artifact = |output: &str| {
            work.artifacts_of(pass).iter().any(|file| file.path.ends_with(paths::file_name(output)))
        };
        pass.plan()
            .outputs
            .iter()
            .any(|output| !paths::is_markdown(&output.value) && !is_artifact(&output.value))
    });
    for lookup in
        lookups.iter_mut().filter(|lookup| lookup.found == Some(false) && has_other_outputs)
    {
        lookup.found = None;
    }
    lookups
}

fn search(
    folder: &Folder,
    candidates: impl Iterator<Item = Candidate>,
    samples: &[Sample],
    cache: &mut Lookups,
) -> Vec<SampleLookup> {
    const MOST_CACHED: usize = 100_000;
    if cache.len() > MOST_CACHED {
        cache.clear();
    }
    let is_file = |sample: &Sample| sample.id.contains(['/', '.']) && folder.exists(&sample.id);
    let mut places: Vec<_> = samples
        .iter()
        .map(|sample| is_file(sample).then(|| Place { path: sample.id.clone(), line: 1 }))
        .collect();
    let (mut is_complete, mut bytes_read) = (true, 0);
    for (visited, Candidate { path, version, is_close }) in candidates.enumerate() {
        if places.iter().all(Option::is_some) {
            break;
        }
        if visited >= MOST_FILES || bytes_read > MOST_BYTES {
            is_complete = false;
            break;
        }
        if !is_searchable(&path) {
            // A sibling spreadsheet or PDF may hold the row.
            is_complete &= !is_close || crate::workspace::content::is_image(&path);
            continue;
        }
        let mut haystack = None;
        for (sample, place) in samples.iter().zip(&mut places).filter(|(_, place)| place.is_none())
        {
            let key = version.clone().map(|version| (version, sample.id.clone()));
            let line = key.as_ref().and_then(|key| cache.get(key).copied()).unwrap_or_else(|| {
                let haystack = haystack.get_or_insert_with(|| Haystack::read(folder, &path));
                let line = haystack.line_with(&sample.id);
                is_complete &= haystack.is_whole;
                cache.extend(key.filter(|_| haystack.is_whole).map(|key| (key, line)));
                line
            });
            *place = line.map(|line| Place { path: path.clone(), line });
        }
        bytes_read += haystack.map_or(0, |haystack| haystack.size);
    }
    let found = |sample: &Sample, place: &Option<Place>| {
        (place.is_some() || (is_complete && sample.is_exact)).then_some(place.is_some())
    };
    samples
        .iter()
        .zip(places)
        .map(|(sample, place)| SampleLookup::of(sample, found(sample, &place), place))
        .collect()
}

struct Haystack {
    content: Searched,
    size: usize,
    is_whole: bool,
}

enum Searched {
    /// With its verify blocks, which only repeat the claim.
    Markdown(Box<Document>, Vec<Range<usize>>),
    Text(String),
}

impl Haystack {
    fn read(folder: &Folder, path: &str) -> Self {
        let bytes = folder.read(path, MAX_PARSED_BYTES).ok().flatten();
        let is_whole = bytes.as_ref().is_some_and(|bytes| (bytes.len() as u64) < MAX_PARSED_BYTES);
        let bytes = bytes.unwrap_or_default();
        if !paths::is_markdown(path) {
            return Self {
                content: Searched::Text(Text::preview(&bytes)),
                size: bytes.len(),
                is_whole,
            };
        }
        let document = Document::read(&bytes);
        let (blocks, is_whole) =
            (spans_of(&verify::blocks(&document)), is_whole && document.diagnostics.is_empty());
        Self {
            content: Searched::Markdown(Box::new(document), blocks),
            size: bytes.len(),
            is_whole,
        }
    }

    fn line_with(&self, id: &str) -> Option<u32> {
        match &self.content {
            Searched::Markdown(document, blocks) => document.line_with(id, blocks),
            Searched::Text(text) => find_word(text, id).map(|at| line_at(text, at)),
        }
    }
}

impl SampleLookup {
    fn of(sample: &Sample, found: Option<bool>, at: Option<Place>) -> Self {
        Self { id: sample.id.clone(), note: sample.note.clone(), found, at }
    }
}

fn is_searchable(path: &str) -> bool {
    paths::is_markdown(path)
        || crate::workspace::content::is_table(path)
        || matches!(
            paths::extension(path).as_str(),
            "txt" | "json" | "log" | "yaml" | "yml" | "xml" | "sql"
        )
}
