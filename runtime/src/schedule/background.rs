//! The thread that gets regions ready and puts them away.

use std::sync::LazyLock;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

static JOBS: AtomicUsize = AtomicUsize::new(0);

/// A job that is counted for as long as it waits or runs.
struct Counted;

impl Drop for Counted {
    fn drop(&mut self) {
        JOBS.fetch_sub(1, Relaxed);
    }
}

/// Runs a job on a thread that no tick runs on, or never if there can be none. Jobs go in turn.
/// The work of one that panics is still to be done, so the tick that needs it panics in its own right.
pub(crate) fn in_background(job: impl FnOnce() + Send + 'static) {
    static THREAD: LazyLock<Option<rayon::ThreadPool>> = LazyLock::new(|| {
        let builder = rayon::ThreadPoolBuilder::new().num_threads(1);
        builder.thread_name(|_| "streaming".to_owned()).panic_handler(drop).build().ok()
    });
    if let Some(thread) = &*THREAD {
        JOBS.fetch_add(1, Relaxed);
        thread.spawn_fifo(move || {
            let _counted = Counted;
            job();
        });
    }
}

/// Whether it leaves a tick more than one core. If not, a second thread of the tick's would be put
/// aside in the middle of a job, and the first would wait for it for milliseconds.
pub(super) fn leaves_cores_to_share() -> bool {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
    *CORES > 1 + JOBS.load(Relaxed).min(1)
}
