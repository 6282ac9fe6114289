//! The threads of loading and of testing. Without the `parallel` feature the same work runs in order.

/// Fewer items than this are not worth waking a thread pool for.
#[cfg(feature = "parallel")]
const PARALLEL_THRESHOLD: usize = 16;

/// What `work` gives for each item, in order.
pub fn map_in_parallel<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "parallel")]
    if items.len() >= PARALLEL_THRESHOLD {
        use rayon::prelude::*;
        return items.par_iter().map(work).collect();
    }
    items.iter().map(work).collect()
}

/// As [`map_in_parallel`], for tasks that are each worth a thread.
pub fn map_tasks<T: Sync, R: Send>(tasks: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "parallel")]
    {
        use rayon::prelude::*;
        tasks.par_iter().with_max_len(1).map(work).collect()
    }
    #[cfg(not(feature = "parallel"))]
    tasks.iter().map(work).collect()
}

/// What both give.
pub fn join<A: Send, B: Send>(first: impl FnOnce() -> A + Send, second: impl FnOnce() -> B + Send) -> (A, B) {
    #[cfg(feature = "parallel")]
    return rayon::join(first, second);
    #[cfg(not(feature = "parallel"))]
    (first(), second())
}

/// Passes what `prepare` gives for each item to `finish`, in order. One batch is finished while the next is
/// prepared, so few prepared items exist at once.
pub fn pipeline<T: Sync, R: Send>(
    items: &[T],
    prepare: impl Fn(&T) -> R + Sync + Send,
    mut finish: impl FnMut(R) + Send,
) {
    #[cfg(feature = "parallel")]
    if items.len() >= PARALLEL_THRESHOLD {
        // The threads meet after each batch, but nothing overlaps the first and the last.
        let batch_size = (items.len() / 24).clamp(48, 384);
        let mut ready = Vec::new();
        for batch in items.chunks(batch_size) {
            ((), ready) =
                rayon::join(|| ready.into_iter().for_each(&mut finish), || map_in_parallel(batch, &prepare));
        }
        return ready.into_iter().for_each(finish);
    }
    items.iter().map(prepare).for_each(&mut finish);
}
