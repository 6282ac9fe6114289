//! Follows the leads of a failed check through its replays.
//!
//! The account is told afresh after each replay. Wherever it needs evidence that no replay has gathered, it leaves a
//! question for the next one.

mod facts;
mod lines;
mod origins;

use std::collections::BTreeMap;

use dps_game::Id;
use dps_pack::Resource;
use dps_pack::resources::FunctionId;
use dps_rules::context::{MissedCriterion, Server, Source};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;
use smol_str::SmolStr;

use super::fact::{Fact, Lead, on_copy};
use super::suspects::{Suspect, Suspects};
use super::witness::{LineKey, Step, Study, Tally, Visit, Watch, Witness};
use super::{condition, words};
use crate::compile::{Function, Program};

/// How often a test is replayed at most.
const MAX_REPLAYS: usize = 6;
/// How many causes of causes are followed.
const MAX_DEPTH: usize = 3;
const MAX_CLUES: usize = 9;
/// How many of the lines that could have changed a fact are told.
const MAX_SUSPECTS: usize = 2;
/// With no more clues than this, what the test itself called and did is looked into as well.
const FEW_CLUES: usize = 2;

/// One step in the account of why a game test failed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Clue {
    /// What happened, or did not.
    pub message: String,
    /// 0 for a clue about what the assertion read, and one more for each step back from there.
    pub depth: usize,
    /// The file that it is about, or a label such as `<click>`. What the game did by itself has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// That line's command, or the JSON that it is a part of.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub command: Option<String>,
    /// The lines that called it, innermost first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub callers: Vec<Caller>,
}

#[doc(hidden)]
impl From<String> for Clue {
    fn from(message: String) -> Self {
        Self { message, ..Self::default() }
    }
}

/// A line in the call stack of a [`Clue`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Caller {
    /// Its file or label.
    pub file: String,
    /// Its number.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
}

/// The `assert` or `await` that ended a test.
#[derive(Clone, Debug)]
pub struct FailedCheck {
    /// What follows the command's first word.
    pub(crate) text: Box<str>,
    pub(crate) source: Source,
}

#[derive(Debug)]
pub struct Inquiry<'p> {
    suspects: Suspects<'p>,
    leads: Vec<Lead>,
    evidence: Evidence,
    replays: usize,
}

#[derive(Debug, Default)]
struct Evidence {
    watches: Vec<Watch>,
    studies: FxHashMap<(LineKey, Step), Study>,
    tallies: FxHashMap<LineKey, Tally>,
    missed_criteria: BTreeMap<(Id, SmolStr), MissedCriterion>,
}

impl<'p> Inquiry<'p> {
    /// Begins in the world that the test left, and gives what the check saw beyond its mismatch, which may be nothing.
    pub fn begin(
        program: &'p Program,
        test: &'p [Function],
        end: &Server,
        check: &FailedCheck,
    ) -> (Self, String) {
        let sight = on_copy(end, |server| condition::of_check(server, &check.source, &check.text));
        let suspects = Suspects::new(program, test);
        (Self { suspects, leads: sight.leads, evidence: Evidence::default(), replays: 0 }, sight.text)
    }

    /// The witness for the next replay, if there is anything left to ask.
    pub fn next_witness(&self, end: &Server) -> Option<Witness> {
        let questions = self.tell(end).questions;
        let has_questions = self.replays == 0 || !questions.is_idle();
        (has_questions && self.replays < MAX_REPLAYS).then_some(questions)
    }

    /// Takes in what a replay has shown. `server` is that replay's.
    pub fn hear(&mut self, witness: Witness, server: &mut Server) {
        let evidence = &mut self.evidence;
        evidence.watches.extend(witness.watches);
        evidence
            .studies
            .extend(witness.studies.into_iter().map(|(line, study)| ((line, study.since), study)));
        evidence.tallies = witness.tallies;
        evidence.missed_criteria = server.books.missed_criteria.take().unwrap_or_default();
        self.replays += 1;
    }

    pub fn clues(&self, end: &Server) -> Vec<Clue> {
        let mut clues = Vec::<Clue>::new();
        for clue in self.tell(end).clues {
            let is_repeat = |told: &Clue| Clue { depth: clue.depth, ..told.clone() } == clue;
            if !clues.iter().any(is_repeat) {
                clues.push(clue);
            }
        }
        // The last clues go first, but not those about the assertion itself.
        while clues.len() > MAX_CLUES {
            clues.remove(clues.iter().rposition(|clue| clue.depth > 0).unwrap_or(clues.len() - 1));
        }
        clues
    }

    fn tell<'i, 'e>(&'i self, end: &'i Server<'e>) -> Account<'i, 'p, 'e> {
        let mut account = Account {
            suspects: &self.suspects,
            evidence: &self.evidence,
            end,
            questions: Witness::default(),
            clues: Vec::new(),
            has_missed_item: false,
            told_facts: Vec::new(),
            told_lines: FxHashSet::default(),
            told_functions: FxHashSet::default(),
        };
        account.follow(&self.leads, Step::MAX, 0);
        if account.questions.is_idle() && self.replays > 0 {
            let has_few = account.clues.len() <= FEW_CLUES;
            if has_few {
                account.tell_failed_setup();
            }
            if has_few || account.has_missed_item {
                account.tell_last_action();
            }
        }
        account
    }
}

/// One telling of the account.
struct Account<'i, 'p, 'e> {
    suspects: &'i Suspects<'p>,
    evidence: &'i Evidence,
    /// The world that the test left.
    end: &'i Server<'e>,
    questions: Witness,
    clues: Vec<Clue>,
    /// Whether a criterion was missed for its item.
    has_missed_item: bool,
    told_facts: Vec<Fact>,
    told_lines: FxHashSet<LineKey>,
    told_functions: FxHashSet<FunctionId>,
}

impl<'i> Account<'i, '_, '_> {
    /// `leads` were met at the step `until`, so nothing later bears on them.
    fn follow(&mut self, leads: &[Lead], until: Step, depth: usize) {
        for lead in leads {
            if depth > MAX_DEPTH || depth > 0 && self.clues.len() >= MAX_CLUES {
                return;
            }
            match lead {
                Lead::Fact(topic) => self.tell_fact(topic, until, depth),
                Lead::Advancement(id) => self.tell_advancement(id, &format!("`{id}`"), depth),
                Lead::Answer(id) => self.tell_answer(id, depth),
                Lead::Message(parts) => self.tell_senders(parts, depth),
                Lead::Literal(text) => {
                    self.tell_origin(text, &format!("`{}` is written here", words::brief(text)), depth)
                }
            }
        }
    }

    fn watch(&mut self, fact: &Fact, until: Step) -> Option<&'i Watch> {
        let known = self.evidence.watches.iter().find(|watch| watch.fact == *fact && watch.until == until);
        if known.is_none() {
            self.questions.watches.push(Watch::new(fact.clone(), until));
        }
        known
    }

    fn study(&mut self, line: Suspect, since: Step) -> Option<&'i Study> {
        let known = self.evidence.studies.get(&(line.key(), since));
        if known.is_none() {
            self.questions.studies.entry(line.key()).or_insert_with(|| Study::since(since));
        }
        known
    }

    fn tally(&self, line: Suspect) -> Tally {
        self.evidence.tallies.get(&line.key()).copied().unwrap_or_default()
    }

    fn has_run(&self, function: &Function) -> bool {
        Suspect::all_of(function).next().is_some_and(|first| self.tally(first).starts > 0)
    }

    /// The advancements that have a function as their reward.
    fn rewarders<'f>(&self, function: &'f Id) -> impl Iterator<Item = &'i Id> + use<'i, 'f> {
        let advancements = self.end.resources.data.advancement_tree.advancements().iter();
        advancements.filter(move |(_, it)| it.rewards.function.as_ref() == Some(function)).map(|(id, _)| id)
    }

    fn say(&mut self, message: String, depth: usize) {
        self.clues.push(Clue { message, depth, ..Clue::default() });
    }

    fn say_of_line(&mut self, line: Suspect, message: String, depth: usize) {
        let (file, command) =
            (line.function.file.as_deref().map(str::to_owned), Some(line.text().to_owned()));
        self.clues.push(Clue { message, depth, file, line: line.line.number, command, callers: Vec::new() });
    }

    fn say_of_visit(&mut self, visit: &Visit, message: String, depth: usize) {
        let places = visit.stack.iter().map(|spot| Caller {
            file: spot.file.as_deref().unwrap_or_default().to_owned(),
            line: spot.line,
        });
        let mut callers: Vec<_> = places.collect();
        callers.dedup();
        let (file, line) =
            (!callers.is_empty()).then(|| callers.remove(0)).map(|it| (it.file, it.line)).unzip();
        let command = Some(visit.command.clone()).filter(|command| !command.is_empty());
        self.clues.push(Clue { message, depth, file, line: line.flatten(), command, callers });
    }

    fn say_of_file(&mut self, file: &Resource, line: Option<u32>, message: String, depth: usize) {
        self.clues.push(Clue { message, depth, file: Some(file.file()), line, ..Clue::default() });
    }
}
