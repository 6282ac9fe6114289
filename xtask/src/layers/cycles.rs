//! Finds the cycles among a crate's imports.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fmt;

use super::imports::{Import, Imports};

/// For each importer, the places where it names each of the others.
type Graph = BTreeMap<String, BTreeMap<String, Vec<Import>>>;

/// Imports that lead back to where they began. Each step has every place that makes it.
pub(super) struct Cycle(Vec<Vec<Import>>);

/// Cycles, the shortest first, and enough of them that none is left once each has lost its weakest step.
pub(super) fn find(Imports { modules, imports }: Imports) -> Vec<Cycle> {
    let mut graph = Graph::new();
    for import in imports.into_iter().filter(|import| import.from != import.to) {
        graph.entry(import.from.clone()).or_default().entry(import.to.clone()).or_default().push(import);
    }
    let mut cycles = Vec::new();
    while let Some(steps) =
        modules.iter().filter_map(|start| shortest_from(start, &graph)).min_by_key(Vec::len)
    {
        let cycle = Cycle(steps.into_iter().map(<[Import]>::to_vec).collect());
        if let Some([weakest, ..]) = cycle.0.iter().map(Vec::as_slice).min_by_key(|places| places.len()) {
            graph.entry(weakest.from.clone()).or_default().remove(&weakest.to);
        }
        cycles.push(cycle);
    }
    cycles
}

fn shortest_from<'a>(start: &'a str, graph: &'a Graph) -> Option<Vec<&'a [Import]>> {
    let mut seen = BTreeSet::new();
    let mut queue = VecDeque::from([(start, Vec::new())]);
    while let Some((from, steps)) = queue.pop_front() {
        for (to, places) in graph.get(from).into_iter().flatten().filter(|(to, _)| seen.insert(*to)) {
            let steps = [&steps[..], &[places.as_slice()]].concat();
            if to == start {
                return Some(steps);
            }
            queue.push_back((to, steps));
        }
    }
    None
}

impl fmt::Display for Cycle {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("an import cycle")?;
        for places in &self.0 {
            let Import { from, to, path, file, line } = &places[0];
            write!(formatter, "\n  {from} -> {to}: {}:{line} names `{path}`", file.display())?;
            if places.len() > 1 {
                write!(formatter, " (and {} more)", places.len() - 1)?;
            }
        }
        Ok(())
    }
}
