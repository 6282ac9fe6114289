//! `dps lsp`: the connection, the clock and the threads around a [`Server`].

mod watcher;

use std::io::{self, BufReader, Write};
use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use dps_lsp::{Check, Server};
use dps_source::files::Files;

use self::watcher::Watcher;
use crate::status::Status;
use crate::supervisor::STACK_BYTES;

/// How long after a change its project is checked. A save is several events, and a paste may be several edits.
const DELAY: Duration = Duration::from_millis(30);

#[derive(Debug, clap::Args)]
pub(crate) struct Args {
    /// Has no effect; some editors pass it to every language server
    #[arg(long)]
    stdio: bool,
}

enum Event {
    /// A message, or `None` at the end of the input.
    Received(io::Result<Option<Vec<u8>>>),
    ChangedOnDisk(Vec<PathBuf>),
    CannotWatch(String),
    Checked,
}

/// What the other thread does, so that no message waits for it.
enum Task {
    Watch(Vec<PathBuf>),
    Run(Check),
    Free(Check),
}

pub(crate) fn run() -> Status {
    serve().unwrap_or_else(|error| {
        let _ = writeln!(io::stderr(), "the connection failed: {error}");
        Status::Stopped
    })
}

fn serve() -> io::Result<Status> {
    let ((sender, events), (tasks, to_do)) = (channel(), channel());
    let from_input = sender.clone();
    thread::Builder::new().spawn(move || read(&from_input))?;
    thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(to_do, &sender))?;
    // It is an error only if there is a pool already.
    let _ =
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).start_handler(|_| give_way()).build_global();

    let mut server = Server::new(Files::default());
    let (mut running, mut due) = (None, None::<Instant>);
    let status = loop {
        let wait = due.map_or(Duration::MAX, |due| due.saturating_duration_since(Instant::now()));
        let replies = match events.recv_timeout(wait) {
            Ok(Event::Received(message)) => match message? {
                Some(message) => server.receive(&message),
                None => break Status::Success,
            },
            Ok(Event::ChangedOnDisk(paths)) => {
                paths.iter().flat_map(|it| server.changed_on_disk(it)).collect()
            }
            Ok(Event::CannotWatch(cause)) => {
                server.warn(format!("dps does not see changes on disk: {cause}"))
            }
            Ok(Event::Checked) => {
                let replies = server.collect();
                let _ = running.take().map(|check| tasks.send(Task::Free(check)));
                replies
            }
            Err(_) => {
                (running, due) = (server.next_check(), None);
                follow(&mut server, &tasks);
                let _ = running.clone().map(|check| tasks.send(Task::Run(check)));
                server.collect()
            }
        };
        replies.iter().try_for_each(|reply| dps_dap::write_message(&mut io::stdout(), reply))?;
        if let Some(in_order) = server.has_exited() {
            break if in_order { Status::Success } else { Status::Failed };
        }
        follow(&mut server, &tasks);
        if running.is_none() && server.has_work() {
            due.get_or_insert(Instant::now() + DELAY);
        }
    };
    // The program is about to end, which frees the packs faster than dropping them would.
    std::mem::forget(server);
    Ok(status)
}

fn follow(server: &mut Server, tasks: &Sender<Task>) {
    let _ = server.take_unwatched().map(|paths| tasks.send(Task::Watch(Vec::from_iter(paths))));
}

fn read(events: &Sender<Event>) {
    let mut input = BufReader::new(io::stdin());
    loop {
        // The debug adapter's protocol has the same framing.
        let message = dps_dap::read_message(&mut input);
        let is_last = !matches!(message, Ok(Some(_)));
        if events.send(Event::Received(message)).is_err() || is_last {
            return;
        }
    }
}

/// Lets a keystroke and the editor go ahead of this thread, since a check can keep every core busy.
fn give_way() {
    // Elsewhere this would lower the whole process. If it is refused, a keystroke may wait a few milliseconds.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(15);
}

fn work(tasks: Receiver<Task>, events: &Sender<Event>) {
    give_way();
    let mut watcher = Watcher::new(events.clone());
    for task in tasks {
        match task {
            Task::Watch(paths) => watcher.follow(&paths),
            Task::Run(check) => {
                check.run();
                let _ = events.send(Event::Checked);
            }
            Task::Free(check) => drop(check),
        }
    }
}
