//! `--watch`: runs again after each save.

mod changes;
mod inputs;

use std::collections::BTreeSet;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::time::Instant;

use datapack_sandbox::Result;

use self::changes::Changes;
use self::inputs::Inputs;
use super::{Args, Session};
use crate::diagnostics::{relative, render_error};
use crate::interrupt;
use crate::project::Project;
use crate::status::Status;
use crate::terminal::{FAINT, clean, counted, paint, say};
use crate::working_directory::HERE;

const CLEAR_SCREEN: &str = "\x1b[2J\x1b[H";

/// Goes on until Ctrl-C. Only the first run's input must be sound: a later mistake is shown, and can be mended.
pub(super) fn run(args: &Args) -> Result<Status> {
    let mut start = Instant::now();
    let mut changes = Changes::default();
    let mut session = Ok(Session::load(args, open(args, &mut changes)?)?);
    loop {
        let status = args.conduct(&session, start).unwrap_or_else(|error| {
            say(render_error(&error));
            error.code().into()
        });
        if interrupt::cancellation().is_requested() {
            return Ok(status);
        }
        say(paint(FAINT, "\nwatching for changes; Ctrl-C ends"));
        let Some(changed) = changes.wait()? else { return Ok(status) };
        start = Instant::now();
        // A build may have replaced the folder that relative paths start from. If it is gone, the run says so.
        let _ = std::env::set_current_dir(&*HERE);
        let is_refreshed = session.as_mut().is_ok_and(|session| {
            changed.iter().all(|file| session.suite.refresh(file))
                // An edited manifest may name other files.
                && *changes.inputs() == Inputs::of(args, &session.project)
        });
        if !is_refreshed {
            session = open(args, &mut changes).and_then(|project| Session::load(args, project));
        }
        announce(&changed, is_refreshed);
    }
}

/// Opens the project at a moment when all that it reads is already followed, so that no save is missed.
fn open(args: &Args, changes: &mut Changes) -> Result<Project> {
    loop {
        let project = args.project.open(&args.warnings);
        let inputs = match &project {
            Ok(project) => Inputs::of(args, project),
            Err(_) => changes.inputs().with_project_folders(),
        };
        if *changes.inputs() == inputs {
            return project;
        }
        changes.follow(inputs)?;
    }
}

fn announce(changed: &BTreeSet<PathBuf>, is_refreshed: bool) {
    let what = match changed.first() {
        Some(only) if changed.len() == 1 => clean(&relative(only)),
        _ => counted(changed.len(), "file"),
    };
    let gap = if std::io::stdout().is_terminal() { CLEAR_SCREEN } else { "\n" };
    let action = if is_refreshed { "reloaded only that" } else { "reloaded everything" };
    say(format!("{gap}{}", paint(FAINT, format!("{what} changed; {action}"))));
}
