//! Ctrl-C during a long run.
//!
//! Python runs signal handlers only when its main thread asks, so the running sandbox asks now and then. That needs
//! no second thread, which would cost more than most commands do.

use std::cell::{Cell, RefCell};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use datapack_sandbox::{Cancellation, Error, Result};
use pyo3::prelude::*;

/// Reading the clock costs as much as a few commands.
const POLLS_PER_CLOCK_READING: u32 = 256;
/// Taking the GIL can mean waiting 5 ms for a busy thread.
const CHECK_INTERVAL: Duration = Duration::from_millis(50);
/// Enough for the deepest nesting that any parser allows.
const STACK_BYTES: usize = 8 << 20;

thread_local! {
    /// Stays at 0 once a handler has raised.
    static POLLS_LEFT: Cell<u32> = const { Cell::new(0) };
    static LAST_CHECK: Cell<Option<Instant>> = const { Cell::new(None) };
    static IS_IN_HANDLER: Cell<bool> = const { Cell::new(false) };
    static RAISED: RefCell<Option<PyErr>> = const { RefCell::new(None) };
}

/// Stops whatever runs on the main thread when a signal handler raises. Forks on other threads carry on.
pub(crate) fn cancellation() -> Cancellation {
    Cancellation::polling(poll)
}

/// Runs `work` on a pool of threads, while this one only runs signal handlers and stops the pool if one raises.
pub(crate) fn on_other_threads<T: Send>(work: impl FnOnce(&Cancellation) -> Result<T> + Send) -> Result<T> {
    let pool = rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build();
    let pool = pool.map_err(|error| Error::input(format!("cannot start threads: {error}")))?;
    let (cancellation, (sender, ending)) = (&Cancellation::new(), channel());
    pool.in_place_scope(|scope| {
        scope.spawn(move |_| drop(sender.send(work(cancellation))));
        loop {
            match ending.recv_timeout(CHECK_INTERVAL) {
                Ok(outcome) => return outcome,
                // The work has panicked, which the end of the scope passes on.
                Err(RecvTimeoutError::Disconnected) => return Err(Error::input("the run did not end")),
                Err(RecvTimeoutError::Timeout) if cancellation.is_requested() || !run_handlers() => {}
                Err(RecvTimeoutError::Timeout) => cancellation.request(),
            }
        }
    })
}

/// What a signal handler raised while this thread was in the library.
pub(crate) fn take() -> Option<PyErr> {
    LAST_CHECK.set(None);
    RAISED.take()
}

/// Whether the caller is Python code that runs in the middle of an operation.
pub(crate) fn is_in_handler() -> bool {
    IS_IN_HANDLER.get()
}

fn poll() -> bool {
    if let Some(left) = POLLS_LEFT.get().checked_sub(1) {
        POLLS_LEFT.set(left);
        return false;
    }
    let has_raised = RAISED.with_borrow(Option::is_some) || (is_check_due() && run_handlers());
    if !has_raised {
        POLLS_LEFT.set(POLLS_PER_CLOCK_READING);
    }
    has_raised
}

fn is_check_due() -> bool {
    let now = Instant::now();
    let last = LAST_CHECK.get().unwrap_or(now);
    let is_due = now - last >= CHECK_INTERVAL;
    LAST_CHECK.set(Some(if is_due { now } else { last }));
    is_due
}

/// Says whether one of them raised.
fn run_handlers() -> bool {
    IS_IN_HANDLER.set(true);
    let raised = Python::try_attach(|py| py.check_signals().err()).flatten();
    IS_IN_HANDLER.set(false);
    let has_raised = raised.is_some();
    RAISED.set(raised);
    has_raised
}
