//! The facts of a command, from its tokens.
//!
//! A token is known by its own name in the game's command tree and by the names before it.

use dps_game::{Id, Registry};
use dps_model::loot::Resource;
use dps_model::score::{Holders, Operation};
use dps_model::selector::{Selector, Target, Test};
use dps_nbt::{List, Span, Tag};
use dps_syntax::{IdOrTag, Token, Value};

use super::reader::Reader;
use crate::facts::holes::{UNKNOWN, any_members, shape};
use crate::facts::{
    Arguments, Call, Caller, DataAction, Executors, ObjectiveAction, ObjectiveUse, Role, Selection, Spot,
    Store, SymbolKind,
};

/// Gives the place of a part of the command.
pub(super) type Locate<'a> = &'a dyn Fn(Span) -> Spot;

/// One token with those around it.
struct At<'a> {
    tokens: &'a [Token],
    index: usize,
    locate: Locate<'a>,
}

impl<'a> At<'a> {
    fn token(&self, distance: isize) -> Option<&'a Token> {
        self.tokens.get(self.index.checked_add_signed(distance)?)
    }

    fn name(&self, distance: isize) -> &'static str {
        self.token(distance).map_or("", |token| token.name)
    }

    fn value(&self, distance: isize) -> Option<&'a Value> {
        self.token(distance).map(|token| &token.value)
    }

    fn spot(&self, distance: isize) -> Spot {
        (self.locate)(self.token(distance).unwrap_or(&self.tokens[self.index]).span)
    }

    /// The names of the three tokens before, and its own.
    fn names(&self) -> [&'static str; 4] {
        [-3, -2, -1, 0].map(|distance| self.name(distance))
    }
}

impl Reader<'_> {
    /// Reads a line of a function.
    pub(super) fn line(&mut self, command: &str, tokens: &[Token], locate: Locate<'_>) {
        self.executor = Selection::INHERITED;
        self.executor.among.has_nobody = !self.facts.checks_executor;
        self.command(command, tokens, locate);
    }

    pub(super) fn command(&mut self, command: &str, tokens: &[Token], locate: Locate<'_>) {
        for (index, token) in tokens.iter().enumerate() {
            let (at, text) =
                (At { tokens, index, locate }, command.get(token.span.range()).unwrap_or_default());
            match &token.value {
                Value::Literal => self.literal(&at),
                Value::Selector(selector) | Value::Holders(Holders::Selector(selector)) => {
                    self.selector_argument(selector, &at);
                }
                Value::Message(message) => {
                    message.selectors.iter().for_each(|(_, selector)| self.selector(selector, at.spot(0)));
                }
                Value::String(name) => self.name(name, &at),
                Value::Id(_) | Value::Predicate(Resource::Named(_)) => self.id(&at),
                Value::IdOrTag(callee) if at.name(-1) == "function" => self.function(callee, &at),
                Value::Compound(nbt) if at.name(-3) == "summon" || at.name(-1) == "pos" => {
                    self.compound(nbt, Role::Definition, at.spot(0));
                }
                Value::BlockPredicate(predicate) => {
                    if let Some(pattern) = &predicate.nbt {
                        let block = text.split(['[', '{']).next().and_then(|id| id.parse().ok());
                        self.data(Store::Block(block), DataAction::Read, pattern.clone(), at.spot(0));
                    }
                }
                Value::Text(_) => {
                    self.is_in_message = matches!(at.names(), ["title", ..] | [_, "tellraw", ..]);
                    self.text(text, Role::Definition, at.spot(0));
                    self.is_in_message = false;
                }
                Value::Predicate(_) | Value::ItemPredicate(_) => self.text(text, Role::Reference, at.spot(0)),
                Value::Item(_)
                | Value::Block(_)
                | Value::Dialog(_)
                | Value::LootTable(_)
                | Value::ItemModifier(_)
                | Value::IntProvider(_)
                | Value::FloatProvider(_) => self.text(text, Role::Definition, at.spot(0)),
                Value::Unparsed | Value::Hole => {
                    self.loosen(text);
                    // It may be, or hold, an `as`.
                    self.executor = Selection::of(Executors::ANY_ENTITY);
                }
                _ => {}
            }
        }
    }

    fn literal(&mut self, at: &At<'_>) {
        match at.names() {
            [.., "storage" | "entity" | "block"] if at.name(-1) != "with" => self.data_command(at),
            [.., "on"] if at.token(1).is_some_and(|relation| relation.literal().is_some()) => {
                self.executor = Selection::of(Executors::ANY_ENTITY);
            }
            _ => {}
        }
    }

    fn selector_argument(&mut self, selector: &Selector, at: &At<'_>) {
        self.selector(selector, at.spot(0));
        let (names, selection) = (at.names(), self.selection(selector));
        let is_self = selector.target == Target::Executor;
        let is_by_type = selector.filters.iter().all(|filter| matches!(filter.test, Test::Type(_)));
        match names {
            [_, test @ ("if" | "unless"), "entity", _] if is_self && (is_by_type || test == "unless") => {
                self.facts.checks_executor |= self.executor.is_inherited && is_by_type;
                self.executor.among.has_nobody = false;
            }
            _ => self.require_executor(selector, at.spot(0)),
        }
        match names {
            [.., "as", "targets"] if !matches!(names[1], "positioned" | "rotated") => {
                self.executor = selection
            }
            [_, "if", "entity", _] if is_self => self.executor = selection,
            _ => {}
        }
    }

    fn name(&mut self, name: &str, at: &At<'_>) {
        let (role, kind) = match at.names() {
            [_, "objectives", "add", "objective"] => {
                let criterion = match at.value(1) {
                    Some(Value::Criterion(criterion)) => Some((**criterion).clone()),
                    _ => None,
                };
                self.objective(name, ObjectiveAction::Create(criterion), at);
                (Role::Definition, SymbolKind::Objective)
            }
            [_, "objectives", "remove", "objective"] => (Role::Exclusion, SymbolKind::Objective),
            [.., "objective" | "targetObjective" | "sourceObjective"] => {
                self.score_argument(name, at);
                (Role::Reference, SymbolKind::Objective)
            }
            [_, "team", "add", "team"] => (Role::Definition, SymbolKind::Team),
            [_, "team", "remove", "team"] => (Role::Exclusion, SymbolKind::Team),
            [.., "team"] => (Role::Reference, SymbolKind::Team),
            [_, "schedule", "clear", _] => {
                let id = Id::parse(name).map(|id| id.to_string()).unwrap_or_default();
                return self.symbol(Role::Exclusion, SymbolKind::Function, id, at.spot(0));
            }
            ["tag", _, "add", "name"] => (Role::Definition, SymbolKind::EntityTag),
            ["tag", _, "remove", "name"] => (Role::Exclusion, SymbolKind::EntityTag),
            _ => return,
        };
        self.symbol(role, kind, name, at.spot(0));
    }

    /// What a command does to the score in the objective at `at`.
    fn score_argument(&mut self, objective: &str, at: &At<'_>) {
        let role = match at.names() {
            [.., "trigger", _] => return self.objective(objective, ObjectiveAction::Trigger, at),
            [_, "enable", _, _] => {
                self.objective(objective, ObjectiveAction::Enable, at);
                Role::Definition
            }
            [_, "set" | "add" | "remove" | "operation", "targets", _]
            | ["result" | "success", "score", ..] => {
                let is_reset = at.name(-2) == "set" && matches!(at.value(1), Some(Value::Int(0)));
                self.objective(objective, ObjectiveAction::SetScore { is_reset }, at);
                Role::Definition
            }
            _ if matches!(at.value(-2), Some(Value::Operation(Operation::Swap))) => Role::Definition,
            [_, "reset", ..] => Role::Exclusion,
            // A sidebar line needs no score to be given a name.
            ["display", ..] => return,
            _ => Role::Reference,
        };
        if let Some(Value::Holders(Holders::Name(holder))) = at.value(-1) {
            self.score(role, holder, objective, at.spot(-1));
        }
    }

    fn objective(&mut self, name: &str, action: ObjectiveAction, at: &At<'_>) {
        self.facts.objectives.push(ObjectiveUse { name: name.into(), action, spot: at.spot(0) });
    }

    fn id(&mut self, at: &At<'_>) {
        let Some(Value::Id(id) | Value::Predicate(Resource::Named(id))) = at.value(0) else { return };
        let (role, kind) = match at.names() {
            [_, "bossbar", "add", _] => (Role::Definition, SymbolKind::BossBar),
            [_, "bossbar", "remove", _] => (Role::Exclusion, SymbolKind::BossBar),
            [_, "bossbar", _, "id"] | [.., "bossbar", "id"] => (Role::Reference, SymbolKind::BossBar),
            [_, "stopwatch", "create", _] => (Role::Definition, SymbolKind::Stopwatch),
            [_, "stopwatch", "remove", _] => (Role::Exclusion, SymbolKind::Stopwatch),
            [_, "stopwatch", _, "id"] | [.., "stopwatch", "id"] => (Role::Reference, SymbolKind::Stopwatch),
            [_, "schedule", "clear", _] => (Role::Exclusion, SymbolKind::Function),
            [.., "advancement"] => (Role::Reference, SymbolKind::Resource(Registry::Advancement)),
            [.., "dimension"] => (Role::Reference, SymbolKind::Resource(Registry::Dimension)),
            [.., "sound"] => (Role::Reference, SymbolKind::Resource(Registry::SoundEvent)),
            [.., "recipe"] => (Role::Reference, SymbolKind::Resource(Registry::Recipe)),
            [.., "predicate"] => (Role::Reference, SymbolKind::Resource(Registry::Predicate)),
            [.., "template", "template"] => {
                (Role::Reference, SymbolKind::Resource(Registry::StructureTemplate))
            }
            [.., "summon", "entity"] if at.name(1) != "pos" => {
                let kind = self.profile().entity_types().get(id);
                return self.executor = Selection::of(kind.map_or(Executors::ANY_ENTITY, Executors::of));
            }
            _ => return,
        };
        self.symbol(role, kind, id.as_str(), at.spot(0));
    }

    fn function(&mut self, IdOrTag { id, is_tag }: &IdOrTag, at: &At<'_>) {
        let mut executor = self.executor;
        let arguments = match (at.name(-2), at.name(1), at.value(1)) {
            ("schedule", ..) => {
                executor = Selection::of(Executors::NOBODY);
                Arguments::None(Caller::Schedule)
            }
            ("if" | "unless" | "assert" | "await" | "not", ..) => Arguments::None(Caller::Condition),
            (.., None) => Arguments::None(Caller::Command),
            (.., Some(Value::Compound(arguments))) => Arguments::Literal(arguments.clone()),
            (_, "with", _) => match (self.store(at.name(2), at.value(3)), at.value(4)) {
                (Some(store), None) => Arguments::With(store, None),
                (Some(store), Some(Value::Path(path))) => Arguments::With(store, Some(path.clone())),
                _ => Arguments::Unknown,
            },
            _ => Arguments::Unknown,
        };
        if let Arguments::With(store, path) = &arguments {
            let nodes = path.as_ref().map_or(&[][..], |path| path.nodes());
            self.data(
                store.clone(),
                DataAction::Read,
                shape(nodes, UNKNOWN),
                at.spot(3 + isize::from(path.is_some())),
            );
        }
        self.call(Call { callee: id.clone(), is_tag: *is_tag, executor, arguments, spot: at.spot(0) });
    }

    /// What `storage`, `entity` or `block` and the argument after it name.
    fn store(&self, kind: &str, target: Option<&Value>) -> Option<Store> {
        match (kind, target?) {
            ("storage", Value::Id(id)) => Some(Store::Storage(id.clone())),
            ("entity", Value::Selector(selector)) => Some(Store::Entity(self.selection(selector))),
            ("entity", _) => Some(Store::Entity(Selection::of(Executors::ANY_ENTITY))),
            ("block", _) => Some(Store::Block(None)),
            _ => None,
        }
    }

    /// Reads on from a `storage`, an `entity` or a `block`, if data is read or written there.
    fn data_command(&mut self, at: &At<'_>) {
        let (action, leaf) = match at.names() {
            [_, "data", "get", _] | [.., "data" | "from" | "string", _] | [.., "storage"]
                if !matches!(at.name(-1), "merge" | "modify" | "remove" | "result" | "success") =>
            {
                (DataAction::Read, UNKNOWN)
            }
            [_, "data", "remove", _] => (DataAction::Remove, UNKNOWN),
            [_, "store", "result" | "success", "storage"] => (DataAction::Write, Tag::Int(0)),
            [_, "store", "result" | "success", _] | [_, "data", "merge", _] => (DataAction::Write, UNKNOWN),
            [_, "data", "modify", _] => (DataAction::Write, modified_value(at)),
            _ => return,
        };
        let Some(store) = self.store(at.name(0), at.value(1)) else { return };
        if let (Store::Storage(id), Some(Value::Path(path)), ["set", "value"]) =
            (&store, at.value(2), [at.name(3), at.name(4)])
        {
            self.facts.assignments.push((id.clone(), path.clone()));
        }
        let shape = match at.value(2) {
            Some(Value::Path(path)) => shape(path.nodes(), leaf),
            Some(Value::Compound(merged)) => merged.clone(),
            None if action == DataAction::Read => Default::default(),
            _ => any_members(),
        };
        // The span takes in the storage's id, the path and the value, as any of them may be at fault.
        let end = at.tokens[at.index..].iter().take(if at.name(-1) == "modify" { 7 } else { 3 }).next_back();
        let span = |token: Option<&Token>| token.unwrap_or(&at.tokens[at.index]).span.range();
        let spot = (at.locate)(Span::new(span(at.token(1)).start, span(end).end));
        self.data(store, action, shape, spot);
    }
}

/// What `data modify` leaves at its path. `at` is the word before its target.
fn modified_value(at: &At<'_>) -> Tag {
    let source = if at.name(3) == "insert" { 5 } else { 4 };
    let value = match (at.name(source), at.value(source + 1)) {
        ("value", Some(Value::Tag(value))) => value.clone(),
        _ => UNKNOWN,
    };
    match at.name(3) {
        "append" | "prepend" | "insert" => List::from_iter([value]).into(),
        _ => value,
    }
}
