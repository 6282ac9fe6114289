//! What a selector finds, or the entity that it misses most narrowly and the option that excludes it.

use dps_model::loot::Resource;
use dps_model::range::IntRange;
use dps_model::selector::{Filter, Selector as Written, Target, Test};
use dps_nbt::{Key, Node, Tag};
use dps_rules::context::{Server, Source, holder_name};
use dps_rules::query::predicate;
use dps_rules::query::select::{Selection, Selector};
use dps_world::{EntityId, World};

use super::fact::{Fact, Lead, Sight, Store};
use super::nbt::Nearest;
use super::words;

/// How many entities are tried against a selector's options, nearest first.
const MAX_TRIED: usize = 256;

pub(super) fn select(server: &mut Server, source: &Source, written: &Written) -> Selection {
    Selector::lower(written.clone(), server.world.names_mut()).select(server, source).unwrap_or_default()
}

/// The first entity that it selects, or why there is none.
pub(super) fn first(server: &mut Server, source: &Source, written: &Written) -> Result<EntityId, Sight> {
    select(server, source, written).first().copied().ok_or_else(|| nearest_miss(server, source, written))
}

pub(super) fn examine(server: &mut Server, source: &Source, written: &Written) -> Sight {
    let found = select(server, source, written);
    let Some(&id) = found.first() else { return nearest_miss(server, source, written) };
    let is_state = |filter: &&Filter| !matches!(filter.test, Test::Type(_) | Test::TypeTag { .. });
    let filters = written.filters.iter().filter(is_state);
    let mut leads: Vec<_> = filters.flat_map(|filter| of_filter(server, id, filter).leads).collect();
    let world = &*server.world;
    if world.entity(id).is_some_and(|entity| !entity.is_player()) && written.target == Target::Search {
        leads.insert(0, Fact::Presence(id).lead(world, names_of(world, id)));
    } else if leads.is_empty() && written.world_limited {
        leads.push(Fact::Position(id).lead(world, []));
    }
    let found = words::listed(found.iter().map(|&id| words::placed_entity(world, id)));
    Sight::new(format!("it finds {found}"), leads)
}

/// An entity's type and tags, by which lines select it.
fn names_of(world: &World, id: EntityId) -> Vec<String> {
    let kind = world.entity(id).map(|entity| words::short(entity.type_id()).to_owned());
    kind.into_iter().chain(tags_of(world, id).map(str::to_owned)).collect()
}

fn tags_of(world: &World, id: EntityId) -> impl Iterator<Item = &str> {
    world.entity(id).into_iter().flat_map(|entity| entity.tags.iter()).map(|tag| world.names().resolve(tag))
}

fn nearest_miss(server: &mut Server, source: &Source, written: &Written) -> Sight {
    let mut pool = match candidates(server.world, source, written) {
        Ok(pool) => pool,
        Err(none) => return none.far(),
    };
    let origin = written.origin_from(source.pos);
    let distance = |id| server.world.entity(id).map_or(f64::INFINITY, |it| it.pos.distance_squared(origin));
    pool.sort_by(|&a, &b| distance(a).total_cmp(&distance(b)));
    pool.truncate(MAX_TRIED);
    let options = options(server, written);
    let misses = pool.into_iter().map(|id| {
        let as_it = Source { entity: Some(id), ..*source };
        let failed = options.iter().filter(|(_, alone)| select(server, &as_it, alone).is_empty());
        (id, failed.collect::<Vec<_>>())
    });
    let Some((id, failed)) = misses.min_by_key(|(_, failed)| failed.len()) else { return Sight::default() };
    let name = words::entity(server.world, id);
    let Some((option, alone)) = failed.first() else {
        let is_dead = server.world.entity(id).is_some_and(|entity| !entity.is_alive());
        let health = Fact::Data(Store::Entity(id), vec![Node::Key(Key::new("Health"))]);
        return match is_dead {
            true => Sight::new(format!("{name} is dead"), [health.lead(server.world, [])]),
            false => Sight::new(
                format!("{name} passes every option, but is in another dimension or no player"),
                [],
            ),
        };
    };
    let sight = match alone.filters.first() {
        Some(filter) => of_filter(server, id, filter),
        None => of_place(server.world, id, source, alone),
    };
    let others = failed[1..].iter().map(|(option, _)| format!("`{}`", words::brief(option)));
    let others = if failed.len() > 1 { format!(" (and {})", words::listed(others)) } else { String::new() };
    let text = format!("{name} fails `{}`{others}: {}", words::brief(option), sight.text);
    Sight { text, distance: failed.len(), ..sight }
}

/// The entities that the selector may have been meant for.
fn candidates(world: &World, source: &Source, written: &Written) -> Result<Vec<EntityId>, Sight> {
    let none = |text: &str| Err(Sight::new(text, []));
    match &written.target {
        Target::Executor => return source.entity.map_or(none("there is no `@s` here"), |id| Ok(vec![id])),
        Target::Name(name) => return none(&format!("no player is called {name}")),
        Target::Uuid(_) => return none("no entity has that UUID"),
        Target::Search if written.includes_entities => {}
        Target::Search if world.player_ids().is_empty() => return none("there is no player"),
        Target::Search => return Ok(world.player_ids().keys().copied().collect()),
    }
    let wanted = || written.filters.iter().filter(|filter| !filter.negated).map(|filter| &filter.test);
    let kind = wanted().find_map(|test| if let Test::Type(kind) = test { Some(*kind) } else { None });
    let tag = wanted().find_map(|test| match test {
        Test::Tag(tag) if !tag.is_empty() => Some(tag.as_str()),
        _ => None,
    });
    let all_that = |is_taken: &dyn Fn(EntityId) -> bool| {
        Some(world.entity_ids().keys().copied().filter(|&id| is_taken(id)).collect::<Vec<_>>())
            .filter(|pool| !pool.is_empty())
    };
    let pool = kind
        .and_then(|kind| all_that(&|id| world.entity_kind(id) == Some(kind)))
        .or_else(|| tag.and_then(|tag| all_that(&|id| tags_of(world, id).any(|own| own == tag))))
        .or_else(|| {
            let tag = tag.filter(|_| kind.is_none())?;
            all_that(&|id| dps_nbt::closest(tag, tags_of(world, id)).is_some())
        });
    match (pool, kind, tag) {
        (Some(pool), ..) => Ok(pool),
        (None, Some(kind), _) => {
            let name = words::short(world.profile().entity_types().id(kind));
            let names = [name].into_iter().chain(tag).map(str::to_owned);
            Err(Sight::new(format!("there is no {name}"), [Fact::Population(kind).lead(world, names)]))
        }
        (None, None, Some(tag)) => {
            let lead =
                Fact::Bearers(tag.to_owned()).lead(world, [tag.to_owned()]).with_goal(Some(IntRange::ANY));
            Err(Sight::new(format!("no entity has the tag `{tag}`"), [lead]))
        }
        (None, None, None) => all_that(&|_| true).map_or(none("there is no entity"), Ok),
    }
}

/// Each option that can exclude an entity, as it is written and as a selector of `@s` with that option alone.
fn options(server: &Server, written: &Written) -> Vec<(String, Written)> {
    let all = split_options(&written.source);
    let named = |keys: &[&str]| -> Vec<&str> {
        let key = |option: &str| option.split('=').next().unwrap_or_default().trim().to_owned();
        all.iter().copied().filter(|option| keys.contains(&key(option).as_str())).collect()
    };
    let (origin, volume) = (named(&["x", "y", "z"]), named(&["dx", "dy", "dz"]));
    let passed_over = [named(&["limit", "sort"]), origin.clone(), volume.clone()].concat();
    let singles = all.iter().filter(|option| !passed_over.contains(option)).map(|&option| option.to_owned());
    let options = singles.chain((!volume.is_empty()).then(|| volume.join(",")));
    let alone = |option: String| {
        let text = format!("@s[{}]", [&origin[..], &[&option]].concat().join(","));
        Some((option.clone(), Written::parse(&text, server.registries()).ok()?))
    };
    options.filter_map(alone).collect()
}

/// The text between a selector's brackets, split at the commas that are in no string and no inner bracket.
fn split_options(selector: &str) -> Vec<&str> {
    let inner = selector.split_once('[').and_then(|(_, rest)| rest.strip_suffix(']')).unwrap_or_default();
    let (mut depth, mut quote, mut is_escaped) = (0, None, false);
    let options = inner.split(|c| {
        match (quote, c) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), '\\') => is_escaped = true,
            (Some(open), _) if open == c => quote = None,
            (None, '"' | '\'') => quote = Some(c),
            (None, '[' | '{') => depth += 1,
            (None, ']' | '}') => depth -= 1,
            _ => {}
        }
        c == ',' && depth == 0 && quote.is_none()
    });
    options.map(str::trim).filter(|option| !option.is_empty()).collect()
}

fn of_place(world: &World, id: EntityId, source: &Source, option: &Written) -> Sight {
    let (origin, pos) =
        (option.origin_from(source.pos), world.entity(id).map(|it| it.pos).unwrap_or_default());
    let away = words::number(pos.distance_squared(origin).sqrt());
    let text = format!("it is at {}, which is {away} from {}", words::point(pos), words::point(origin));
    Sight::new(text, [Fact::Position(id).lead(world, [])])
}

/// What an entity has of the thing that `filter` asks about.
fn of_filter(server: &mut Server, id: EntityId, filter: &Filter) -> Sight {
    if let Test::Predicate(name) = &filter.test {
        let source = Source::of_entity(server.world, id);
        return of_predicate(server, &source, &Resource::Named(name.clone()), !filter.negated);
    }
    let world = &*server.world;
    let Some(entity) = world.entity(id) else { return Sight::default() };
    let key = |key: &str| Fact::Data(Store::Entity(id), vec![Node::Key(Key::new(key))]).lead(world, []);
    let presence = || Fact::Presence(id).lead(world, []);
    match &filter.test {
        Test::Tag(tag) => {
            let tags: Vec<_> = tags_of(world, id).collect();
            let goal = (!tags.contains(&tag.as_str())).then_some(IntRange::ANY);
            let mut leads =
                vec![Fact::Tag(id, tag.to_string()).lead(world, [tag.to_string()]).with_goal(goal)];
            let lookalike =
                dps_nbt::closest(tag, tags.iter().copied()).filter(|_| !tags.contains(&tag.as_str()));
            leads.splice(..0, lookalike.map(|tag| Lead::Literal(tag.to_owned())));
            match tags[..] {
                [] => Sight::new("it has no tags", leads),
                _ => Sight::new(
                    format!("it has {}", words::listed(tags.iter().map(|tag| format!("`{tag}`")))),
                    leads,
                ),
            }
        }
        Test::Team(wanted) => {
            let team =
                world.team_name_of(entity.holder).map_or("no team".to_owned(), |team| format!("`{team}`"));
            Sight::new(format!("it is in {team}"), [Fact::Team(id).lead(world, [wanted.to_string()])])
        }
        Test::Scores(scores) => {
            let scores = scores.iter().map(|(objective, range)| {
                let score =
                    world.names().lookup(objective.as_str()).and_then(|it| world.score(it, entity.holder));
                (
                    objective,
                    score,
                    Some(*range).filter(|range| !score.is_some_and(|score| range.contains(score))),
                )
            });
            let Some((objective, score, goal)) = scores.min_by_key(|(.., goal)| goal.is_none()) else {
                return Sight::default();
            };
            let score = score.map_or("unset".to_owned(), |score| score.to_string());
            Sight::new(
                format!("`{objective}` is {score}"),
                [score_of(world, id, objective).lead(world, []).with_goal(goal)],
            )
        }
        Test::Nbt(pattern) => {
            let nearest = Nearest::in_pattern(&world.entity_nbt(id).unwrap_or_default(), pattern);
            of_data(world, Store::Entity(id), nearest)
        }
        Test::Advancements(wanted) => {
            let leads = wanted.iter().map(|(advancement, _)| Lead::Advancement(advancement.clone()));
            Sight::new("its progress is otherwise", leads)
        }
        Test::Type(_) | Test::TypeTag { .. } => {
            Sight::new(format!("its type is `{}`", words::short(entity.type_id())), [presence()])
        }
        Test::Name(_) => Sight::new(format!("its name is {:?}", entity.plain_name()), [key("CustomName")]),
        Test::Pitch(_) | Test::Yaw(_) => {
            let [yaw, pitch] =
                [entity.rotation.yaw, entity.rotation.pitch].map(|it| words::number(it.into()));
            Sight::new(format!("its yaw is {yaw} and its pitch {pitch}"), [key("Rotation")])
        }
        Test::GameMode(_) | Test::Level(_) | Test::Predicate(_) => match (entity.player(), &filter.test) {
            (None, _) => Sight::new("it is not a player", []),
            (Some(player), Test::Level(_)) => {
                Sight::new(format!("its level is {}", player.experience.level), [key("XpLevel")])
            }
            (Some(player), _) => {
                Sight::new(format!("it is in {} mode", player.game_mode()), [key("playerGameType")])
            }
        },
    }
}

pub(super) fn score_of(world: &World, id: EntityId, objective: &str) -> Fact {
    Fact::Score {
        holder: holder_name(world, id).to_owned(),
        objective: objective.to_owned(),
        is_of_entity: true,
    }
}

pub(super) fn of_data(world: &World, store: Store, nearest: Nearest) -> Sight {
    let literal = nearest.value.as_ref().and_then(Tag::as_str).map(|text| Lead::Literal(text.to_owned()));
    let text = words::brief(nearest.text());
    let fact = (!nearest.steps.is_empty()).then(|| Fact::Data(store, nearest.steps).lead(world, []));
    Sight::new(text, fact.into_iter().chain(literal))
}

pub(super) fn of_predicate(
    server: &mut Server,
    source: &Source,
    predicate: &Resource<dps_model::predicate::Condition>,
    wanted: bool,
) -> Sight {
    let Some(blame) = predicate::blame(server, source, predicate, wanted) else {
        return Sight::new("no term decides it but by chance", []);
    };
    let world = &*server.world;
    let scores =
        blame.objectives.iter().filter_map(|objective| Some(score_of(world, source.entity?, objective)));
    Sight::new(blame.text, scores.map(|score| score.lead(world, [])))
}
