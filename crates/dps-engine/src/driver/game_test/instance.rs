//! `test_instance` resources, which under Ward take the place of a test's directives.

use dps_diagnostic::{Diagnostic, DiagnosticCode, Fault};
use dps_game::{Id, Registry};
use dps_model::decode::{self, Decode, Node};
use dps_pack::{Kind, Resource};
use dps_syntax::file::Directives;
use rustc_hash::FxHashMap;

use super::GameTest;
use super::blame::{in_json, undecodable};
use super::environment::Environment;
use crate::compile::Program;

struct Instance {
    /// The test whose commands it runs. An instance made of test blocks has none.
    function: Option<Id>,
    environment: Environment,
    directives: Directives,
    is_manual_only: bool,
}

impl Decode for Instance {
    fn decode(node: Node<'_>) -> decode::Result<Self> {
        let count = |field, least, most| {
            node.optional_with(field, |number| number.int_in(least..=most).map(i32::unsigned_abs))
        };
        let kind: Id = node.required("type")?;
        let function = match kind.vanilla_path() {
            Some("function") => Some(node.required("function")?),
            Some("block_based") => None,
            _ => return Err(node.unknown("test instance type", kind.path(), ["function", "block_based"])),
        };
        let defaults = Directives::default();
        let directives = Directives {
            timeout: count("max_ticks", 1, i32::MAX)?.ok_or_else(|| node.missing("max_ticks"))?,
            optional: !node.or("required", true)?,
            template: node.required("structure")?,
            sky_access: node.or_default("sky_access")?,
            dimension: node.or("dimension", defaults.dimension.clone())?,
            setup_ticks: count("setup_ticks", 0, i32::MAX)?.unwrap_or(defaults.setup_ticks),
            rotation: node.or_default("rotation")?,
            padding: count("padding", 0, 128)?.unwrap_or(defaults.padding),
            max_attempts: count("max_attempts", 1, i32::MAX)?.unwrap_or(defaults.max_attempts),
            required_successes: count("required_successes", 1, i32::MAX)?
                .unwrap_or(defaults.required_successes),
            ..defaults
        };
        let is_manual_only = node.or_default("manual_only")?;
        Ok(Self { function, environment: node.required("environment")?, directives, is_manual_only })
    }
}

/// Adds a test for each instance, in place of any file's test of the same id, and gives the instances' problems.
pub(super) fn apply(program: &Program, tests: &mut Vec<GameTest>) -> Vec<Diagnostic> {
    let resources = program.resources.index.active(&Kind::Entry(Registry::TestInstance));
    let resources: Vec<_> = resources.filter(|resource| !resource.pack.is_game()).collect();
    if resources.is_empty() {
        return Vec::new();
    }
    let by_id: FxHashMap<_, _> = tests.iter().map(|test| (test.id(), test)).collect();
    let (mut replacements, mut problems) = (FxHashMap::default(), Vec::new());
    for resource in resources {
        let Some(definition) = program.resources.registries.definition(Registry::TestInstance, &resource.id)
        else {
            continue;
        };
        let registries = &program.resources.registries;
        match Instance::from_tag(definition, registries) {
            Ok(instance) => {
                let replacement = replacements.entry(resource.id.clone()).or_default();
                let outcome = instance.into_test(program, resource, &by_id).map(|test| *replacement = test);
                problems.extend(outcome.err().map(|fault| in_json(resource, &fault)));
            }
            Err(error) => problems.push(undecodable(resource, &error)),
        }
    }
    tests.retain(|test| !replacements.contains_key(test.id()));
    tests.extend(replacements.into_values().flatten());
    tests.sort_by_cached_key(|test| match test.arguments() {
        // The shorter of two cases' ids has the lesser number.
        Some(_) => (test.file_id().clone(), test.id().as_str().len(), test.id().clone()),
        None => (test.id().clone(), 0, test.id().clone()),
    });
    problems
}

impl Instance {
    /// `None` if Ward would not run it, or it has nothing to run.
    fn into_test(
        self,
        program: &Program,
        resource: &Resource,
        tests: &FxHashMap<&Id, &GameTest>,
    ) -> Result<Option<GameTest>, Fault> {
        if self.is_manual_only || resource.id.vanilla_path().is_some() {
            return Ok(None);
        }
        let function =
            self.function.ok_or_else(|| Fault::unsupported("test blocks, so this test is not run"))?;
        let Some(&commands) = tests.get(&function) else {
            if function.vanilla_path() == Some("always_pass") {
                return Ok(None);
            }
            let known = tests.keys().map(|id| id.as_str());
            return Err(Fault::unknown(DiagnosticCode::MissingResource, "test", function.as_str(), known));
        };
        let mut test = GameTest {
            id: resource.id.clone(),
            directives: Directives { dummy: commands.directives.dummy, ..self.directives },
            ..commands.clone()
        };
        match self.environment {
            Environment::Named(id) => test.directives.environment = id,
            inline => {
                // No other test shares it, so it is a batch of its own.
                test.directives.batch = Some(format!("test_instance/{}", resource.id).into());
                test.inline_environment = Some(inline);
            }
        }
        let unknown = super::loading::unknown_names(program, &test.directives);
        test.problems = unknown.map(|(_, fault)| in_json(resource, &fault)).collect();
        Ok(Some(test))
    }
}
