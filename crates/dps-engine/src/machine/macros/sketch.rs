//! A macro line of which only the arguments with holes are parsed again, and only their stages or tail lowered again.

use dps_pack::resources::Resources;
use dps_syntax::Outline;
use dps_world::Names;

use crate::commands::line::{Line, Part};
use crate::commands::lower::{Seam, lower_part_at};
use crate::compile::templates::Expanded;

#[derive(Debug)]
pub(super) struct Sketch {
    pub(super) line: Line,
    outline: Outline,
    /// The parts that have holes, each by its place in the line and among the tokens.
    open_parts: Vec<(usize, Seam)>,
}

impl Sketch {
    /// The sketch that serves expansions of the same form as this one.
    #[cold]
    pub(super) fn new(
        resources: &Resources,
        names: &mut Names,
        Expanded { text, holes }: &Expanded,
    ) -> Option<Self> {
        let mut outline =
            Outline::new(&resources.function_grammar, &resources.terse_registries, text, holes)?;
        let (mut stages, mut open_parts, mut seam) = (Vec::new(), Vec::new(), Seam::default());
        let (mut variables, mut end) = (outline.variables().peekable(), 0);
        let tail = loop {
            let (part, next) = lower_part_at(resources, names, text, outline.tokens(), seam).ok()?;
            if std::iter::from_fn(|| variables.next_if(|&token| token < next.token)).count() > 0 {
                open_parts.push((stages.len(), seam));
                end = next.token;
            }
            match part {
                Part::Stage(stage) => stages.push(stage),
                Part::Tail(tail) => break tail,
            }
            seam = next;
        };
        drop(variables);
        outline.neglect_spans_from(end);
        Some(Self { line: Line::new(stages.into(), tail), outline, open_parts })
    }

    /// Reads another expansion. False if it has another form, or does not parse.
    pub(super) fn read(&mut self, resources: &Resources, Expanded { text, holes }: &Expanded) -> bool {
        self.outline.refill(&resources.function_grammar, &resources.terse_registries, text, holes).is_some()
    }

    /// Makes a copy of its line that of the `text` that it has just [read](Self::read). False if that is not modelled.
    pub(super) fn fill(&self, line: &mut Line, resources: &Resources, names: &mut Names, text: &str) -> bool {
        self.open_parts.iter().all(|&(index, seam)| {
            let lowered = lower_part_at(resources, names, text, self.outline.tokens(), seam);
            lowered.map(|(part, _)| line.replace(index, part)).is_ok()
        })
    }
}
