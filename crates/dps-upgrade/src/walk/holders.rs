//! The NBT of entities and block entities, whose type a command often does not say.

use std::collections::BTreeMap;

use dps_game::{Profile, Registry};
use dps_nbt::{Compound, Tag};
use dps_schema::{Position, Subject};

use super::Walker;
use crate::tree::{Node, Syntax};

/// How many guesses may lie inside one another before only the first candidate is tried.
const MAX_GUESSES: usize = 2;

/// What has some NBT, with its type if that is known.
#[derive(Clone, Debug)]
pub(super) enum Holder {
    Entity(Option<String>),
    Block(Option<String>),
    /// A storage, or a function's arguments.
    Pack,
}

/// A type that a holder may have.
pub(super) struct Candidate {
    subject: Subject<'static>,
    /// The definition that has each of its keys.
    owners: BTreeMap<&'static str, &'static str>,
}

impl Walker<'_> {
    pub(super) fn data_of(&mut self, data: &mut Node, holder: &Holder) {
        let (stage, old) = (self.stage, self.stage.step.old);
        let (subject, shared, all) = match holder {
            Holder::Pack => return self.stored_value(data),
            Holder::Entity(kind) => (kind.as_deref().map(Subject::Entity), "MobBase", &stage.entities),
            Holder::Block(kind) => (kind.as_deref().map(Subject::Block), "BlockEntity", &stage.blocks),
        };
        if let Some(subject) = subject.filter(|&subject| Position::of(old, subject).is_some()) {
            return self.subject(data, subject);
        }
        let all = all.get_or_init(|| match holder {
            Holder::Entity(_) => candidates(old, Registry::EntityType, Subject::Entity),
            _ => candidates(old, Registry::Block, Subject::Block),
        });
        if !self.guess(data, all) {
            self.defined_as(data, shared);
        }
    }

    /// Upgrades the data as each type that reads the most of it would, and says whether they agree.
    fn guess(&mut self, data: &mut Node, all: &[Candidate]) -> bool {
        let mut distinct = BTreeMap::new();
        for candidate in all {
            let owners: Vec<_> = data.items().iter().map(|item| candidate.owners.get(&*item.key)).collect();
            distinct
                .entry((owners.iter().filter(|it| it.is_none()).count(), owners))
                .or_insert(candidate.subject);
        }
        let fewest = distinct.keys().next().map(|(unknown, _)| *unknown);
        let likely = distinct.iter().take_while(|((unknown, _), _)| Some(*unknown) == fewest);
        let mut outcomes: Vec<_> = (likely.take(if self.guesses < MAX_GUESSES { usize::MAX } else { 1 }))
            .map(|(_, &subject)| {
                let (mut trial, mut copy) = (self.trial(), data.clone());
                trial.subject(&mut copy, subject);
                (trial, copy.print(Syntax::Snbt), copy)
            })
            .collect();
        let fewest = outcomes.iter().map(|(trial, ..)| trial.unread_keys).min();
        outcomes.retain(|(trial, ..)| Some(trial.unread_keys) == fewest);
        if let Some([(_, one, first), (_, other, second)]) =
            outcomes.array_windows().find(|[a, b]| a.1 != b.1)
        {
            let is_kept = |key: &&String| first.get(key).is_some() && second.get(key).is_some();
            let keys = data.items().iter().map(|item| &item.key);
            let key = keys.clone().find(|key| !is_kept(key) && (one.contains(*key) != other.contains(*key)));
            let key = key.or(keys.clone().next()).map_or("", |key| key);
            self.context
                .leave(format_args!("`{key}` changed for some types only, and the type is not known here"));
            return false;
        }
        // What is said of one type alone may not concern this one.
        let Some((trial, _, upgraded)) =
            outcomes.into_iter().min_by_key(|(trial, ..)| trial.context.remarks.len())
        else {
            return false;
        };
        *data = upgraded;
        self.unread_keys += trial.unread_keys;
        self.context.remarks.extend(trial.context.remarks);
        true
    }
}

fn candidates(
    profile: &'static Profile,
    registry: Registry,
    subject: fn(&'static str) -> Subject<'static>,
) -> Vec<Candidate> {
    let (mut all, empty) = (Vec::<Candidate>::new(), Tag::from(Compound::default()));
    for subject in profile.registry(registry).iter().map(|id| subject(id.as_str())) {
        let Some(position) = Position::of(profile, subject) else { continue };
        let owners = position.read(&empty).fields().collect();
        if all.iter().all(|known| known.owners != owners) {
            all.push(Candidate { subject, owners });
        }
    }
    all
}
