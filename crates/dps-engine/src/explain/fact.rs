//! The parts of a world that a replay can watch, and the leads that name them.

use dps_game::math::{BlockPos, Vec3};
use dps_game::{BlockState, EntityType, Id, Profile};
use dps_model::item::ItemStack;
use dps_model::range::IntRange;
use dps_model::slot::Slot;
use dps_nbt::{Node, Tag};
use dps_rules::context::{Books, Server};
use dps_rules::slots::SlotHolder;
use dps_world::{DimensionId, EntityId, ObjectiveId, World};

use super::{nbt, words};

/// Names are kept as text, because a name that only a copy of the world has met has no id in the next replay.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Fact {
    Score {
        holder: String,
        objective: String,
        is_of_entity: bool,
    },
    /// What lies at the end of some keys and indexes.
    Data(Store, Vec<Node>),
    Block(DimensionId, BlockPos),
    Slots(SlotHolder, Vec<Slot>),
    Tag(EntityId, String),
    Team(EntityId),
    Position(EntityId),
    /// Whether an entity is in the world.
    Presence(EntityId),
    /// How many entities there are of a type.
    Population(EntityType),
    /// How many have a tag.
    Bearers(String),
    /// All the scores of a holder.
    Scores(String),
    /// The lines that run as an entity, each of which counts as a change.
    Turns(EntityId),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Store {
    Storage(Id),
    Entity(EntityId),
    Block(DimensionId, BlockPos),
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Value {
    Unset,
    Flag(bool),
    Number(i64),
    Name(String),
    Scores(Vec<(ObjectiveId, i32)>),
    Nbt(Tag),
    Block(BlockState),
    Position(Vec3),
    /// Those that are not empty.
    Stacks(Vec<(Slot, ItemStack)>),
}

impl Value {
    fn is_nothing(&self) -> bool {
        matches!(self, Self::Scores(scores) if scores.is_empty()) || *self == Self::Unset
    }

    pub(super) fn differs_from(&self, other: &Self) -> bool {
        self != other && !(self.is_nothing() && other.is_nothing())
    }
}

/// Something to look into.
#[derive(Clone, Debug)]
pub(super) enum Lead {
    Fact(Topic),
    /// Why an advancement is not done.
    Advancement(Id),
    /// Where a function returned.
    Answer(Id),
    /// The lines that would send a message with these words.
    Message(Vec<String>),
    /// The line that spells out a string which was found in place of another.
    Literal(String),
}

/// A fact, and what is known of the value that it should have had.
#[derive(Clone, Debug)]
pub(super) struct Topic {
    pub(super) fact: Fact,
    /// What to call it. Its entity may be gone by the time that it is told.
    pub(super) label: String,
    /// Names that a line which is meant to change it is likely to have. That of the block or item wanted is first.
    pub(super) names: Vec<String>,
    /// The range that a score should be in. Any range means that a score should be set, or a tag be there.
    pub(super) goal: Option<IntRange>,
}

impl Lead {
    pub(super) fn with_goal(self, goal: Option<IntRange>) -> Self {
        match self {
            Self::Fact(topic) => Self::Fact(Topic { goal, ..topic }),
            other => other,
        }
    }
}

/// What a selector, a condition or a command saw.
#[derive(Clone, Debug, Default)]
pub(super) struct Sight {
    pub(super) text: String,
    /// How many things were amiss, so that the nearest of several misses can be told.
    pub(super) distance: usize,
    pub(super) leads: Vec<Lead>,
}

impl Sight {
    pub(super) fn new(text: impl Into<String>, leads: impl IntoIterator<Item = Lead>) -> Self {
        Self { text: text.into(), distance: 0, leads: leads.into_iter().collect() }
    }

    /// For when there was nothing to test at all.
    pub(super) fn far(self) -> Self {
        Self { distance: usize::MAX, ..self }
    }
}

/// Selecting and testing can draw random numbers and unpack loot, which the replay must not feel.
pub(super) fn on_copy<T>(server: &Server, look: impl FnOnce(&mut Server) -> T) -> T {
    let (mut world, mut books) = (server.world.clone(), Books::default());
    look(&mut Server { resources: server.resources, world: &mut world, books: &mut books })
}

impl Fact {
    pub(super) fn read(&self, world: &World) -> Value {
        self.try_read(world).unwrap_or(Value::Unset)
    }

    fn try_read(&self, world: &World) -> Option<Value> {
        let names = world.names();
        let present = |id| world.entity(id).filter(|_| world.contains_entity(id));
        Some(match self {
            Self::Score { holder, objective, .. } => Value::Number(
                world.score(names.lookup(objective.as_str())?, names.lookup(holder.as_str())?)?.into(),
            ),
            Self::Data(Store::Storage(id), steps) if steps.is_empty() => {
                Value::Nbt(world.storage(names.lookup(id)?).clone().into())
            }
            Self::Data(store, steps) => {
                let (Node::Key(key), rest) = steps.split_first()? else { return None };
                let first = match *store {
                    Store::Storage(ref id) => world.storage(names.lookup(id)?).get_key(key)?.clone(),
                    Store::Entity(id) => present(id).and_then(|_| world.entity_nbt_key(id, key))?,
                    Store::Block(dimension, pos) => world.block_entity(dimension, pos)?.save_key(key, pos)?,
                };
                Value::Nbt(rest.iter().try_fold(first, |parent, step| nbt::child(&parent, step))?)
            }
            &Self::Block(dimension, pos) => Value::Block(world.block(dimension, pos)),
            Self::Slots(holder, slots) => {
                let stacks = slots.iter().filter_map(|&slot| Some((slot, holder.get(world, slot)?)));
                Value::Stacks(stacks.filter(|(_, stack)| !stack.is_empty()).collect())
            }
            Self::Tag(id, tag) => {
                Value::Flag(names.lookup(tag.as_str()).is_some_and(|tag| world.has_tag(*id, tag)))
            }
            Self::Scores(holder) => Value::Scores(world.scores_of(names.lookup(holder.as_str())?).collect()),
            Self::Turns(_) => return None,
            &Self::Team(id) => Value::Name(world.team_name_of(present(id)?.holder)?.to_owned()),
            &Self::Position(id) => Value::Position(present(id)?.pos),
            &Self::Presence(id) => Value::Flag(world.contains_entity(id)),
            &Self::Population(kind) => Value::Number(world.entities_of_kind(kind).len() as i64),
            Self::Bearers(tag) => Value::Number(
                names.lookup(tag.as_str()).map_or(0, |tag| world.entities_with_tag(tag).len() as i64),
            ),
        })
    }

    pub(super) fn lead(self, world: &World, names: impl IntoIterator<Item = String>) -> Lead {
        Lead::Fact(Topic {
            label: self.label(world),
            fact: self,
            names: names.into_iter().collect(),
            goal: None,
        })
    }

    pub(super) fn label(&self, world: &World) -> String {
        let entity = |id| words::entity(world, id);
        match self {
            Self::Score { holder, objective, .. } => {
                let owner = world.names().lookup(holder.as_str()).and_then(|it| world.entity_by_holder(it));
                match owner.filter(|&id| world.entity(id).is_some_and(|owner| !owner.is_player())) {
                    Some(id) => format!("`{objective}` of {}", entity(id)),
                    None => format!("`{holder} {objective}`"),
                }
            }
            Self::Data(Store::Storage(id), steps) => format!("`{}` in `{id}`", nbt::spell(steps)),
            Self::Data(Store::Entity(id), steps) => format!("`{}` of {}", nbt::spell(steps), entity(*id)),
            Self::Data(Store::Block(_, pos), steps) => {
                format!("`{}` of the block at {pos}", nbt::spell(steps))
            }
            Self::Block(_, pos) => format!("the block at {pos}"),
            Self::Slots(holder, slots) => {
                let what = match slots[..] {
                    [Slot::Container(0)] if matches!(*holder, SlotHolder::Entity(id) if world.entity(id).is_some_and(|it| it.contents().is_some())) => {
                        "`contents`".to_owned()
                    }
                    [only] => format!("`{}`", words::slot(world.profile(), only)),
                    _ => "the slots".to_owned(),
                };
                match *holder {
                    SlotHolder::Block(_, pos) => format!("{what} of the block at {pos}"),
                    SlotHolder::Entity(id) => format!("{what} of {}", entity(id)),
                }
            }
            Self::Tag(id, tag) => format!("the tag `{tag}` of {}", entity(*id)),
            &Self::Team(id) => format!("the team of {}", entity(id)),
            &Self::Position(id) => format!("the position of {}", entity(id)),
            &(Self::Presence(id) | Self::Turns(id)) => entity(id),
            Self::Scores(holder) => holder.clone(),
            &Self::Population(kind) => {
                format!("the number of `{}` entities", words::short(world.profile().entity_types().id(kind)))
            }
            Self::Bearers(tag) => format!("the number of entities with the tag `{tag}`"),
        }
    }

    /// What follows its label to tell a change.
    pub(super) fn change_text(&self, profile: &Profile, before: &Value, after: &Value) -> String {
        match (self, before, after) {
            (Self::Presence(_), _, Value::Flag(true)) => "appeared".to_owned(),
            (Self::Tag(..), _, Value::Flag(true)) => "was added".to_owned(),
            (.., Value::Flag(false)) => "was removed".to_owned(),
            (_, Value::Unset, _) => format!("became {}", self.value_text(profile, after)),
            (_, Value::Stacks(old), Value::Stacks(new)) => {
                let only_in = |these: &[(Slot, ItemStack)], those: &[(Slot, ItemStack)]| {
                    let stacks = these.iter().filter(|stack| !those.contains(stack)).cloned().collect();
                    self.value_text(profile, &Value::Stacks(stacks))
                };
                format!("changed from {} to {}", only_in(old, new), only_in(new, old))
            }
            _ => format!(
                "changed from {} to {}",
                self.value_text(profile, before),
                self.value_text(profile, after)
            ),
        }
    }

    pub(super) fn value_text(&self, profile: &Profile, value: &Value) -> String {
        match value {
            Value::Unset => "unset".to_owned(),
            Value::Flag(flag) => flag.to_string(),
            Value::Number(number) => number.to_string(),
            Value::Scores(scores) => format!("{} scores", scores.len()),
            Value::Name(name) => format!("`{name}`"),
            Value::Nbt(tag) => words::brief(nbt::printed(tag)),
            Value::Block(state) => {
                profile.blocks().state_text(*state).trim_start_matches("minecraft:").to_owned()
            }
            Value::Position(pos) => words::point(*pos),
            Value::Stacks(stacks) if stacks.is_empty() => "nothing".to_owned(),
            Value::Stacks(stacks) => words::listed(stacks.iter().map(|(slot, stack)| match self {
                Self::Slots(_, slots) if slots.len() == 1 => words::stack(stack),
                _ => format!("{} in {}", words::stack(stack), words::slot(profile, *slot)),
            })),
        }
    }
}
