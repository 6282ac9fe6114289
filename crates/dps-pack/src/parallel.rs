//! The only threads in the library. Without the `parallel` feature the same work runs in order.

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

/// Passes what `prepare` gives for each item to `finish`, in order. One batch is finished while the next is
/// prepared, so few prepared items exist at once.
pub fn pipeline<T: Sync, R: Send>(
    items: &[T],
    prepare: impl Fn(&T) -> R + Sync + Send,
    mut finish: impl FnMut(R) + Send,
) {
    #[cfg(feature = "parallel")]
    if items.len() >= PARALLEL_THRESHOLD {
        const BATCH: usize = 48;
        let mut ready = Vec::new();
        for batch in items.chunks(BATCH) {
            ((), ready) =
                rayon::join(|| ready.into_iter().for_each(&mut finish), || map_in_parallel(batch, &prepare));
        }
        return ready.into_iter().for_each(finish);
    }
    items.iter().map(prepare).for_each(&mut finish);
}
