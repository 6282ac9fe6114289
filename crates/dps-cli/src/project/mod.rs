//! What `dps test`, `dps lint` and `dps repl` work on: the command line, laid over `dps.toml`.

mod config;

use std::path::{Path, PathBuf};

use datapack_sandbox::{Result, SandboxBuilder, TestDialect, UnsupportedMode, Version};
use dps_test::PROJECT_FILE;
use dps_test::suite::{Policy, Sources, Suite, VersionChoice};
use toml::Spanned;

use self::config::Complaint;
pub(crate) use self::config::{Config, Percentage};
use crate::diagnostics::WarningArgs;
use crate::value_parser::parsed;
use crate::working_directory::HERE;

pub(crate) const PACK_METADATA: &str = "pack.mcmeta";

#[derive(Debug, Default, clap::Args)]
pub(crate) struct ProjectArgs {
    /// Packs, zips, folders of packs or manifests; packs load together [default: the project that you are in]
    #[arg(value_name = "PATH")]
    pub(crate) paths: Vec<PathBuf>,
    /// Packs and manifests that belong to the run whatever the project lists.
    #[arg(skip)]
    pub(crate) also: Vec<PathBuf>,
    /// The game's versions, or `all` that the packs declare [default: from pack.mcmeta]
    #[arg(short = 'v', long = "version", value_name = "VERSION", value_delimiter = ',', value_parser = parsed::<VersionChoice>)]
    versions: Vec<VersionChoice>,
    /// The test commands: `packtest` or `ward` [default: ward from 26.1 on]
    #[arg(long, value_parser = parsed::<TestDialect>)]
    dialect: Option<TestDialect>,
    /// Your copy of the game's jar, for its own loot tables, recipes and advancements
    #[arg(long, value_name = "JAR")]
    game_data: Option<PathBuf>,
    /// Accept what the sandbox does not model (`warn` or `ignore`), or fail at it (`error`) [default: the test is inconclusive]
    #[arg(long, value_name = "MODE", value_parser = parsed::<UnsupportedMode>)]
    unsupported: Option<UnsupportedMode>,
    /// Do not read dps.toml
    #[arg(long)]
    pub(crate) no_config: bool,
}

/// The files and settings of one run.
#[derive(Debug)]
pub(crate) struct Project {
    /// The paths in it are absolute.
    pub(crate) sources: Sources,
    /// The folders and files that the sources and settings were found from, or could have been.
    pub(crate) roots: Vec<PathBuf>,
    /// The sources that it has only because the command line names them beside it.
    pub(crate) added: Vec<PathBuf>,
    pub(crate) config: Config,
    pub(crate) policy: Policy,
    versions: Vec<VersionChoice>,
    pub(crate) dialect: TestDialect,
    game_data: Option<PathBuf>,
}

impl ProjectArgs {
    /// As if nothing else were given.
    pub(crate) fn new(paths: Vec<PathBuf>, versions: Vec<VersionChoice>) -> Self {
        Self { paths, versions, ..Self::default() }
    }

    /// For a subcommand that has none of the other flags.
    pub(crate) fn of_paths(paths: Vec<PathBuf>, no_config: bool) -> Self {
        Self { paths, no_config, ..Self::default() }
    }

    pub(crate) fn for_versions(self, versions: Vec<VersionChoice>) -> Self {
        Self { versions, ..self }
    }

    /// Reads the `dps.toml` in or above the first path, and finds the packs and manifests.
    pub(crate) fn open(&self, warnings: &WarningArgs) -> Result<Project> {
        let paths: Vec<_> = self.paths.iter().map(|path| resolve(path)).collect();
        let start = paths.first().unwrap_or(&HERE);
        let home = folder_with(PROJECT_FILE, start).filter(|_| !self.no_config);
        let config = home.map(|home| Config::read(&home.join(PROJECT_FILE))).transpose()?.unwrap_or_default();
        let (mut sources, mut roots) = match (home, &paths[..]) {
            (Some(home), []) => declared_sources(home, &config)?,
            (Some(home), [path]) if path == home => declared_sources(home, &config)?,
            (None, []) => declared_sources(folder_with(PACK_METADATA, &HERE).unwrap_or(&HERE), &config)?,
            _ => (Sources::find(&paths)?, paths.clone()),
        };
        sources.root = home.unwrap_or(&HERE).to_owned();
        let added = sources.include(Sources::find(self.also.iter().map(|path| resolve(path)))?);
        let game_data = self.game_data.as_deref().map(resolve);
        let game_data = game_data.or(config.game_data.as_ref().map(|path| sources.root.join(path)));
        roots.extend(self.paths.iter().chain(&self.also).chain(&game_data).map(|path| HERE.join(path)));
        roots.extend(start.ancestors().map(|folder| folder.join(PROJECT_FILE)));
        let mut policy = warnings.policy();
        policy.allow.extend(config.allow.iter().map(|allowance| allowance.0.clone()));
        policy.deny_warnings |= config.deny_warnings;
        policy.unsupported = self.unsupported.or(config.unsupported.map(|mode| mode.0));
        Ok(Project {
            versions: match self.versions[..] {
                [] => config.versions.iter().map(|choice| choice.0).collect(),
                _ => self.versions.clone(),
            },
            dialect: self.dialect.or(config.dialect.map(|dialect| dialect.0)).unwrap_or_default(),
            game_data,
            policy,
            sources,
            roots,
            added,
            config,
        })
    }

    /// The versions that `--version` names one by one.
    pub(crate) fn named_versions(&self) -> impl Iterator<Item = Version> {
        self.versions.iter().filter_map(|choice| choice.named())
    }

    /// The flags that open the same project again. `version` stands in for those that were given.
    pub(crate) fn to_flags(&self, version: Option<&str>) -> Vec<String> {
        let spelled = |value: &dyn std::fmt::Debug| format!("{value:?}").to_lowercase();
        let flags = [
            ("--version", version.map(str::to_owned)),
            ("--dialect", self.dialect.map(|dialect| spelled(&dialect))),
            ("--game-data", self.game_data.as_ref().map(|path| path.display().to_string())),
            ("--unsupported", self.unsupported.map(|mode| spelled(&mode))),
        ];
        let flags = flags.into_iter().filter_map(|(flag, value)| Some([flag.to_owned(), value?])).flatten();
        flags.chain(self.no_config.then(|| "--no-config".to_owned())).collect()
    }
}

impl Project {
    /// Gives a builder the project's game data and its policy on what is not modelled.
    pub(crate) fn configure(&self, builder: SandboxBuilder) -> SandboxBuilder {
        let builder = builder.unsupported(self.policy.unsupported.unwrap_or_default());
        self.game_data.iter().fold(builder, SandboxBuilder::game_data)
    }

    /// What its packs are loaded from.
    pub(crate) fn builder(&self) -> SandboxBuilder {
        self.configure(Suite::builder(self.dialect))
    }

    /// Loads the packs for each version, after `adjust` has had its say.
    pub(crate) fn load(&self, adjust: impl FnOnce(SandboxBuilder) -> SandboxBuilder) -> Result<Suite> {
        Suite::load(&self.sources, &adjust(self.builder()), &self.versions)
    }

    /// Whether the versions were asked for, and not taken from the packs.
    pub(crate) fn names_versions(&self) -> bool {
        !self.versions.is_empty()
    }
}

/// What `config` lists, and for what it leaves out, whatever is in `home`.
fn declared_sources(home: &Path, config: &Config) -> Result<(Sources, Vec<PathBuf>)> {
    let mut complaints = Vec::new();
    let (mut sources, mut roots) = match &config.packs {
        Some(paths) => listed(home, "packs", paths, |found| &found.packs, &mut complaints)?,
        None => (Sources::find([home])?, vec![home.to_owned()]),
    };
    match &config.manifests {
        Some(paths) => {
            let (found, their_roots) =
                listed(home, "manifests", paths, |found| &found.manifests, &mut complaints)?;
            sources.manifests = found.manifests;
            roots.extend(their_roots);
        }
        None if config.packs.is_some() => {
            sources.add_manifests_below(home)?;
            roots.push(home.to_owned());
        }
        None => {}
    }
    config.unless(complaints).map(|()| (sources, roots))
}

/// What the paths under one key of `dps.toml` stand for, and those paths. Each must give some of what is `wanted`.
fn listed(
    home: &Path,
    key: &str,
    paths: &[Spanned<PathBuf>],
    wanted: fn(&Sources) -> &Vec<PathBuf>,
    complaints: &mut Vec<Complaint>,
) -> Result<(Sources, Vec<PathBuf>)> {
    let (mut sources, roots) =
        (Sources::default(), paths.iter().map(|path| home.join(path.get_ref())).collect::<Vec<_>>());
    for (path, root) in paths.iter().zip(&roots) {
        let mut complain = |fault: &str| {
            complaints
                .push((format!("`{key}` names `{}`, which {fault}", path.get_ref().display()), path.span()));
        };
        if !root.exists() {
            complain("does not exist");
            continue;
        }
        let found = Sources::find([resolve(root)])?;
        if wanted(&found).is_empty() {
            complain(&format!("has no {key}"));
        }
        sources.include(found);
    }
    Ok((sources, roots))
}

/// The folder of the project that has `file`, or else of its pack.
pub(crate) fn home_of(file: &Path, reads_config: bool) -> Option<PathBuf> {
    let file = resolve(file);
    let project = folder_with(PROJECT_FILE, &file).filter(|_| reads_config);
    project.or(folder_with(PACK_METADATA, &file)).map(Path::to_owned)
}

pub(crate) fn folder_with<'a>(file: &str, start: &'a Path) -> Option<&'a Path> {
    start.ancestors().find(|folder| folder.join(file).is_file())
}

/// A path from the root. One that does not exist stays as it is, for the message that says so.
pub(crate) fn resolve(path: &Path) -> PathBuf {
    dunce::canonicalize(HERE.join(path)).unwrap_or_else(|_| path.to_owned())
}
