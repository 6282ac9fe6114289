//! A sandbox that Python's threads take turns with.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use datapack_sandbox::render::{RenderOptions, Renderer};
use datapack_sandbox::{
    CoverageOptions, Error, FunctionSource, Location, Nbt, PlayerEvent, Result, Sandbox as Engine,
};
use pyo3::prelude::*;

use crate::call::{from_json, native, to_json};
use crate::nbt::to_python;
use crate::options::{Acceptance, Context, Options, read_fixture};
use crate::outcome::{Answer, DONE, Outcome, answer};
use crate::world;

/// The UUID, holder, type, dimension, position, tags and NBT of an entity.
type Entity<'py> = (String, String, String, String, (f64, f64, f64), Vec<String>, Bound<'py, PyAny>);
/// The id, properties and NBT of a block.
type Block<'py> = (String, BTreeMap<&'static str, &'static str>, Option<Bound<'py, PyAny>>);

#[derive(Debug)]
#[pyclass(frozen, module = "datapack_sandbox._native")]
pub(crate) struct Sandbox {
    engine: Mutex<Engine>,
    renderer: Mutex<Renderer>,
}

impl From<Engine> for Sandbox {
    fn from(engine: Engine) -> Self {
        Self { engine: Mutex::new(engine), renderer: Mutex::default() }
    }
}

impl Sandbox {
    /// The lock is taken only without the GIL, so the two cannot wait for each other.
    pub(crate) fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Engine) -> Result<T> + Send,
    ) -> PyResult<T> {
        native(py, || work(&mut self.engine.lock().unwrap_or_else(PoisonError::into_inner)))
    }

    fn track(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Engine) -> Result<Answer> + Send,
    ) -> PyResult<Outcome> {
        self.with(py, |engine| Ok(Outcome(engine.track(work))))
    }
}

#[pymethods]
impl Sandbox {
    #[new]
    fn new(py: Python<'_>, options: Options) -> PyResult<Self> {
        native(py, || options.build().map(Self::from))
    }

    fn fork(&self, py: Python<'_>) -> PyResult<Self> {
        self.with(py, |engine| Ok(engine.fork().into()))
    }

    /// Each line has its number, its command, and whether it gives feedback.
    fn run(
        &self,
        py: Python<'_>,
        lines: Vec<(u32, String, bool)>,
        label: &str,
        context: Context,
    ) -> PyResult<Outcome> {
        let context = context.into();
        self.track(py, |engine| {
            lines.iter().try_fold(DONE, |_, (number, command, gives_feedback)| {
                engine.set_command_feedback(*gives_feedback);
                let result =
                    engine.run_command_with(command, &Location::file(label).at_line(*number), &context);
                engine.set_command_feedback(false);
                result.map(answer)
            })
        })
    }

    fn call(&self, py: Python<'_>, id: &str, arguments: Option<&str>, context: Context) -> PyResult<Outcome> {
        self.track(py, |engine| {
            let arguments = arguments.map(str::parse::<Nbt>).transpose()?;
            engine.run_function_with(id, arguments.as_ref(), &context.into()).map(answer)
        })
    }

    fn load(&self, py: Python<'_>) -> PyResult<Outcome> {
        self.track(py, |engine| engine.run_load().map(answer))
    }

    fn open_test_world(&self, py: Python<'_>) -> PyResult<()> {
        self.with(py, |engine| engine.open_test_world().map(drop))
    }

    fn tick(&self, py: Python<'_>, count: u64) -> PyResult<Outcome> {
        self.track(py, |engine| engine.run_ticks(count).map(answer))
    }

    fn event(&self, py: Python<'_>, event: &str) -> PyResult<Outcome> {
        self.track(py, |engine| engine.inject_event(&from_json(event)?).map(|_| DONE))
    }

    fn event_shorthand(&self, py: Python<'_>, text: &str) -> PyResult<Outcome> {
        self.track(py, |engine| engine.inject_event(&text.parse::<PlayerEvent>()?).map(|_| DONE))
    }

    fn apply(&self, py: Python<'_>, fixture: &str) -> PyResult<Outcome> {
        self.track(py, |engine| engine.apply_setup(&read_fixture(fixture)?, "").map(answer))
    }

    fn define(&self, py: Python<'_>, id: &str, text: &str) -> PyResult<()> {
        self.with(py, |engine| {
            let problems = engine.upsert_function(FunctionSource::text(id, text))?;
            problems.into_iter().next().map_or(Ok(()), |problem| Err(Error::from(problem)))
        })
    }

    fn reload(&self, py: Python<'_>) -> PyResult<()> {
        self.with(py, Engine::reload)
    }

    fn version(&self, py: Python<'_>) -> PyResult<&'static str> {
        self.with(py, |engine| Ok(engine.version()))
    }

    fn game_time(&self, py: Python<'_>) -> PyResult<i64> {
        self.with(py, |engine| Ok(engine.game_time()))
    }

    fn score(&self, py: Python<'_>, holder: &str, objective: &str) -> PyResult<Option<i32>> {
        self.with(py, |engine| Ok(engine.score(holder, objective)))
    }

    fn scores(&self, py: Python<'_>, objective: &str) -> PyResult<BTreeMap<String, i32>> {
        self.with(py, |engine| {
            Ok(engine.scores(objective).into_iter().map(|(holder, score)| (holder.into(), score)).collect())
        })
    }

    fn set_score(&self, py: Python<'_>, holder: &str, objective: &str, value: i32) -> PyResult<()> {
        self.with(py, |engine| engine.set_score(holder, objective, value))
    }

    fn storage<'py>(&self, py: Python<'py>, id: &str, path: &str) -> PyResult<Option<Bound<'py, PyAny>>> {
        let found = self.with(py, |engine| engine.storage(id)?.get(path))?;
        found.map(|value| to_python(py, &value)).transpose()
    }

    fn entities<'py>(&self, py: Python<'py>, selector: &str) -> PyResult<Vec<Entity<'py>>> {
        let entities = self.with(py, |engine| engine.entities(selector))?;
        let described = entities.into_iter().map(|entity| {
            let (kind, dimension) = (entity.kind.to_string(), entity.dimension.to_string());
            let position = (entity.position.x, entity.position.y, entity.position.z);
            Ok((
                entity.uuid,
                entity.holder,
                kind,
                dimension,
                position,
                entity.tags,
                to_python(py, &entity.nbt)?,
            ))
        });
        described.collect()
    }

    fn block<'py>(&self, py: Python<'py>, dimension: &str, position: [i32; 3]) -> PyResult<Block<'py>> {
        let block = self.with(py, |engine| engine.block_in(dimension, position))?;
        Ok((block.id.to_string(), block.properties, block.nbt.map(|nbt| to_python(py, &nbt)).transpose()?))
    }

    fn teams(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |engine| to_json(&Vec::from_iter(engine.world().teams().map(world::team))))
    }

    fn boss_bars(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |engine| to_json(&Vec::from_iter(engine.world().boss_bars().map(world::boss_bar))))
    }

    fn schedules(&self, py: Python<'_>) -> PyResult<Vec<(String, i64)>> {
        self.with(py, |engine| {
            Ok(engine.world().schedules().map(|it| (it.function(), it.due_tick)).collect())
        })
    }

    fn border(&self, py: Python<'_>, dimension: &str) -> PyResult<String> {
        self.with(py, |engine| to_json(&world::border(engine.world().border_in(dimension)?)))
    }

    fn outputs(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |engine| to_json(&engine.outputs().collect::<Vec<_>>()))
    }

    fn warnings(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |engine| to_json(&engine.warnings().collect::<Vec<_>>()))
    }

    fn lint(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |engine| to_json(&dps_test::suite::lint(engine)))
    }

    fn snapshot(&self, py: Python<'_>) -> PyResult<String> {
        self.with(py, |engine| to_json(&engine.world_snapshot()?))
    }

    fn coverage(&self, py: Python<'_>, include: Vec<String>, exclude: Vec<String>) -> PyResult<String> {
        let mut options = CoverageOptions::default();
        (options.include, options.exclude) = (include, exclude);
        self.with(py, |engine| to_json(&engine.coverage(&options)?))
    }

    /// The PNG file, and what could not be drawn.
    fn render(&self, py: Python<'_>, options: &str) -> PyResult<(Vec<u8>, Vec<String>)> {
        self.with(py, |engine| {
            let options = RenderOptions::from_params(&from_json(options)?)?;
            let frame =
                self.renderer.lock().unwrap_or_else(PoisonError::into_inner).render(engine, &options)?;
            Ok((frame.png, frame.metadata.diagnostics.into_iter().map(|note| note.message).collect()))
        })
    }

    /// Each suggestion with the index of the first character that it replaces.
    fn complete(&self, py: Python<'_>, line: &str) -> PyResult<Vec<(usize, String)>> {
        let characters_before = |byte| line.char_indices().take_while(|&(index, _)| index < byte).count();
        self.with(py, |engine| {
            let suggestions = engine.completions(line).suggestions.into_iter();
            Ok(suggestions.map(|it| (characters_before(it.span.start), it.value)).collect())
        })
    }

    fn save_checkpoint(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.with(py, |engine| engine.save_checkpoint(name))
    }

    fn restore_checkpoint(&self, py: Python<'_>, name: &str) -> PyResult<()> {
        self.with(py, |engine| engine.restore_checkpoint(name))
    }

    fn delete_checkpoint(&self, py: Python<'_>, name: &str) -> PyResult<bool> {
        self.with(py, |engine| engine.delete_checkpoint(name))
    }

    fn checkpoints(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        self.with(py, |engine| Ok(engine.checkpoint_names().map(String::from).collect()))
    }

    /// The problems of loading the packs and their tests that fail a run, and the other ones that are not allowed.
    fn load_problems(&self, py: Python<'_>, acceptance: Acceptance) -> PyResult<(String, String)> {
        self.with(py, |engine| {
            let (policy, of_tests) = (acceptance.policy()?, engine.game_test_problems());
            let all = || engine.load_warnings().chain(&of_tests);
            let warnings = policy.shown(all().filter(|problem| !problem.code.is_load_error()));
            Ok((to_json(&policy.load_errors(all()))?, to_json(&warnings)?))
        })
    }

    /// The warnings so far that would make a test inconclusive.
    fn doubts(&self, py: Python<'_>, acceptance: Acceptance) -> PyResult<String> {
        self.with(py, |engine| {
            let policy = acceptance.policy()?;
            to_json(&engine.warnings().filter(|warning| policy.doubts(warning)).collect::<Vec<_>>())
        })
    }
}
