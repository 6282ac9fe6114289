//! Biomes that disagree on the order of the features that they share.
//!
//! The game puts the features of all of a dimension's biomes into one order for each step of generation, and gives up
//! if no order suits every biome.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use dps_diagnostic::{Diagnostic, DiagnosticCode};
use dps_game::{Id, Registry};
use dps_model::Registries;
use dps_source::json::Path;
use dps_source::{MAX_PER_FILE, Place};
use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::generated_biomes::{PRESET, by_dimension, members, of_preset};
use super::graph::{find_cycles, shortest_path};
use crate::resources::problems::{MAX_LISTED, WORLD_SHUT, in_resource};
use crate::resources::rules::Value;
use crate::{Index, Kind, Resource};

const BIOME: Kind = Kind::Entry(Registry::Biome);

/// How many other biomes a message names.
const MAX_SHOWN: usize = 4;

/// An error for each biome that disagrees with the others of its dimension.
pub(in crate::resources) fn in_dimensions(index: &Index, registries: &Registries) -> Vec<Diagnostic> {
    if index.active(&BIOME).all(|biome| biome.pack.is_game()) {
        return Vec::new();
    }
    let mut problems = Vec::new();
    for (dimension, biomes) in by_dimension(index, registries) {
        let files = biomes.iter().filter_map(|biome| index.get(&BIOME, biome));
        problems.extend(conflicts(files, registries).map(|conflict| {
            let preamble = format!("{WORLD_SHUT}the features of `{dimension}` have no order");
            conflict.diagnose(DiagnosticCode::BrokenWorld, &preamble)
        }));
        if problems.len() >= MAX_LISTED {
            break;
        }
    }
    problems
}

/// A warning for each disagreement in a dimension of another world preset, and among the biomes that none generates.
pub(super) fn in_unused_biomes(index: &Index, registries: &Registries) -> Vec<Diagnostic> {
    let usual: Vec<_> = by_dimension(index, registries).into_values().collect();
    let mut used: FxHashSet<_> = usual.iter().flatten().cloned().collect();
    let mut problems = Vec::new();
    for preset in index.active(&PRESET).filter(|preset| !preset.pack.is_game()) {
        let dimensions = of_preset(preset, registries).into_iter();
        for (dimension, biomes) in
            dimensions.filter(|(_, biomes)| usual.iter().all(|it| !biomes.is_subset(it)))
        {
            let preamble =
                format!("the features of `{dimension}` have no order in a world of the type `{}`", preset.id);
            let found = conflicts(biomes.iter().filter_map(|biome| index.get(&BIOME, biome)), registries);
            problems.extend(found.map(|it| it.diagnose(DiagnosticCode::FeatureOrder, &preamble)));
            used.extend(biomes);
        }
    }
    let unused = index.active(&BIOME).filter(|biome| !used.contains(&biome.id));
    let preamble = "the game would stop if one dimension generated these biomes";
    problems
        .extend(conflicts(unused, registries).map(|it| it.diagnose(DiagnosticCode::FeatureOrder, preamble)));
    problems
}

/// A biome that is blamed for a cycle.
struct Conflict<'a> {
    biome: &'a Resource,
    place: Option<Place>,
    cause: String,
}

impl Conflict<'_> {
    fn diagnose(self, code: DiagnosticCode, preamble: &str) -> Diagnostic {
        let hint = "within a step, list each feature once, and those that biomes share in the same order";
        let diagnostic = Diagnostic::new(code, format!("{preamble}: {}", self.cause));
        in_resource(self.biome, self.place, Diagnostic { hint: Some(hint.to_owned()), ..diagnostic })
    }
}

/// Each biome that is blamed is left out of the next search, so that one mistake is reported once.
fn conflicts<'a>(
    biomes: impl Iterator<Item = &'a Resource>,
    registries: &'a Registries,
) -> impl Iterator<Item = Conflict<'a>> {
    let mut biomes: Vec<_> = biomes.collect();
    biomes.sort_by_key(|biome| biome.order);
    let next = move || {
        let conflict = Order::of(&biomes, registries).conflict()?;
        biomes.retain(|biome| biome.order != conflict.biome.order);
        Some(conflict)
    };
    std::iter::from_fn(next).take(MAX_PER_FILE)
}

/// What some biomes ask of the order of features.
#[derive(Default)]
struct Order<'a> {
    /// Each feature, with its step.
    features: IndexSet<(usize, Id), FxBuildHasher>,
    /// The pairs of features that follow one another in some biome.
    pairs: IndexMap<(usize, usize), Demand<'a>, FxBuildHasher>,
}

struct Demand<'a> {
    /// The first biome to list the pair, and where it has the second feature.
    biome: &'a Resource,
    path: Path,
    /// How many biomes list it.
    count: usize,
}

impl<'a> Order<'a> {
    fn of(biomes: &[&'a Resource], registries: &Registries) -> Self {
        let mut order = Self::default();
        for &biome in biomes {
            let definition = registries.definition(Registry::Biome, &biome.id);
            let steps = definition.and_then(|root| Value::root(root, registries).get("features"));
            for (step, features) in steps.iter().flat_map(Value::elements).enumerate() {
                let mut previous = None;
                for (id, Value { path, .. }) in members(&features, Registry::PlacedFeature) {
                    let feature = order.features.insert_full((step, id)).0;
                    if let Some(previous) = previous.replace(feature) {
                        order
                            .pairs
                            .entry((previous, feature))
                            .or_insert(Demand { biome, path, count: 0 })
                            .count += 1;
                    }
                }
            }
        }
        order
    }

    fn conflict(&self) -> Option<Conflict<'a>> {
        let mut graph = vec![Vec::new(); self.features.len()];
        self.pairs.keys().for_each(|&(before, after)| graph[before].push(after));
        let ends = find_cycles(&graph, |cycle| ControlFlow::Break((cycle[0], cycle[cycle.len() - 1])))?;
        let cycle = shortest_path(&graph, ends.0, ends.1);
        let mut pairs: Vec<_> = cycle.iter().copied().zip(cycle.iter().copied().cycle().skip(1)).collect();

        // The odd one out is a pack's biome, with the fewest on its side.
        let suspicion =
            |Demand { biome, count, .. }: &Demand<'_>| (!biome.pack.is_game(), Reverse(*count), biome.order);
        let blamed = (0..pairs.len()).max_by_key(|&position| suspicion(&self.pairs[&pairs[position]]))?;
        pairs.rotate_left(blamed);
        let Demand { biome, path, .. } = &self.pairs[&pairs[0]];
        let place = biome.place_of_decoded(path.clone());
        Some(Conflict { biome, place, cause: self.describe(&pairs) })
    }

    /// Puts a cycle into words, from the blamed biome's pair on.
    fn describe(&self, cycle: &[(usize, usize)]) -> String {
        let biome = |pair: &(usize, usize)| &self.pairs[pair].biome.id;
        let name = |feature: usize| &self.features[feature].1;
        let runs: Vec<_> = cycle.chunk_by(|left, right| biome(left) == biome(right)).collect();
        let claim =
            |run: &[(usize, usize)]| format!("`{}` before `{}`", name(run[0].0), name(run[run.len() - 1].1));
        if runs.len() == 1 {
            return format!("this biome lists `{}` twice in one step", name(cycle[0].1));
        }
        let others = runs[1..].iter().map(|run| format!("`{}` has {}", biome(&run[0]), claim(run)));
        let mut others: Vec<_> = others.take(MAX_SHOWN).collect();
        others.extend((runs.len() - 1 > MAX_SHOWN).then(|| "so on".to_owned()));
        format!("this biome has {}, but {}", claim(runs[0]), others.join(", and "))
    }
}
