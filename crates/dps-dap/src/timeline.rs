//! The chains of a run, of which the latest few are kept.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::thread;
use std::time::Duration;

use dps_engine::cancellation::Cancellation;
use dps_engine::machine::rewind::{Chain, Recorder};

use crate::program::{Ending, Program};

/// How many chains are kept. Each holds what the next one changed of the world.
const KEPT_CHAINS: usize = 128;
/// Enough for the deepest nesting that any parser allows.
const STACK_BYTES: usize = 8 << 20;

/// A point of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Position {
    pub(crate) chain: usize,
    pub(crate) point: u64,
}

/// Tells long work that something else needs doing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Interrupts {
    /// How many requests are waiting that cannot wait.
    pub(crate) urgent: Arc<AtomicUsize>,
    /// Requested when the process takes too much memory.
    pub(crate) cancellation: Cancellation,
}

/// Work was given up for one of the [`Interrupts`].
#[derive(Debug)]
pub(crate) struct Interrupted;

impl Interrupts {
    pub(crate) fn check(&self) -> Result<(), Interrupted> {
        let is_due = self.urgent.load(Ordering::Relaxed) > 0 || self.cancellation.is_requested();
        if is_due { Err(Interrupted) } else { Ok(()) }
    }
}

pub(crate) struct Timeline {
    program: Arc<dyn Program>,
    pub(crate) interrupts: Interrupts,
    /// The present run, which is at most one chain ahead of `kept`.
    run: Receiver<News>,
    kept: VecDeque<Chain>,
    first_kept: usize,
    /// How many chains there are, and how the run ended, once some run has.
    end: Option<(usize, Ending)>,
}

enum News {
    Chain(Box<Chain>),
    Ended(usize, Box<Ending>),
}

#[derive(Debug)]
struct Relay {
    news: SyncSender<News>,
    first_wanted: usize,
    count: AtomicUsize,
}

impl Recorder for Relay {
    fn chain_starts(&self, chain: &dyn Fn() -> Chain) -> ControlFlow<()> {
        let is_wanted = self.count.fetch_add(1, Ordering::Relaxed) >= self.first_wanted;
        let is_abandoned = is_wanted && self.news.send(News::Chain(chain().into())).is_err();
        if is_abandoned { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

/// A run ends at its next chain once its receiver is dropped.
fn start(program: Arc<dyn Program>, first_wanted: usize) -> Receiver<News> {
    let (news, receiver) = sync_channel(0);
    let relay = Arc::new(Relay { news, first_wanted, count: AtomicUsize::new(0) });
    // If there can be no thread, the receiver finds that the run has ended.
    let _ = thread::Builder::new().name("debuggee".to_owned()).stack_size(STACK_BYTES).spawn(move || {
        let ending = program.run(relay.clone());
        let _ = relay.news.send(News::Ended(relay.count.load(Ordering::Relaxed), ending.into()));
    });
    receiver
}

impl Timeline {
    pub(crate) fn new(program: Arc<dyn Program>, interrupts: Interrupts) -> Self {
        let run = start(program.clone(), 0);
        Self { program, interrupts, run, kept: VecDeque::new(), first_kept: 0, end: None }
    }

    /// The earliest chain that can be had without running the program again.
    pub(crate) fn first_kept(&self) -> usize {
        self.first_kept
    }

    pub(crate) fn ending(&self) -> Option<&Ending> {
        self.end.as_ref().map(|(_, ending)| ending)
    }

    /// The chain with this number, or `None` if the run ends before it.
    pub(crate) fn chain(&mut self, number: usize) -> Result<Option<&Chain>, Interrupted> {
        if self.end.as_ref().is_some_and(|(count, _)| number >= *count) {
            return Ok(None);
        }
        if number < self.first_kept {
            // The chains before it are kept too, as the client is likely to go further back.
            self.first_kept = number.saturating_sub(KEPT_CHAINS - 1);
            self.kept.clear();
            self.run = start(self.program.clone(), self.first_kept);
        }
        while self.first_kept + self.kept.len() <= number && self.receive()? {}
        Ok(number.checked_sub(self.first_kept).and_then(|index| self.kept.get(index)))
    }

    /// Lets the run go to its end unwatched, which is soon once it has been cancelled.
    pub(crate) fn finish(&mut self) {
        self.kept.clear();
        while let Ok(news) = self.run.recv() {
            if let News::Ended(count, ending) = news {
                self.end.get_or_insert((count, *ending));
                return;
            }
        }
    }

    /// Takes in the next chain, and says whether there was one.
    fn receive(&mut self) -> Result<bool, Interrupted> {
        loop {
            match self.run.recv_timeout(Duration::from_millis(20)) {
                Ok(News::Chain(chain)) => {
                    if self.kept.len() == KEPT_CHAINS {
                        self.kept.pop_front();
                        self.first_kept += 1;
                    }
                    self.kept.push_back(*chain);
                    return Ok(true);
                }
                Ok(News::Ended(count, ending)) => {
                    self.end.get_or_insert((count, *ending));
                    return Ok(false);
                }
                Err(RecvTimeoutError::Disconnected) => return Ok(false),
                Err(RecvTimeoutError::Timeout) => self.interrupts.check()?,
            }
        }
    }
}
