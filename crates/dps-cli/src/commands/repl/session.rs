//! The sandbox behind the prompt, and what each request does to it.

use std::path::Path;

use datapack_sandbox::setup::WorldSetup;
use datapack_sandbox::{
    Channel, Diagnostic, DiffEntry, Error, EventTrace, ExecutionContext, Location, Result, RunResult,
    Sandbox, TestArea, TraceMode, catalog,
};
use dps_test::{OutputFile, OutputFormat, fixture_file_warnings, refuse_mistakes};

use super::area;
use super::request::{Action, COMMANDS, Request, unknown, usages};
use super::screen::Screen;
use super::topics::{self, TOPICS};
use super::watch::Watch;
use crate::screenshot;

/// The checkpoint that `reset world` returns to.
const START: &str = "repl-start";

/// The label of typed lines in messages.
const INPUT: &str = "<repl>";

#[derive(Debug)]
pub(super) struct Session {
    sandbox: Sandbox,
    context: ExecutionContext,
    /// That of the game test whose world this is.
    area: Option<TestArea>,
    watch: Option<Watch>,
    last: Option<(Action, Vec<DiffEntry>)>,
    /// The number of the line that is being answered.
    line: u32,
    has_ended: bool,
}

/// What an action gives besides its outputs and changes.
enum Answer {
    Nothing,
    Ran(RunResult),
    Event(Box<EventTrace>),
    Warnings(Vec<Diagnostic>),
}

impl Session {
    pub(super) fn new(
        mut sandbox: Sandbox,
        context: ExecutionContext,
        area: Option<TestArea>,
        watch: Option<Watch>,
    ) -> Result<Self> {
        sandbox.save_checkpoint(START)?;
        Ok(Self { sandbox, context, area, watch, last: None, line: 0, has_ended: false })
    }

    pub(super) fn sandbox(&self) -> &Sandbox {
        &self.sandbox
    }

    pub(super) fn has_ended(&self) -> bool {
        self.has_ended
    }

    /// The entity that runs commands, for as long as it exists.
    pub(super) fn executor(&self) -> Option<&str> {
        let exists = |name: &&str| self.sandbox.entities(name).is_ok_and(|found| !found.is_empty());
        self.context.executor_name().filter(exists)
    }

    /// Carries out one line. An error is shown like any other answer.
    pub(super) fn answer(&mut self, line: &str, screen: &mut Screen) {
        self.line = self.line.saturating_add(1);
        self.sandbox.cancellation().clear();
        if self.watch.as_mut().is_some_and(Watch::has_changed) {
            self.reload(screen).unwrap_or_else(|error| screen.error(&error));
        }
        if let Err(error) = Request::parse(line).and_then(|request| self.handle(request, screen)) {
            screen.error(&error);
        }
    }

    fn handle(&mut self, request: Request, screen: &mut Screen) -> Result<()> {
        match request {
            Request::Nothing => {}
            Request::Exit => self.has_ended = true,
            Request::Help(topic) => self.help(topic, screen)?,
            Request::Status => self.status(screen),
            Request::Reload => self.reload(screen)?,
            Request::Inspect(words) => {
                let in_area = self.area.as_ref().and_then(|area| area::inspect(&self.sandbox, area, words));
                screen.list(in_area.unwrap_or_else(|| topics::inspect(&self.sandbox, words))?);
            }
            Request::Trace(change) => self.trace(change, screen),
            Request::DiffLast => screen.all_changes(&self.last()?.1),
            Request::RerunLast => self.act(self.last()?.0.clone(), screen)?,
            Request::ResetWorld => {
                self.sandbox.restore_checkpoint(START)?;
                screen.note("the world is as it was at the start");
            }
            Request::Snapshot(None) => screen.list(vec![self.sandbox.snapshot_string()?]),
            Request::Snapshot(Some(file)) => {
                OutputFile::new(file, OutputFormat::SNAPSHOT)
                    .write(self.sandbox.portable_snapshot_string()?)?;
                screen.note(format_args!("snapshot written: {file}"));
            }
            Request::Screenshot(file) => {
                OutputFile::new(file, OutputFormat::PNG)
                    .write(screenshot::draw(&self.sandbox, self.area.as_ref())?)?;
                screen.note(format_args!("screenshot written: {file}"));
            }
            Request::Act(action) => self.act(action, screen)?,
        }
        Ok(())
    }

    fn last(&self) -> Result<&(Action, Vec<DiffEntry>)> {
        self.last.as_ref().ok_or_else(|| Error::input("nothing has run yet"))
    }

    /// Shows all that an action does, even if it stops with an error.
    fn act(&mut self, action: Action, screen: &mut Screen) -> Result<()> {
        let context = match self.executor() {
            Some(_) => self.context.clone(),
            None => self.context.clone().without_executor(),
        };
        // As in the game, the lines of functions give no feedback.
        let wants_feedback = matches!(&action, Action::Command(text) if !text.split([' ', '/']).any(|word| word == "function"));
        self.sandbox.set_command_feedback(wants_feedback);
        let place = Location::file(INPUT).at_line(self.line);
        let tracked = self.sandbox.track(|sandbox| perform(sandbox, &action, &place, &context));
        let mut changes = tracked.diffs.entries();
        changes.retain(|change| !change.path.starts_with("/outputs/"));

        tracked.traces.iter().for_each(|trace| screen.trace(trace, self.sandbox.outcome_of(trace)));
        screen.outputs(tracked.outputs.iter().map(|output| &**output).filter(
            |output| match output.channel {
                // The changes and the warnings say the same.
                Channel::Data => changes.is_empty(),
                Channel::Warning => false,
                _ => true,
            },
        ));
        screen.warnings(&tracked.warnings);
        screen.changes(&changes);
        self.last = Some((action, changes));
        match tracked.value? {
            Answer::Nothing => {}
            Answer::Warnings(warnings) => screen.warnings(&warnings),
            Answer::Ran(result) => screen.result(&result),
            Answer::Event(event) => screen.event(&event),
        }
        Ok(())
    }

    fn reload(&mut self, screen: &mut Screen) -> Result<()> {
        self.sandbox.reload()?;
        screen.warnings(self.sandbox.load_warnings());
        screen.note("the packs are reloaded");
        Ok(())
    }

    fn trace(&mut self, change: Option<bool>, screen: &mut Screen) {
        if let Some(is_on) = change {
            self.sandbox.set_trace_mode(if is_on { TraceMode::Light } else { TraceMode::Off });
        }
        screen.note(format_args!("trace is {}", on_or_off(self.sandbox.trace_mode() != TraceMode::Off)));
    }

    fn status(&self, screen: &mut Screen) {
        let sandbox = &self.sandbox;
        screen.columns([
            ("version", sandbox.version().to_owned()),
            ("functions", sandbox.resource_summary().functions.to_string()),
            ("game time", sandbox.game_time().to_string()),
            ("entities", sandbox.world().entity_count().to_string()),
            ("players", sandbox.world().player_count().to_string()),
            ("executor", self.executor().unwrap_or("the server").to_owned()),
            ("trace", on_or_off(sandbox.trace_mode() != TraceMode::Off).to_owned()),
            ("watch", on_or_off(self.watch.is_some()).to_owned()),
        ]);
    }

    fn help(&self, topic: &str, screen: &mut Screen) -> Result<()> {
        if topic.is_empty() {
            screen.columns(COMMANDS.iter().copied());
            screen.note(
                "Any other line is a game command, such as `function ID`. So is any that starts with `/`.",
            );
        } else if topic == "inspect" {
            screen.columns(TOPICS.iter().map(|topic| (topic.usage, topic.about)));
        } else if usages(topic).next().is_some() {
            screen.columns(usages(topic));
        } else {
            let word = topic.trim_start_matches('/');
            let known = catalog::commands().iter().map(|command| command.name);
            let command = catalog::find(word).ok_or_else(|| unknown("command", word, known))?;
            let usage = self.sandbox.completions(&format!("{word} ")).usage;
            let lines = (std::iter::once(command.description.to_owned()))
                .chain(usage.iter().map(|usage| format!("  {word} {usage}")))
                .chain(command.differences.iter().map(|text| format!("Unlike the game: {text}")));
            screen.list(lines.collect());
        }
        Ok(())
    }
}

fn perform(
    sandbox: &mut Sandbox,
    action: &Action,
    place: &Location,
    context: &ExecutionContext,
) -> Result<Answer> {
    match action {
        Action::Load => sandbox.run_load().map(Answer::Ran),
        Action::Tick(count) => sandbox.run_ticks(*count).map(Answer::Ran),
        Action::Command(text) => sandbox.run_command_with(text, place, context).map(Answer::Ran),
        Action::Event(text) => {
            sandbox.inject_event(&text.parse()?).map(|event| Answer::Event(Box::new(event)))
        }
        Action::Fixture(file) => {
            let setup = WorldSetup::new().extends(file);
            let warnings = fixture_file_warnings(&setup, Path::new(""));
            refuse_mistakes(&warnings)?;
            sandbox.apply_setup(&setup, "").map(|_| Answer::Warnings(warnings))
        }
        Action::AddPlayer(name) if sandbox.add_player(name)? => Ok(Answer::Nothing),
        Action::AddPlayer(name) => Err(Error::input(format!("`{name}` is already in the world"))),
    }
}

fn on_or_off(is_on: bool) -> &'static str {
    if is_on { "on" } else { "off" }
}
