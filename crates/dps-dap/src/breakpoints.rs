//! Where the client wants to stop.

use std::str::FromStr;

use dps_engine::machine::rewind::{Point, PointKind};
use dps_nbt::Tag;
use dps_rules::context::Source;
use rustc_hash::FxHashMap;
use serde::Deserialize;

use crate::expression::{Brief, Watch, holds, interpolate};
use crate::wire::Refusal;

pub(crate) type BreakpointId = u64;

#[derive(Clone, Debug, Default)]
pub(crate) struct Breakpoints {
    /// By line, each with its file.
    pub(crate) lines: FxHashMap<u32, Vec<(String, Breakpoint)>>,
    /// Each with its text.
    pub(crate) data: Vec<(String, Watch, Breakpoint)>,
    pub(crate) on_warnings: bool,
    pub(crate) on_failures: bool,
}

/// The options of a breakpoint, as the client gives them.
#[derive(Debug, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Options {
    condition: Option<String>,
    hit_condition: Option<String>,
    log_message: Option<String>,
}

#[derive(Clone, Debug)]
pub(crate) struct Breakpoint {
    id: BreakpointId,
    condition: Option<String>,
    hits: Option<Hits>,
    log_message: Option<String>,
}

impl Breakpoint {
    pub(crate) fn new(id: BreakpointId, options: Options) -> Result<Self, Refusal> {
        let given = |text: Option<String>| text.filter(|text| !text.trim().is_empty());
        let hits = given(options.hit_condition).map(|text| text.parse()).transpose()?;
        Ok(Self { id, condition: given(options.condition), hits, log_message: given(options.log_message) })
    }
}

/// Which hits stop, counted from the start of the run.
#[derive(Clone, Copy, Debug)]
enum Hits {
    Between(u64, u64),
    Every(u64),
}

impl FromStr for Hits {
    type Err = Refusal;

    fn from_str(text: &str) -> Result<Self, Refusal> {
        let (sign, number) = text.split_at(text.find(|next: char| next.is_ascii_digit()).unwrap_or(0));
        match (sign.trim(), number.trim().parse::<u32>().map(u64::from)) {
            ("" | "=" | "==", Ok(only)) => Ok(Self::Between(only, only)),
            (">=", Ok(least)) => Ok(Self::Between(least, u64::MAX)),
            (">", Ok(bound)) => Ok(Self::Between(bound + 1, u64::MAX)),
            ("<=", Ok(most)) => Ok(Self::Between(0, most)),
            ("<", Ok(bound @ 1..)) => Ok(Self::Between(0, bound - 1)),
            ("%", Ok(step @ 1..)) => Ok(Self::Every(step)),
            _ => {
                Err(format!("the hit count `{text}` is none of `5`, `>= 5`, `> 5`, `<= 5`, `< 5` and `% 5`"))
            }
        }
    }
}

impl Hits {
    fn take(self, count: u64) -> bool {
        match self {
            Self::Between(least, most) => (least..=most).contains(&count),
            Self::Every(step) => count.is_multiple_of(step),
        }
    }
}

/// Why a point is one to stop at.
#[derive(Clone, Debug)]
pub(crate) enum Hit {
    Line(BreakpointId),
    /// With what changed.
    Data(BreakpointId, String),
    Warning,
    Failure,
}

/// What breakpoints remember from point to point.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tally {
    hits: FxHashMap<BreakpointId, u64>,
    /// The last value of each watch, once one point has been seen.
    values: Option<Vec<Option<Tag>>>,
}

impl Breakpoints {
    /// Whether any depends on all that came before it.
    pub(crate) fn count_hits(&self) -> bool {
        let on_lines = self.lines.values().flatten().map(|(_, breakpoint)| breakpoint);
        on_lines.chain(self.data.iter().map(|(.., breakpoint)| breakpoint)).any(|it| it.hits.is_some())
    }

    /// Notes the watched values at a point that is not to be hit.
    pub(crate) fn prime(&self, point: &Point, tally: &mut Tally) {
        tally.values = Some(self.data.iter().map(|(_, watch, _)| watch.read(point.world())).collect());
    }

    /// The first reason to stop at a point. Log messages go to `log`.
    pub(crate) fn hit(&self, point: &Point, tally: &mut Tally, log: &mut Vec<String>) -> Option<Hit> {
        let line = point.lines.last()?;
        let mut found = match point.kind {
            PointKind::Warning(_) if self.on_warnings => Some(Hit::Warning),
            PointKind::Error(_) if self.on_failures => Some(Hit::Failure),
            _ => None,
        };
        if tally.values.is_none() {
            self.prime(point, tally);
        }
        let Tally { hits, values } = tally;
        let mut fires = |breakpoint: &Breakpoint| breakpoint.fires(point, &line.source, hits, log);
        if matches!(point.kind, PointKind::Line) && !line.is_probe {
            let on_line = line.line.and_then(|number| self.lines.get(&number)).into_iter().flatten();
            for (_, breakpoint) in on_line.filter(|(file, _)| line.file.as_deref() == Some(file)) {
                found = fires(breakpoint).then_some(Hit::Line(breakpoint.id)).or(found);
            }
        }
        for ((text, watch, breakpoint), last) in self.data.iter().zip(values.iter_mut().flatten()) {
            let before = std::mem::replace(last, watch.read(point.world()));
            if before != *last && fires(breakpoint) {
                let change =
                    format!("`{text}` changed from {} to {}", Brief(before.as_ref()), Brief(last.as_ref()));
                found = found.or(Some(Hit::Data(breakpoint.id, change)));
            }
        }
        found
    }
}

impl Breakpoint {
    fn fires(
        &self,
        point: &Point,
        source: &Source,
        hits: &mut FxHashMap<BreakpointId, u64>,
        log: &mut Vec<String>,
    ) -> bool {
        match self.condition.as_ref().map(|condition| (condition, holds(&point.state(), condition, source))) {
            Some((_, Ok(false))) => return false,
            // Passing over it would look as if the line had never run.
            Some((condition, Err(refusal))) => {
                log.push(format!("the condition `{condition}` cannot be tested: {refusal}"));
                return true;
            }
            _ => {}
        }
        let count = hits.entry(self.id).or_default();
        *count += 1;
        let is_due = self.hits.is_none_or(|wanted| wanted.take(*count));
        let message = self.log_message.as_ref().filter(|_| is_due);
        log.extend(message.map(|message| interpolate(&point.state(), message, source)));
        is_due && message.is_none()
    }
}
