//! `dps benchmark`.

use std::time::{Duration, Instant};

use datapack_sandbox::{Error, FunctionSource, Limits, Result, Sandbox, SandboxBuilder};
use dps_test::{Manifest, OutputFile, OutputFormat, RunOptions, Signature};
use serde_json::{Value, json};

use crate::console::json_text;
use crate::flags::{OutputFlag, PackFlags};
use crate::status::Status;

/// The largest `--scale`. The chain of functions is that deep, and all of it is held in memory.
const MAX_SCALE: u64 = 100_000;

const FORMAT: OutputFormat = OutputFormat::new(
    "the result of a benchmark",
    &[Signature::Text("benchmark version="), Signature::Object(&["version", "scale", "scenarios"])],
);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    packs: PackFlags,
    /// How many times each scenario repeats its work
    #[arg(long, value_name = "N", default_value_t = 50, value_parser = clap::value_parser!(u64).range(1..=MAX_SCALE))]
    scale: u64,
    /// Also time rolls of this loot table
    #[arg(long, value_name = "ID", requires = "packs")]
    loot_table: Option<String>,
    /// The type of its context
    #[arg(long, value_name = "ID", default_value = "minecraft:empty")]
    loot_context: String,
    /// The seed of the first roll
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    seed: i64,
    /// Give JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    output: OutputFlag,
}

/// One timing, with how much work it covers.
struct Scenario {
    name: &'static str,
    elapsed: Duration,
    unit: &'static str,
    count: u64,
}

/// Times `work`, which gives its count of `unit`.
fn time(name: &'static str, unit: &'static str, work: impl FnOnce() -> Result<u64>) -> Result<Scenario> {
    let start = Instant::now();
    work().map(|count| Scenario { name, elapsed: start.elapsed(), unit, count })
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let destination = args.output.destination(FORMAT, &args.packs.packs)?;
    let (version, scale, scenarios) = (args.packs.version.get()?.id(), args.scale, args.scenarios()?);
    let milliseconds = |scenario: &Scenario| scenario.elapsed.as_secs_f64() * 1000.0;
    let text = if args.json {
        let record = |each: &Scenario| {
            let nanoseconds = each.elapsed.as_nanos() as u64;
            json!({"name": each.name, "elapsedNanos": nanoseconds, "elapsedMs": milliseconds(each), each.unit: each.count})
        };
        json_text(
            &json!({"version": version, "scale": scale, "scenarios": scenarios.iter().map(record).collect::<Value>()}),
        )
    } else {
        let line = |each: &Scenario| {
            format!("{} elapsedMs={:.3} {}={}\n", each.name, milliseconds(each), each.unit, each.count)
        };
        format!(
            "benchmark version={version} scale={scale}\n{}",
            scenarios.iter().map(line).collect::<String>()
        )
    };
    destination.deliver("benchmark", &text).map(|()| Status::Success)
}

impl Args {
    fn scenarios(&self) -> Result<Vec<Scenario>> {
        let bare = Sandbox::builder().version(self.packs.version.get()?.id()).limits(Limits::relaxed());
        let mut scenarios = Vec::new();
        if !self.packs.packs.is_empty() {
            let load =
                || Ok(self.packs.configure(bare.clone())?.build()?.resource_summary().resource_index as u64);
            scenarios.push(time("pack-load", "resources", load)?);
        }
        scenarios
            .push(self.commands("scoreboard", &bare, |n| format!("scoreboard players add #{n} bench {n}"))?);
        let append = |n| format!("data modify storage bench:data list append value {{index:{n}}}");
        scenarios.push(self.commands("storage", &bare, append)?);
        scenarios.extend([self.function_chain(&bare)?, self.manifest_batch(&bare)?]);
        if let Some(table) = &self.loot_table {
            let mut sandbox = self.packs.configure(bare)?.build()?;
            let roll = |n: u64| {
                let items = sandbox.generate_loot(
                    table,
                    &self.loot_context,
                    None,
                    self.seed.wrapping_add_unsigned(n),
                );
                items.map(|items| items.len() as u64)
            };
            scenarios.push(time("loot-sampling", "stacks", || (0..self.scale).map(roll).sum())?);
        }
        Ok(scenarios)
    }

    fn commands(
        &self,
        name: &'static str,
        bare: &SandboxBuilder,
        command: fn(u64) -> String,
    ) -> Result<Scenario> {
        let mut sandbox = with_objective(bare.clone())?;
        time(name, "commands", || {
            (0..self.scale).map(|n| Ok(sandbox.run_command(&command(n))?.commands)).sum()
        })
    }

    fn function_chain(&self, bare: &SandboxBuilder) -> Result<Scenario> {
        let link = |n| {
            let call =
                if n + 1 < self.scale { format!("function bench:link_{}", n + 1) } else { String::new() };
            FunctionSource::text(
                format!("bench:link_{n}"),
                format!("scoreboard players add #depth bench 1\n{call}"),
            )
        };
        let mut sandbox =
            with_objective((0..self.scale).map(link).fold(bare.clone(), SandboxBuilder::function))?;
        time("function-chain", "commands", || Ok(sandbox.run_function("bench:link_0")?.commands))
    }

    /// Reads one small manifest again and again, and runs it in a new sandbox each time.
    fn manifest_batch(&self, bare: &SandboxBuilder) -> Result<Scenario> {
        let folder =
            tempfile::tempdir().map_err(|error| Error::input(format!("no temporary folder: {error}")))?;
        let file = folder.path().join("bench.dps.json");
        let manifest = json!({
            "world": {"scores": [{"target": "#runs", "objective": "bench", "value": 1}]},
            "steps": [{"command": "scoreboard players add #runs bench 1"}],
            "assertions": [{"score": {"target": "#runs", "objective": "bench", "equals": 2}}],
        });
        OutputFile::new(&file, OutputFormat::EMPTY).write(manifest.to_string())?;
        let run = |_| {
            let result = Manifest::load(&file)?.run_in(&mut bare.clone().build()?, &RunOptions::default())?;
            Ok(u64::from(result.passed()))
        };
        time("manifest-batch", "passed", || (0..self.scale).map(run).sum())
    }
}

fn with_objective(builder: SandboxBuilder) -> Result<Sandbox> {
    let mut sandbox = builder.build()?;
    sandbox.run_command("scoreboard objectives add bench dummy").map(|_| sandbox)
}
