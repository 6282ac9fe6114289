//! `dps repl`.

mod area;
mod assist;
mod editor;
mod inspect;
mod request;
mod screen;
mod session;
mod topics;
mod watch;

use std::io::{self, BufRead, IsTerminal};
use std::path::PathBuf;

use datapack_sandbox::{Error, ExecutionContext, Limits, Result, Sandbox, TestArea, Version};

use self::editor::Editor;
use self::screen::Screen;
use self::session::Session;
use self::watch::Watch;
use crate::diagnostics::WarningArgs;
use crate::flags::EngineFlags;
use crate::project::ProjectArgs;
use crate::status::Status;

/// Who is in the world from the start.
const PLAYER: &str = "Steve";

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Packs, zips or folders of packs [default: the project that you are in]
    #[arg(value_name = "PATH", conflicts_with = "packs")]
    paths: Vec<PathBuf>,
    /// The game's version [default: the project's, or with --pack, the default one]
    #[arg(short, long, value_name = "VERSION")]
    version: Option<String>,
    /// A pack's folder or zip, in place of a project; repeat it, lowest priority first
    #[arg(short, long = "pack", value_name = "PATH")]
    packs: Vec<PathBuf>,
    #[command(flatten)]
    engine: EngineFlags,
    /// Move entities and run blocks as ticks pass, as a server does
    #[arg(long)]
    simulate: bool,
    /// Reload before a line if the packs' files have changed
    #[arg(long)]
    watch: bool,
}

impl Args {
    /// The sandbox, and the packs that it has loaded.
    fn open(&self) -> Result<(Sandbox, Vec<PathBuf>)> {
        let version = self.version.as_deref().map(Version::find).transpose()?;
        if !self.packs.is_empty() {
            let builder = self.engine.builder().version(version.unwrap_or_default().id());
            return Ok((builder.packs(&self.packs).build()?, self.packs.clone()));
        }
        let versions = version.map(|version| version.id().parse()).into_iter().collect::<Result<_>>()?;
        let project = ProjectArgs::of_paths(self.paths.clone(), false)
            .for_versions(versions)
            .open(&WarningArgs::default())?;
        let suite = project.load(|builder| self.engine.configure(builder).default_player(Some(PLAYER)))?;
        let newest = Version::all()
            .rev()
            .find_map(|it| suite.sandboxes().iter().find(|loaded| loaded.version() == it.id()));
        let sandbox =
            newest.ok_or_else(|| Error::input("the project has no pack; give one with `--pack`"))?;
        Ok((sandbox.fork(), project.sources.packs.clone()))
    }
}

pub(crate) fn run(args: Args) -> Result<Status> {
    let (mut sandbox, packs) = args.open()?;
    let watch = args.watch.then(|| Watch::new(packs));
    sandbox.set_simulate(args.simulate);
    let mut screen = Screen::default();
    screen.warnings(sandbox.load_warnings());
    screen.note(format_args!(
        "Minecraft {}. `load` runs #minecraft:load, and `help` lists the rest.",
        sandbox.version()
    ));
    converse(Session::new(sandbox, ExecutionContext::default(), None, watch)?, screen)?;
    Ok(Status::Success)
}

/// Opens the REPL in the world of a test, with commands running in its `context`. `moment` says when that is.
pub(crate) fn open_in_test(
    moment: &str,
    mut sandbox: Sandbox,
    context: ExecutionContext,
    area: Option<TestArea>,
) -> Result<()> {
    sandbox.set_limits(Limits::relaxed());
    let mut screen = Screen::default();
    screen.note(format_args!("This is the world {moment}. `exit` ends the run."));
    converse(Session::new(sandbox, context, area, None)?, screen)
}

/// Answers lines until `exit`, the end of the input, or a closed output.
fn converse(mut session: Session, mut screen: Screen) -> Result<()> {
    let mut editor = (io::stdin().is_terminal() && io::stdout().is_terminal()).then(Editor::new);
    while screen.flush().is_ok() && !session.has_ended() {
        let line = match &mut editor {
            Some(editor) => editor.read_line(&session),
            None => io::stdin().lock().lines().next().transpose(),
        };
        match line {
            Ok(Some(line)) => {
                if editor.is_none() {
                    screen.echo(&line);
                }
                session.answer(&line, &mut screen);
            }
            Ok(None) => break,
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                screen.error(&Error::input("this line is not UTF-8"));
            }
            Err(error) => return Err(Error::input(format!("cannot read a line: {error}"))),
        }
    }
    Ok(())
}
