//! `runTests`.

use datapack_sandbox::{Result, SandboxBuilder, UnsupportedMode, Version};
use dps_test::suite::{Policy, Selection, Sources, Suite, SuiteOptions, SuiteReport, Verdict, VersionChoice};
use serde::Serialize;

use crate::params::Params;
use crate::reply::{Answer, Reply};
use crate::session::Session;

#[derive(Serialize)]
struct Outcome<'a> {
    passed: bool,
    total: usize,
    failed: usize,
    inconclusive: usize,
    #[serde(flatten)]
    report: &'a SuiteReport,
}

/// Runs the tests at `paths`, or else those of the open sandbox's packs. That sandbox's world is not touched.
pub(super) fn run(session: &mut Session, params: Params, reply: Reply) -> Answer {
    let patterns =
        |name| params.texts(name).map(|texts| texts.into_iter().map(str::to_owned).collect::<Vec<_>>());
    let (paths, version) = (params.paths("paths")?, params.text("version")?.map(Version::find).transpose()?);
    let selection =
        Selection::new(&patterns("filter")?, &patterns("skip")?, params.word("shard")?)?.on_versions(version);
    // A sandbox that says `warn` may only have the default, which accepts nothing.
    let of_sandbox = if paths.is_empty() { Some(session.sandbox()?.unsupported()) } else { None };
    let mut options = SuiteOptions::default();
    options.policy.unsupported =
        params.word("unsupported")?.or(of_sandbox.filter(|&mode| mode != UnsupportedMode::Warn));
    options.policy.allow = params.texts("allow")?.into_iter().map(str::parse).collect::<Result<_>>()?;
    options.policy.deny_warnings = params.optional("denyWarnings")?.unwrap_or_default();
    options.fail_fast = params.optional("failFast")?.unwrap_or_default();
    options.cancellation = session.cancellation.clone();
    options.manifests.sandbox = configure(options.manifests.sandbox, session, params, &options.policy)?;

    let builder = Suite::builder(params.word("dialect")?.unwrap_or_default());
    let suite = if paths.is_empty() {
        let builder = configure(builder.inputs_of(session.sandbox()?), session, params, &options.policy)?;
        Suite::from(version.map(Version::id).into_iter().fold(builder, SandboxBuilder::version).build()?)
    } else {
        let builder = configure(builder, session, params, &options.policy)?;
        Suite::load(&Sources::find(paths)?, &builder, version.map(VersionChoice::Named).as_slice())?
    };
    let report = suite.plan(&selection)?.run(&options, &())?;
    reply.send(&Outcome {
        passed: report.passed(),
        total: report.tests.len(),
        failed: report.count(Verdict::Failed),
        inconclusive: report.count(Verdict::Inconclusive),
        report: &report,
    })
}

fn configure(
    builder: SandboxBuilder,
    session: &Session,
    params: Params,
    policy: &Policy,
) -> Result<SandboxBuilder> {
    let builder = params.path("gameData")?.into_iter().fold(builder, SandboxBuilder::game_data);
    Ok(builder.unsupported(policy.unsupported.unwrap_or_default()).cancellation(session.cancellation.clone()))
}
