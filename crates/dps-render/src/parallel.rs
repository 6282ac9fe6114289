//! The renderer's threads. Without the `parallel` feature the same work runs in order.

#[cfg(feature = "parallel")]
use rayon::prelude::*;

/// What `work` gives for each item, in order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    map_with(items, || (), |(), item| work(item))
}

/// As [`map`], with scratch space that a thread keeps from one item to the next.
pub(crate) fn map_with<T: Send, S, R: Send>(
    items: impl IntoIterator<Item = T>,
    scratch: impl Fn() -> S + Sync + Send,
    work: impl Fn(&mut S, T) -> R + Sync + Send,
) -> Vec<R> {
    #[cfg(feature = "parallel")]
    return Vec::from_iter(items).into_par_iter().map_init(scratch, work).collect();
    #[cfg(not(feature = "parallel"))]
    items.into_iter().scan(scratch(), |scratch, item| Some(work(scratch, item))).collect()
}
