//! Test environments: what is set up before a batch of tests and torn down after it.

use dps_diagnostic::{Diagnostic, DiagnosticCode, Error, Fault, Result};
use dps_game::{GameruleId, GameruleValue, Id, Registry};
use dps_model::decode::{self, Decode, DecodeError, Node};
use dps_model::{Difficulty, Registries};
use dps_nbt::Tag;
use dps_pack::{Kind, Resource};
use dps_rules::context::{Failure, Source};
use dps_syntax::file::Directive;
use dps_world::Weather;
use rustc_hash::FxHashSet;

use super::blame::{in_json, undecodable};
use super::{GameTest, area, world};
use crate::compile::{Function, Program, TypedCommand};
use crate::machine::Host;

/// How many definitions one environment may be made of, which also ends a cycle.
const MAX_PARTS: usize = 1_000;

#[derive(Clone, Debug)]
pub(super) enum Environment {
    Named(Id),
    AllOf(Vec<Environment>),
    Functions { setup: Option<Id>, teardown: Option<Id> },
    Gamerules(Vec<(GameruleId, GameruleValue)>),
    Weather(Weather),
    Difficulty(Difficulty),
    Time { clock: Option<Id>, ticks: i64 },
    TimelineAttributes,
}

impl Decode for Environment {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        const TYPES: [&str; 8] = [
            "all_of",
            "function",
            "game_rules",
            "weather",
            "difficulty",
            "clock_time",
            "time_of_day",
            "timeline_attributes",
        ];
        if node.is_string() {
            return node.decode().map(Self::Named);
        }
        let kind: Id = node.required("type")?;
        Ok(match kind.vanilla_path().unwrap_or_default() {
            "all_of" => Self::AllOf(node.required("definitions")?),
            "function" => {
                Self::Functions { setup: node.optional("setup")?, teardown: node.optional("teardown")? }
            }
            "game_rules" => Self::Gamerules(decode_gamerules(node)?),
            "weather" => Self::Weather(node.required("weather")?),
            "difficulty" => Self::Difficulty(node.required("difficulty")?),
            "clock_time" | "time_of_day" => {
                Self::Time { clock: node.optional("clock")?, ticks: node.required("time")? }
            }
            "timeline_attributes" => Self::TimelineAttributes,
            _ => return Err(node.unknown("environment type", kind.path(), TYPES)),
        })
    }
}

/// Reads the map `rules`, and the lists of `rule` and `value` that came before it.
fn decode_gamerules(node: Node<'_>) -> decode::Result<Vec<(GameruleId, GameruleValue)>> {
    let table = node.registries().profile().gamerules();
    let setting = |name: &str, value: Tag| {
        let known = table.iter().map(|(_, rule)| rule.name);
        let rule = table.get(name).ok_or_else(|| decode::unknown("gamerule", name, known))?;
        let (value, expected) = match table[rule].default {
            GameruleValue::Bool(_) => (value.as_bool().map(GameruleValue::Bool), "`true` or `false`"),
            GameruleValue::Int(_) => (value.as_i32().map(GameruleValue::Int), "an integer"),
        };
        Ok((rule, value.ok_or_else(|| DecodeError::new(format!("the gamerule `{name}` takes {expected}")))?))
    };
    let mut rules = node
        .optional_with("rules", |map| map.entries(|name, value| setting(name, value.decode()?)))?
        .unwrap_or_default();
    for field in ["bool_rules", "int_rules"] {
        let listed = node.optional_with(field, |list| {
            list.list(|entry| setting(&entry.required::<String>("rule")?, entry.required("value")?))
        })?;
        rules.extend(listed.into_iter().flatten());
    }
    Ok(rules)
}

/// Makes a world ready for the tests that share the environment of `test`.
pub fn prepare(host: &mut Host, test: &GameTest) -> Result<()> {
    world::configure(host);
    area::lay_common_ground(host);
    set_up(host, test)
}

pub(super) fn set_up(host: &mut Host, test: &GameTest) -> Result<()> {
    world::generate_loaded_chunks(host);
    let (parts, problems) = parts(host.program, test);
    if let Some((first, further)) = problems.split_first() {
        return Err(Error::from(first.clone()).and(further.iter().cloned()));
    }
    for (_, part) in parts {
        part.set_up(host);
        if let Environment::Functions { setup: Some(id), .. } = &part {
            run_function(host, id)?;
        }
    }
    run_batch_command(host, test, test.directives.before_batch.as_deref())?;
    world::generate_loaded_chunks(host);
    dps_rules::blocks::check_fluids_now(&mut host.server);
    host.settle()?;
    host.tick()
}

pub fn tear_down(host: &mut Host, test: &GameTest) -> Result<()> {
    run_batch_command(host, test, test.directives.after_batch.as_deref())?;
    // An environment that cannot be read was never set up, and that has been reported.
    let (parts, problems) = parts(host.program, test);
    for (_, part) in parts.iter().rev().filter(|_| problems.is_empty()) {
        if let Environment::Functions { teardown: Some(id), .. } = part {
            run_function(host, id)?;
        }
    }
    Ok(())
}

/// What is wrong inside the environment of `test`.
pub(super) fn problems(program: &Program, test: &GameTest) -> Vec<Diagnostic> {
    if check_exists(&program.resources.registries, &test.directives.environment).is_err() {
        return Vec::new();
    }
    let (parts, mut problems) = parts(program, test);
    for (file, part) in parts {
        let Environment::Functions { setup, teardown } = part else { continue };
        for id in setup.into_iter().chain(teardown) {
            let fault = find_function(program, &id).err();
            problems.extend(fault.map(|fault| diagnose(test, file, &fault.about(id.as_str()))));
        }
    }
    problems
}

/// Places `fault` in `file`, or else on the directive of `test` that names its environment.
fn diagnose(test: &GameTest, file: Option<&Resource>, fault: &Fault) -> Diagnostic {
    file.map_or_else(
        || test.script.diagnose_directive(Directive::Environment, fault),
        |file| in_json(file, fault),
    )
}

/// A definition, with the file that it is written in.
type Part<'p> = (Option<&'p Resource>, Environment);

/// The test's environment in order, with names looked up and lists flattened, and why any part is missing.
fn parts<'p>(program: &'p Program, test: &GameTest) -> (Vec<Part<'p>>, Vec<Diagnostic>) {
    let registries = &program.resources.registries;
    let file_of = |registry, id: &Id| program.resources.index.get(&Kind::Entry(registry), id);
    let mut pending = vec![match &test.inline_environment {
        Some(inline) => (file_of(Registry::TestInstance, test.id()), inline.clone()),
        None => (None, Environment::Named(test.directives.environment.clone())),
    }];
    let (mut parts, mut problems, mut broken) = (Vec::new(), Vec::new(), FxHashSet::default());
    for count in 1.. {
        let Some((file, part)) = pending.pop() else { break };
        match part {
            _ if count >= MAX_PARTS => {
                let message =
                    format!("the test's environment includes itself, or has more than {MAX_PARTS} parts");
                problems.push(diagnose(test, file, &Fault::new(DiagnosticCode::InvalidResource, message)));
                break;
            }
            Environment::Named(id) if broken.contains(&id) => {}
            Environment::Named(id) => {
                let (own_file, known) = (file_of(Registry::TestEnvironment, &id), problems.len());
                problems
                    .extend(check_exists(registries, &id).err().map(|fault| diagnose(test, file, &fault)));
                // The game's default environment has no definition, and does nothing.
                let definition = registries.definition(Registry::TestEnvironment, &id).zip(own_file);
                match definition.map(|(tag, file)| (Environment::from_tag(tag, registries), file)) {
                    Some((Ok(part), file)) => pending.push((Some(file), part)),
                    Some((Err(error), file)) => problems.push(undecodable(file, &error)),
                    None => {}
                }
                broken.extend((problems.len() > known).then_some(id));
            }
            Environment::AllOf(inner) => pending.extend(inner.into_iter().rev().map(|part| (file, part))),
            part => parts.push((file, part)),
        }
    }
    (parts, problems)
}

pub(super) fn check_exists(registries: &Registries, id: &Id) -> Result<(), Fault> {
    // A file that is broken has been reported itself.
    let is_broken = registries.loss(Registry::TestEnvironment, id).is_some();
    if id.vanilla_path() == Some("default") || is_broken || registries.contains(Registry::TestEnvironment, id)
    {
        return Ok(());
    }
    let known = registries.ids(Registry::TestEnvironment).map(Id::as_str);
    Err(Fault::unknown(DiagnosticCode::MissingResource, "test environment", id.as_str(), known))
}

/// A setup or teardown function. Only Ward counts a missing one as a load error.
fn find_function<'p>(program: &'p Program, id: &Id) -> Result<&'p Function, Fault> {
    let code = if program.resources.is_ward() {
        DiagnosticCode::MissingResource
    } else {
        DiagnosticCode::UnknownFunction
    };
    program
        .resources
        .functions
        .require(id)
        .map_err(Failure::from)
        .and_then(|function| program.loaded(function))
        .map_err(|failure| Fault { code, ..failure.into_fault() })
}

/// As in the game, a function that is missing is left out. It is among the [`problems`].
fn run_function(host: &mut Host, id: &Id) -> Result<()> {
    let Ok(function) = find_function(host.program, id) else { return Ok(()) };
    host.run(function, None, &Source::SERVER).map(drop)
}

impl Environment {
    fn set_up(&self, host: &mut Host) {
        let world = &mut *host.server.world;
        match self {
            Self::Gamerules(rules) => rules.iter().for_each(|&(rule, value)| world.set_gamerule(rule, value)),
            Self::Weather(weather) => world.settings_mut().weather = *weather,
            Self::Difficulty(difficulty) => world.settings_mut().difficulty = *difficulty,
            Self::Time { clock: Some(clock), ticks } => world.clock_mut(clock).ticks = *ticks,
            Self::Time { clock: None, ticks } => world.settings_mut().day.ticks = *ticks,
            Self::TimelineAttributes => host.server.note_unsupported("the attributes of timelines"),
            Self::Named(_) | Self::AllOf(_) | Self::Functions { .. } => {}
        }
    }
}

fn run_batch_command(host: &mut Host, test: &GameTest, command: Option<&str>) -> Result<()> {
    let Some(text) = command else { return Ok(()) };
    let typed = TypedCommand { text, file: Some(test.file().into()), line: None, is_callers_own: false };
    let function = Function::typed(
        &host.program.resources,
        host.server.world.names_mut(),
        &host.program.resources.function_grammar,
        typed,
    );
    host.run(&function, None, &Source::SERVER).map(drop)
}
