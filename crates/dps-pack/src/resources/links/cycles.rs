//! Files that lead back to themselves through the files that they name.

use std::ops::ControlFlow;

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_source::Place;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::graph::{find_cycles, reached_from};
use crate::resources::PackData;
use crate::resources::problems::{MAX_LISTED, in_resource, noun, refused};
use crate::{Index, Kind, Resource};

/// How many of a cycle's files its message names.
const MAX_SHOWN: usize = 8;

/// A problem for each reference in loot that closes a cycle. From 26.3 the game refuses one, and before that it warns.
pub(in crate::resources) fn in_loot(index: &Index, data: &PackData) -> Vec<Diagnostic> {
    let links = data.evaluated().into_iter().filter_map(|((registry, id), named)| {
        let named = named.files.iter().filter_map(|it| index.get(&Kind::Entry(it.kind.registry()), &it.id));
        Some((index.get(&Kind::Entry(registry), id)?, named.collect()))
    });
    Links::new(links).report(|cycle| match index.profile().has_reloadable_registries() {
        true => cycle.refusal(index),
        false => cycle.warning("so the game warns and does not follow the reference"),
    })
}

/// A problem for each reference in world generation that closes a cycle, given the files that each file names.
///
/// The game opens the world with such files, unless it has to build a dimension's terrain from them.
pub(in crate::resources) fn in_world<'a>(
    index: &Index,
    named: impl Iterator<Item = (&'a Resource, Vec<&'a Resource>)>,
) -> Vec<Diagnostic> {
    let links = Links::new(named.filter(|(file, _)| Role::of(file).is_some()));
    let roots = (0..links.files.len()).filter(|&node| Role::of(links.files[node]) == Some(Role::Root));
    let is_built = reached_from(&links.graph, roots.collect());
    links.report(|cycle| match Role::of(cycle.file) {
        Some(Role::Decoration) => cycle.warning("so placing it may never end"),
        _ if is_built[cycle.node] => cycle.refusal(index),
        _ => cycle.warning("so the game crashes if a dimension uses it"),
    })
}

/// The part that a file has in generating a world. Other kinds, such as dialogs and pools, may name one another.
#[derive(PartialEq, Eq)]
enum Role {
    /// The game builds it, and all the terrain that it names, as a world opens.
    Root,
    Terrain,
    /// It follows a reference only as it is placed.
    Decoration,
}

impl Role {
    fn of(file: &Resource) -> Option<Self> {
        Some(match (file.kind.name().trim_start_matches("worldgen/"), file.id.vanilla_path()) {
            ("dimension", _)
            | ("world_preset", Some("normal"))
            | ("noise_settings", Some("overworld" | "nether" | "end")) => Self::Root,
            ("noise_settings" | "density_function" | "material_rule" | "material_condition", _) => {
                Self::Terrain
            }
            ("configured_feature" | "placed_feature" | "block_state_provider", _) => Self::Decoration,
            _ => return None,
        })
    }
}

/// Some files, and for each the positions of those among them that it names.
struct Links<'a> {
    files: Vec<&'a Resource>,
    graph: Vec<Vec<usize>>,
}

impl<'a> Links<'a> {
    fn new(links: impl Iterator<Item = (&'a Resource, Vec<&'a Resource>)>) -> Self {
        let links: IndexMap<_, _, FxBuildHasher> = links.map(|link| (link.0.order, link)).collect();
        let positions = |named: &[&Resource]| {
            let mut positions: Vec<_> = named.iter().filter_map(|it| links.get_index_of(&it.order)).collect();
            positions.sort_unstable();
            positions.dedup();
            positions
        };
        let (files, graph) = links.values().map(|(file, named)| (*file, positions(named))).unzip();
        Self { files, graph }
    }

    fn report(&self, diagnose: impl Fn(Cycle<'a>) -> Diagnostic) -> Vec<Diagnostic> {
        let mut problems = Vec::new();
        find_cycles(&self.graph, |nodes| {
            problems.extend(self.describe(nodes).map(&diagnose));
            if problems.len() < MAX_LISTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        problems
    }

    /// Blames the last file of a cycle for naming the first.
    fn describe(&self, nodes: &[usize]) -> Option<Cycle<'a>> {
        let (&node, others) = nodes.split_last()?;
        let name =
            |&other: &usize| format!("the {} `{}`", noun(&self.files[other].kind), self.files[other].id);
        let mut names: Vec<_> = others.iter().take(MAX_SHOWN).map(name).collect();
        names.extend((others.len() > MAX_SHOWN).then(|| "others".to_owned()));
        let cause = match names.is_empty() {
            true => "refers to itself".to_owned(),
            false => format!("refers to itself through {}", names.join(", then ")),
        };
        let file = self.files[node];
        // A file that names the next only through a tag is blamed as a whole.
        let place = file.place_of_id(None, &self.files[nodes[0]].id).or_else(|| file.place_of(""));
        Some(Cycle { node, file, place, cause })
    }
}

/// The file that is blamed for a cycle.
struct Cycle<'a> {
    node: usize,
    file: &'a Resource,
    place: Option<Place>,
    cause: String,
}

impl Cycle<'_> {
    fn refusal(self, index: &Index) -> Diagnostic {
        refused(self.file, self.place, &format!("it {}", self.cause), index.profile())
    }

    fn warning(self, consequence: &str) -> Diagnostic {
        let message = format!("this {} {}, {consequence}", noun(&self.file.kind), self.cause);
        in_resource(self.file, self.place, Diagnostic::new(DiagnosticCode::ReferenceCycle, message))
    }
}
