//! What a sandbox remembers of its macro calls.

use dps_pack::resources::FunctionId;
use rustc_hash::FxHashMap;
use triomphe::Arc;

use super::Instance;
use super::pattern::Pattern;
use super::sketch::Sketch;
use crate::commands::line::Line;
use crate::compile::Function;
use crate::compile::templates::Expanded;

/// The cache of parsed expansions starts afresh past this much text, counting [`ENTRY_WEIGHT`] for each line.
const MAX_CACHED_TEXT: usize = 4 << 20;
const ENTRY_WEIGHT: usize = 256;

/// How many finished instances of one function are kept for reuse.
const MAX_SPARE_INSTANCES: usize = 16;

/// A line is studied after it has been filled in as text this often. Many never are.
const FILLS_BEFORE_STUDY: u8 = 2;

/// An expansion that is found in the cache saves as much work as this many that are not found waste.
const WORTH_OF_A_HIT: u16 = 4;
const MAX_WASTED_LOOKUPS: u16 = 256;

/// A pattern is given up once it has so many more misses than hits, since each costs a copy of the line.
const MAX_MISFITS: u8 = 32;

/// It holds names, so it is emptied when they are swept.
#[derive(Debug, Default)]
pub struct MacroCache {
    functions: Vec<FunctionCache>,
    parsed: ParsedLines,
    /// Room for the text of the line that is being filled in.
    expanded: Expanded,
}

#[derive(Debug, Default)]
#[expect(clippy::vec_box, reason = "instances move between here and frames, which must stay small")]
struct FunctionCache {
    spare: Vec<Box<Instance>>,
    lines: Vec<LineCache>,
}

/// What is known of one macro line.
#[derive(Debug, Default)]
pub(super) struct LineCache {
    pub(super) pattern: Option<Pattern>,
    pub(super) sketch: Option<Sketch>,
    /// How often it has been filled in as text, and how often that did not parse.
    fills: u8,
    pub(super) failures: u8,
    wasted_lookups: u16,
    /// By how much the calls that its pattern did not take outnumber those that it did, of late.
    misfits: u8,
}

/// Lowered lines by their text.
#[derive(Debug, Default)]
pub(super) struct ParsedLines {
    lines: FxHashMap<Box<str>, Arc<Line>>,
    weight: usize,
}

impl MacroCache {
    #[inline(always)]
    pub(super) fn take_instance(&mut self, function: &Function) -> Box<Instance> {
        let spare = self.functions.get_mut(function.index.index()).and_then(|cache| cache.spare.pop());
        spare.unwrap_or_else(|| self.new_instance(function))
    }

    #[cold]
    fn new_instance(&mut self, function: &Function) -> Box<Instance> {
        let index = function.index.index();
        self.functions.resize_with(self.functions.len().max(index + 1), FunctionCache::default);
        self.functions[index].lines.resize_with(function.templates.lines.len(), LineCache::default);
        Box::new(Instance::new(function))
    }

    /// What is known of the lines of a function of which an instance was [taken](Self::take_instance).
    #[inline(always)]
    pub(super) fn of(&mut self, function: &Function) -> (&mut [LineCache], &mut ParsedLines, &mut Expanded) {
        (&mut self.functions[function.index.index()].lines, &mut self.parsed, &mut self.expanded)
    }

    #[inline]
    pub(in crate::machine) fn recycle(&mut self, function: FunctionId, mut instance: Box<Instance>) {
        let Some(cache) = self.functions.get_mut(function.index()) else { return };
        // With no lines, the cache has been emptied since the instance was taken.
        if cache.spare.len() < MAX_SPARE_INSTANCES && !cache.lines.is_empty() {
            instance.release_arguments();
            cache.spare.push(instance);
        }
    }
}

/// A fork of a sandbox starts with an empty cache.
impl Clone for MacroCache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl LineCache {
    /// Counts a filling as text, and says whether it is the one at which to look for quicker ways.
    pub(super) fn count_fill(&mut self) -> bool {
        self.fills = self.fills.saturating_add(1);
        self.fills == FILLS_BEFORE_STUDY
    }

    /// False once its expansions have proved to be so seldom the same that its sketch alone is quicker.
    pub(super) fn is_worth_caching(&self) -> bool {
        self.sketch.is_none() || self.wasted_lookups < MAX_WASTED_LOOKUPS
    }

    #[inline]
    pub(super) fn count_patch(&mut self, has_fitted: bool) {
        self.misfits = if has_fitted { self.misfits.saturating_sub(1) } else { self.misfits + 1 };
        if self.misfits == MAX_MISFITS {
            self.pattern = None;
        }
    }

    pub(super) fn count_lookup(&mut self, is_hit: bool) {
        let wasted = self.wasted_lookups;
        self.wasted_lookups =
            if is_hit { wasted.saturating_sub(WORTH_OF_A_HIT) } else { wasted.saturating_add(1) };
    }
}

impl ParsedLines {
    pub(super) fn get(&self, text: &str) -> Option<&Arc<Line>> {
        self.lines.get(text)
    }

    pub(super) fn remember(&mut self, text: &str, line: Arc<Line>) {
        if self.weight > MAX_CACHED_TEXT {
            self.lines.clear();
            self.weight = 0;
        }
        self.weight += text.len() + ENTRY_WEIGHT;
        self.lines.insert(text.into(), line);
    }
}
