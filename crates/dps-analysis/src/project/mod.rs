//! The summaries of all files, indexed for the questions that span them.

mod call_graph;
mod expansions;
mod functions;
mod names;
mod patterns;
mod spelling;
mod storages;
mod words;

use dps_game::Profile;
use dps_pack::resources::Resources;

pub(crate) use self::call_graph::{CallGraph, Origin};
pub(crate) use self::expansions::{Expansion, Outcome};
pub(crate) use self::functions::Functions;
pub(crate) use self::names::{Mention, Missing, Names, Near, missing, near_names};
pub(crate) use self::patterns::Patterns;
pub(crate) use self::spelling::is_slip;
pub(crate) use self::storages::{Absence, Storages};
pub(crate) use self::words::Words;
use crate::facts::{Executors, Facts};
use crate::summary::Summary;

pub(crate) struct Project<'a> {
    pub(crate) resources: &'a Resources,
    /// Functions, tests and data files.
    pub(crate) files: Vec<&'a Summary>,
    pub(crate) functions: Functions<'a>,
    pub(crate) words: Words<'a>,
    pub(crate) names: Names<'a>,
    pub(crate) graph: CallGraph<'a>,
    pub(crate) storages: Storages<'a>,
    pub(crate) expansions: Vec<Expansion<'a>>,
}

impl<'a> Project<'a> {
    pub(crate) fn new(resources: &'a Resources, files: Vec<&'a Summary>) -> Self {
        let (functions, words) = (Functions::new(resources, &files), Words::new(&files));
        Self {
            resources,
            names: Names::new(&files),
            graph: CallGraph::new(resources, &files, &functions, &words),
            storages: Storages::new(&files),
            expansions: expansions::of_literal_calls(resources, &files, &functions),
            functions,
            words,
            files,
        }
    }

    pub(crate) fn profile(&self) -> &'static Profile {
        self.resources.registries.profile()
    }

    /// The facts of one sort, each with its file.
    pub(crate) fn all<T: 'a>(
        &self,
        sort: fn(&Facts) -> &Vec<T>,
    ) -> impl Iterator<Item = (&'a Summary, &'a T)> {
        self.files.iter().flat_map(move |&file| sort(&file.facts).iter().map(move |fact| (file, fact)))
    }

    /// Who may run a file's commands.
    pub(crate) fn executors(&self, file: &Summary) -> Executors {
        self.functions.position(file).map_or(Executors::ANY_ENTITY, |position| self.graph.executors(position))
    }
}
