//! Takes a command or a value over one step, finding out from the older release's grammar and schemas what each part is.
//!
//! Only the parts that those describe are visited, which is why a pack's own data is never changed.

mod arguments;
mod commands;
mod holders;
mod nested;
mod own_data;
mod paths;
mod values;
mod words;

use std::cell::OnceCell;

use dps_game::Profile;
use dps_schema::Change;
use dps_syntax::{Grammar, TestDialect};

use self::holders::Candidate;
use crate::context::{Context, Remark, Setting, Step};
use crate::rules::{self, Rule};
use crate::tree::Syntax;

/// A step, with all that is looked up for it.
pub(crate) struct Stage {
    pub(crate) step: Step,
    grammar: Grammar,
    changes: Vec<&'static Change>,
    rules: Vec<&'static Rule>,
    entities: OnceCell<Vec<Candidate>>,
    blocks: OnceCell<Vec<Candidate>>,
}

impl Stage {
    /// The stages from one release to a later one.
    pub(crate) fn between(from: &'static Profile, to: &'static Profile) -> Vec<Self> {
        let pairs = Profile::all().iter().zip(&Profile::all()[1..]);
        let is_on_the_way = |old: &Profile| (from.data_set()..to.data_set()).contains(&old.data_set());
        let steps = pairs.filter(|(old, new)| !old.shares_data_with(new) && is_on_the_way(old));
        steps.map(|(old, new)| Self::new(Step { old, new })).collect()
    }

    fn new(step: Step) -> Self {
        Self {
            step,
            // Ward has all of PackTest's commands.
            grammar: Grammar::new(step.old).with_tests(TestDialect::Ward),
            changes: Change::of(step.new.data_set()).collect(),
            rules: rules::ALL.iter().copied().flatten().filter(|rule| step.gains(rule.since)).collect(),
            entities: OnceCell::new(),
            blocks: OnceCell::new(),
        }
    }
}

pub(crate) struct Walker<'a> {
    stage: &'a Stage,
    context: Context,
    /// How many keys it has met that the game does not read.
    unread_keys: usize,
    /// How many guesses at a type it is inside.
    guesses: usize,
}

impl<'a> Walker<'a> {
    /// `offset` is where the text to upgrade starts in its file.
    pub(crate) fn new(stage: &'a Stage, syntax: Syntax, offset: usize) -> Self {
        Self { stage, context: Context::new(stage.step, syntax, offset), unread_keys: 0, guesses: 0 }
    }

    pub(crate) fn into_remarks(self) -> Vec<Remark> {
        self.context.remarks
    }

    /// Does `work` in a setting that `adjust` has changed.
    fn within<T>(&mut self, adjust: impl FnOnce(&mut Setting), work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = self.context.setting;
        adjust(&mut self.context.setting);
        let result = work(self);
        self.context.setting = outer;
        result
    }

    /// A walker in the same setting, whose findings can be thrown away.
    fn trial(&self) -> Self {
        let mut trial = Self::new(self.stage, Syntax::Snbt, 0);
        (trial.context.setting, trial.guesses) = (self.context.setting, self.guesses + 1);
        trial
    }
}
