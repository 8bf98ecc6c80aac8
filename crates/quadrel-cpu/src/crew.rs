//! The threads that draw.
//!
//! The caller works too: a parallel iterator would put it to sleep and wake it again, which takes a tenth of a fast
//! frame. Each thread also keeps to the same share of the tasks from frame to frame, so that its part of the picture
//! is still in its own cache. Where cores share none, that doubles the speed.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often the caller yields before it sleeps: about a tenth of a millisecond.
const PATIENCE: u32 = 400;

pub(crate) struct Crew {
    helpers: Option<ThreadPool>,
}

impl Crew {
    /// Where threads cannot be started, as in a browser, the caller works alone.
    pub fn new(threads: usize) -> Self {
        let pool = || ThreadPoolBuilder::new().num_threads(threads - 1).thread_name(|_| "quadrel-cpu".into()).build();
        Self { helpers: (threads > 1).then(pool).and_then(Result::ok) }
    }

    pub fn size(&self) -> usize {
        1 + self.helpers.as_ref().map_or(0, ThreadPool::current_num_threads)
    }

    /// Does `work` on each task. A thread that finishes its own share takes from the far end of another's.
    pub fn share<T: Send>(&self, mut tasks: impl ExactSizeIterator<Item = T>, work: impl Fn(T) + Sync) {
        let Some(helpers) = self.helpers.as_ref().filter(|_| tasks.len() > 1) else { return tasks.for_each(work) };
        let (count, size) = (tasks.len(), self.size());
        let shares: Vec<Mutex<VecDeque<T>>> = (0..size)
            .map(|member| {
                Mutex::new(tasks.by_ref().take((member + 1) * count / size - member * count / size).collect())
            })
            .collect();
        let take = |share: usize, end: fn(&mut VecDeque<T>) -> Option<T>| {
            end(&mut shares[share % size].lock().unwrap_or_else(PoisonError::into_inner))
        };
        let drain = |member: usize| {
            std::iter::from_fn(|| take(member, VecDeque::pop_front)).for_each(&work);
            for other in member + 1..member + size {
                std::iter::from_fn(|| take(other, VecDeque::pop_back)).for_each(&work);
            }
        };
        let busy = AtomicUsize::new(size - 1);
        helpers.in_place_scope(|scope| {
            scope.spawn_broadcast(|_, helper| {
                drain(helper.index() + 1);
                busy.fetch_sub(1, Ordering::Relaxed);
            });
            drain(0);
            // The last task ends within moments, sooner than this thread could sleep and be woken.
            for _ in (0..PATIENCE).take_while(|_| busy.load(Ordering::Relaxed) > 0) {
                std::thread::yield_now();
            }
        });
    }
}
