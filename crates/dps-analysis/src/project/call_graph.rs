//! What runs each function, and as whom.

use dps_game::Id;
use dps_pack::resources::Resources;

use super::functions::Functions;
use super::patterns::Patterns;
use super::words::Words;
use crate::facts::holes::{has_hole, is_bare};
use crate::facts::{Arguments, Call, Caller, Executors};
use crate::summary::Summary;

pub(crate) struct CallGraph<'a> {
    /// In the order of [`Functions`].
    nodes: Vec<Node<'a>>,
    /// The nodes whose executors have grown since their calls were followed.
    pending: Vec<usize>,
}

#[derive(Clone, Default)]
struct Node<'a> {
    is_called: bool,
    executors: Executors,
    without_executor: Option<Origin<'a>>,
}

/// How a function comes to run with no executor.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// `#minecraft:load` or `#minecraft:tick`, by its path.
    Tag(&'static str),
    Call(&'a Summary, &'a Call),
}

impl Origin<'_> {
    pub(crate) fn is_schedule(self) -> bool {
        matches!(self, Self::Call(_, Call { arguments: Arguments::None(Caller::Schedule), .. }))
    }
}

impl<'a> CallGraph<'a> {
    pub(super) fn new(
        resources: &Resources,
        files: &[&'a Summary],
        functions: &Functions<'a>,
        words: &Words<'_>,
    ) -> Self {
        let mut graph = Self { nodes: vec![Node::default(); functions.all().len()], pending: Vec::new() };
        for tag in ["load", "tick"] {
            for member in functions.tagged(&Id::minecraft(tag)) {
                graph.nodes[member].is_called = true;
                graph.reach(member, Executors::NOBODY, Origin::Tag(tag));
            }
        }
        // Other packs may run a tag, and a macro may run what its line or some data names.
        let calls = files.iter().flat_map(|file| &file.facts.calls).filter(|call| !call.is_tag);
        let patterns: Patterns =
            calls.map(|call| call.callee.as_str()).filter(|id| has_hole(id) && !is_bare(id)).collect();
        let is_open = |&position: &usize| {
            let id = &functions.all()[position].source.id;
            !graph.nodes[position].is_called && resources.is_listed(id)
                || words.has(id.as_str())
                || patterns.can_be(id.as_str())
        };
        let mut open: Vec<_> = (0..graph.nodes.len()).filter(is_open).collect();
        for &file in files {
            let own = functions.position(file);
            for call in &file.facts.calls {
                for callee in functions.called_by(call).filter(|&callee| Some(callee) != own) {
                    graph.nodes[callee].is_called = true;
                }
            }
            if own.is_none() {
                graph.follow(file, Executors::ANY_ENTITY, functions);
            }
        }
        open.iter().for_each(|&position| graph.nodes[position].is_called = true);
        // Anyone may type the name of a function that nothing calls.
        open.extend((0..graph.nodes.len()).filter(|&position| !graph.nodes[position].is_called));
        graph.open_to_anyone(open, functions);
        let unreached =
            (0..graph.nodes.len()).filter(|&it| graph.nodes[it].executors == Executors::default());
        graph.open_to_anyone(unreached.collect(), functions);
        graph
    }

    fn open_to_anyone(&mut self, positions: Vec<usize>, functions: &Functions<'a>) {
        for position in positions {
            self.nodes[position].executors = self.nodes[position].executors | Executors::ANY_ENTITY;
            self.pending.push(position);
        }
        while let Some(position) = self.pending.pop() {
            self.follow(functions.all()[position], self.nodes[position].executors, functions);
        }
    }

    fn follow(&mut self, caller: &'a Summary, executors: Executors, functions: &Functions<'a>) {
        for call in &caller.facts.calls {
            for callee in functions.called_by(call) {
                self.reach(callee, call.executor.given(executors), Origin::Call(caller, call));
            }
        }
    }

    fn reach(&mut self, position: usize, executors: Executors, origin: Origin<'a>) {
        let node = &mut self.nodes[position];
        if executors.has_nobody && (node.without_executor.is_none() || origin.is_schedule()) {
            node.without_executor = Some(origin);
        }
        if node.executors | executors != node.executors {
            node.executors = node.executors | executors;
            self.pending.push(position);
        }
    }

    /// Whether a tag, a file or another function may run it.
    pub(crate) fn is_called(&self, position: usize) -> bool {
        self.nodes[position].is_called
    }

    pub(crate) fn executors(&self, position: usize) -> Executors {
        self.nodes[position].executors
    }

    /// A way in which it runs with no executor: a schedule, if there is one.
    pub(crate) fn without_executor(&self, position: usize) -> Option<Origin<'a>> {
        self.nodes[position].without_executor
    }
}
