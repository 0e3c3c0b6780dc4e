//! Work side by side: natively on threads, in a browser one thing after another. Results never depend on which.
//!
//! `RAYON_NUM_THREADS` says how many threads there are.

#[cfg(target_arch = "wasm32")]
pub use in_turn::*;
#[cfg(not(target_arch = "wasm32"))]
pub use on_threads::*;

#[cfg(not(target_arch = "wasm32"))]
mod on_threads {
    use std::sync::atomic::{AtomicUsize, Ordering};
    use std::thread;

    use crate::base::limits::STACK_BYTES;

    /// How many symbols a thread takes at a time. Fewer are not worth starting one for.
    const BATCH: usize = 1024;

    /// Each thread on a file has a copy of its tables, and what follows reading runs on one thread anyway.
    pub const MOST_FOR_ONE_FILE: usize = 4;

    /// How many threads may share the reading of one file.
    pub fn count_for_one_file() -> usize {
        rayon::current_num_threads().min(MOST_FOR_ONE_FILE)
    }

    /// For a few large pieces of work, such as files. The results are in the order of the items.
    #[cfg(feature = "native")]
    pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
        use rayon::prelude::*;
        items.par_iter().map(work).collect()
    }

    /// The same for many small ones, such as symbols.
    ///
    /// This and `both` start threads of their own, since they run while a `OnceLock` is being filled. A waiting
    /// thread of a pool takes other work meanwhile, which could then wait for that very lock.
    pub fn map_many<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        map_in_batches(items, BATCH, work)
    }

    /// `map` on threads of its own.
    pub fn map_each<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
        map_in_batches(items, 1, work)
    }

    /// Does work beforehand whose results are cached. With one thread that would gain nothing.
    pub fn warm_up<T: Sync>(items: &[T], work: impl Fn(&T) + Sync) {
        if rayon::current_num_threads() > 1 {
            map_each(items, work);
        }
    }

    /// A thread takes `batch` items at a time.
    pub fn map_in_batches<T: Sync, R: Send>(
        items: &[T],
        batch: usize,
        work: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        let batches: Vec<&[T]> = items.chunks(batch).collect();
        if batches.len() < 2 {
            return items.iter().map(work).collect();
        }
        let next = AtomicUsize::new(0);
        let take_batches = || {
            let mut done = Vec::new();
            loop {
                let index = next.fetch_add(1, Ordering::Relaxed);
                let Some(batch) = batches.get(index) else {
                    return done;
                };
                done.push((index, batch.iter().map(&work).collect::<Vec<R>>()));
            }
        };
        let mut done = thread::scope(|scope| {
            let count = rayon::current_num_threads().min(batches.len());
            let helpers: Vec<_> = (1..count).filter_map(|_| spawn(scope, take_batches)).collect();
            let mut done = take_batches();
            done.extend(helpers.into_iter().flat_map(join));
            done
        });
        done.sort_unstable_by_key(|&(index, _)| index);
        let mut results = Vec::with_capacity(items.len());
        for (_, batch) in done {
            results.extend(batch);
        }
        results
    }

    /// `first` runs on the calling thread.
    pub fn both<A, B: Send>(first: impl FnOnce() -> A, second: impl Fn() -> B + Sync) -> (A, B) {
        if rayon::current_num_threads() == 1 {
            return (first(), second());
        }
        thread::scope(|scope| {
            let helper = spawn(scope, &second);
            (first(), helper.map_or_else(&second, join))
        })
    }

    /// `None` if the system has no thread to give.
    pub fn spawn<'scope, R: Send + 'scope>(
        scope: &'scope thread::Scope<'scope, '_>,
        work: impl FnOnce() -> R + Send + 'scope,
    ) -> Option<thread::ScopedJoinHandle<'scope, R>> {
        let builder = thread::Builder::new().stack_size(STACK_BYTES);
        builder.spawn_scoped(scope, work).ok()
    }

    pub fn join<R>(helper: thread::ScopedJoinHandle<R>) -> R {
        helper
            .join()
            .unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[cfg(target_arch = "wasm32")]
mod in_turn {
    #[cfg(feature = "native")]
    pub use {map_many as map, map_many as map_each};

    pub fn map_many<T, R>(items: &[T], work: impl Fn(&T) -> R) -> Vec<R> {
        items.iter().map(work).collect()
    }

    #[cfg(feature = "native")]
    pub fn map_in_batches<T, R>(items: &[T], _batch: usize, work: impl Fn(&T) -> R) -> Vec<R> {
        map_many(items, work)
    }

    pub fn warm_up<T>(_items: &[T], _work: impl Fn(&T)) {}

    pub fn both<A, B>(first: impl FnOnce() -> A, second: impl Fn() -> B) -> (A, B) {
        (first(), second())
    }
}
