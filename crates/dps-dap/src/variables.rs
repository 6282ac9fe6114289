//! A stopped world as trees, each level of which is made when the client opens it.

use dps_engine::machine::rewind::OpenLine;
use dps_game::math::Vec3;
use dps_nbt::{Compound, Tag};
use dps_rules::context::holder_name;
use dps_world::{EntityId, HolderId, World};
use serde_json::{Value, json};

use crate::expression::Brief;
use crate::stop::Stop;

/// A client asks for more children than this in pages.
const MAX_UNPAGED: usize = 100;

/// Something that has children.
#[derive(Clone, Debug)]
pub(crate) enum Tree {
    /// Who runs the frame with this index, and where.
    Context(usize),
    Objectives,
    Scores(String),
    Storages,
    Entities,
    Entity(EntityId),
    /// With the expression that gives it, if one does.
    Nbt(Tag, Option<String>),
}

#[derive(Debug)]
pub(crate) struct Variable {
    pub(crate) name: String,
    value: String,
    tree: Option<Tree>,
    /// What can be evaluated or watched for it.
    pub(crate) expression: Option<String>,
}

impl Variable {
    fn new(name: impl ToString, value: impl ToString, tree: Option<Tree>) -> Self {
        Self { name: name.to_string(), value: value.to_string(), tree, expression: None }
    }

    pub(crate) fn of_nbt(name: impl ToString, value: Option<Tag>, expression: Option<String>) -> Self {
        let shown = Brief(value.as_ref()).to_string();
        let container =
            value.filter(|value| value.element_count().is_some() || value.as_compound().is_some());
        let tree = container.map(|value| Tree::Nbt(value, expression.clone()));
        Self { expression, ..Self::new(name, shown, tree) }
    }
}

/// The trees that the client has been told of at one stop. A reference is an index, from 1.
#[derive(Debug, Default)]
pub(crate) struct Trees(Vec<Tree>);

impl Trees {
    pub(crate) fn get(&self, reference: usize) -> Option<&Tree> {
        self.0.get(reference.checked_sub(1)?)
    }

    /// The fields that scopes, variables and results have in common.
    fn describe(&mut self, tree: Option<Tree>, world: &World) -> Value {
        let Some(tree) = tree else { return json!({ "variablesReference": 0 }) };
        let count = match &tree {
            Tree::Nbt(list, _) => list.element_count(),
            Tree::Entities => Some(world.entity_ids().len()),
            _ => None,
        };
        self.0.push(tree);
        let mut fields = json!({ "variablesReference": self.0.len() });
        if let Some(count) = count.filter(|&count| count > MAX_UNPAGED) {
            fields["indexedVariables"] = count.into();
        }
        fields
    }

    pub(crate) fn scopes(&mut self, stop: &Stop, frame: usize) -> Vec<Value> {
        let arguments = stop.frames.get(frame).and_then(|line| line.arguments.clone());
        let scopes = [
            Some(("Context", Tree::Context(frame))),
            arguments.map(|arguments| ("Arguments", Tree::Nbt(arguments.into(), None))),
            Some(("Scores", Tree::Objectives)),
            Some(("Storage", Tree::Storages)),
            Some(("Entities", Tree::Entities)),
        ];
        let scope = |(name, tree): (&str, _)| {
            let mut scope = self.describe(Some(tree), stop.state.world());
            (scope["name"], scope["expensive"]) = (name.into(), false.into());
            scope
        };
        scopes.into_iter().flatten().map(scope).collect()
    }

    /// A variable as the protocol has it. Its value goes under `value_key`.
    pub(crate) fn add(&mut self, variable: Variable, value_key: &str, world: &World) -> Value {
        let mut fields = self.describe(variable.tree, world);
        (fields["name"], fields[value_key]) = (variable.name.into(), variable.value.into());
        if let Some(expression) = variable.expression {
            fields["evaluateName"] = expression.into();
        }
        fields
    }
}

impl Tree {
    /// Whether its children are numbered and not named.
    pub(crate) fn is_list(&self) -> bool {
        matches!(self, Self::Entities)
            || matches!(self, Self::Nbt(value, _) if value.element_count().is_some())
    }

    /// Its children from `start` on.
    pub(crate) fn children<'a>(
        &'a self,
        stop: &'a Stop,
        start: usize,
    ) -> Box<dyn Iterator<Item = Variable> + 'a> {
        let (world, names) = (stop.state.world(), stop.state.world().names());
        let mut all: Vec<_> = match self {
            Self::Context(frame) => {
                return Box::new(
                    stop.frames.get(*frame).into_iter().flat_map(|line| context(stop, line)).skip(start),
                );
            }
            Self::Entities => {
                let ids = world.entities().map(|(id, _)| id).skip(start);
                return Box::new(ids.map(|id| entity(world, holder_name(world, id), id)));
            }
            Self::Nbt(Tag::Compound(members), expression) => of_members(members, expression.as_deref()),
            Self::Nbt(list, expression) => {
                return Box::new((start..list.element_count().unwrap_or_default()).map(move |index| {
                    let name = format!("[{index}]");
                    Variable::of_nbt(
                        &name,
                        list.element(index),
                        expression.as_ref().map(|it| format!("{it}{name}")),
                    )
                }));
            }
            Self::Entity(id) => of_members(&world.entity_nbt(*id).unwrap_or_default(), None),
            Self::Objectives => {
                let objective = |it: &dps_world::Objective| {
                    Variable::new(it.name(), it.criterion(), Some(Self::Scores(it.name().to_owned())))
                };
                world.objectives().map(objective).collect()
            }
            Self::Scores(objective) => {
                let scores = names.lookup(objective.as_str()).into_iter().flat_map(|id| world.scores_in(id));
                let score = |(holder, score)| {
                    let holder = names.resolve::<HolderId>(holder);
                    Variable::of_nbt(
                        holder,
                        Some(Tag::Int(score)),
                        Some(format!("score {holder} {objective}")),
                    )
                };
                scores.map(score).collect()
            }
            Self::Storages => {
                let storages =
                    world.storages().into_iter().map(|(id, data)| (names.resolve(id), data.clone()));
                storages
                    .map(|(id, data)| Variable::of_nbt(id, Some(data.into()), Some(format!("storage {id}"))))
                    .collect()
            }
        };
        all.sort_by(|a, b| a.name.cmp(&b.name));
        Box::new(all.into_iter().skip(start))
    }
}

fn of_members(members: &Compound, expression: Option<&str>) -> Vec<Variable> {
    let member = |(key, value): (&dps_nbt::Key, &Tag)| {
        let is_plain = !key.is_empty() && key.chars().all(|next| next.is_ascii_alphanumeric() || next == '_');
        let step = if is_plain { key.as_str().to_owned() } else { Tag::from(key.as_str()).to_string() };
        // A storage's own expression is two words, and its path is the third.
        let expression =
            expression.map(|it| format!("{it}{}{step}", if it.split(' ').count() == 2 { ' ' } else { '.' }));
        Variable::of_nbt(key.as_str(), Some(value.clone()), expression)
    };
    members.iter().map(member).collect()
}

fn point(Vec3 { x, y, z }: Vec3) -> String {
    format!("{x} {y} {z}")
}

/// A player's name, or any other entity's type.
pub(crate) fn entity_name(world: &World, id: EntityId) -> String {
    match world.entity(id) {
        Some(entity) if entity.is_player() => holder_name(world, id).to_owned(),
        Some(entity) => entity.type_id().to_string(),
        None => "an entity that is gone".to_owned(),
    }
}

fn entity(world: &World, name: &str, id: EntityId) -> Variable {
    let place = world.entity(id).map(|entity| format!(" at {}", point(entity.pos))).unwrap_or_default();
    Variable::new(name, entity_name(world, id) + &place, Some(Tree::Entity(id)))
}

fn context(stop: &Stop, OpenLine { source, command, .. }: &OpenLine) -> Vec<Variable> {
    let (world, text) = (stop.state.world(), |name, value: String| Variable::new(name, value, None));
    let mut variables = vec![
        text("command", command.clone()),
        source.entity.map_or(text("executor", "the server".to_owned()), |id| entity(world, "executor", id)),
        text("position", point(source.pos)),
        text("rotation", format!("{} {}", source.rotation.yaw, source.rotation.pitch)),
        text("dimension", world.names().resolve(source.dimension).to_string()),
        text("anchor", source.anchor.to_string()),
        text("game time", world.game_time().to_string()),
    ];
    variables.extend(stop.state.test_tick().map(|tick| text("test tick", tick.to_string())));
    variables
}
