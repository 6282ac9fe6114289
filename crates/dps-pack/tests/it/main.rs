//! Packs as the engine loads them.

mod corpus;
mod index;
mod metadata;
mod patterns;
mod sources;
mod tags;

use dps_game::{Id, Profile};
use dps_pack::{Index, Kind, Pack, Problem, ProblemCode};

const METADATA: &str = r#"{"pack": {"description": "", "pack_format": 61}}"#;

fn profile(id: &str) -> &'static Profile {
    Profile::by_id(id).expect("a supported version")
}

fn id(text: &str) -> Id {
    Id::parse(text).expect("a valid id")
}

/// A pack for 1.21.4, unless `files` has its own `pack.mcmeta`.
fn pack(files: &[(&str, &str)]) -> Pack {
    Pack::from_files("demo", [&[("pack.mcmeta", METADATA)], files].concat()).expect("valid metadata")
}

fn index(packs: &[Pack]) -> Index {
    Index::new(profile("1.21.4"), packs)
}

fn codes(problems: &[Problem]) -> Vec<ProblemCode> {
    problems.iter().map(|problem| problem.code).collect()
}

/// Each function in use, as `id=text`.
fn functions(index: &Index) -> Vec<String> {
    let describe =
        |resource: &dps_pack::Resource| format!("{}={}", resource.id, resource.text().expect("readable"));
    index.active(&Kind::FUNCTION).map(describe).collect()
}
