//! Long searches and exports, on a thread of their own where there are threads.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::Duration;

use siltworks::Executor;
use siltworks_replay::{Debugger, Timeline};

use crate::platform::Job;
use crate::theme;

const REDRAW_EVERY: Duration = Duration::from_millis(50);

/// A panel's search: none, one that is running, or the error that the last one ended in.
pub(crate) struct Task<T> {
    running: Option<(Job<anyhow::Result<T>>, Arc<Progress>)>,
    error: Option<String>,
}

#[derive(Default)]
struct Progress {
    done: AtomicU64,
    total: AtomicU64,
    cancelled: AtomicBool,
}

impl<T> Default for Task<T> {
    fn default() -> Self {
        Self { running: None, error: None }
    }
}

impl<T> Task<T> {
    /// For a caller that shows the error elsewhere.
    pub(crate) fn take_error(&mut self) -> Option<String> {
        self.error.take()
    }

    pub(crate) fn is_running(&self) -> bool {
        self.running.is_some()
    }

    pub(crate) fn cancel(&mut self) {
        if let Some((_, progress)) = self.running.take() {
            progress.cancelled.store(true, Relaxed);
        }
    }
}

impl<T: Send + 'static> Task<T> {
    /// Runs `search` on a sealed copy of the timeline, in place of any that is running.
    pub(crate) fn start(
        &mut self,
        timeline: &Timeline,
        search: impl FnOnce(&Debugger, Timeline) -> anyhow::Result<T> + Send + 'static,
    ) {
        let mut timeline = timeline.clone();
        self.spawn(timeline.world().executor().clone(), move |debugger| {
            timeline.seal();
            search(debugger, timeline)
        });
    }

    /// Runs any work, in place of any that is running.
    pub(crate) fn spawn(
        &mut self,
        executor: Executor,
        work: impl FnOnce(&Debugger) -> anyhow::Result<T> + Send + 'static,
    ) {
        self.cancel();
        let progress = Arc::<Progress>::default();
        let shared = Arc::clone(&progress);
        let debugger = Debugger::new(executor).with_progress(move |done, total| {
            shared.done.store(done, Relaxed);
            shared.total.store(total, Relaxed);
            if shared.cancelled.load(Relaxed) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        let thread = Job::start("search", move || work(&debugger));
        self.error = thread.as_ref().err().map(ToString::to_string);
        self.running = thread.ok().map(|thread| (thread, progress));
    }

    /// The answer, on the first frame after it is there. Until then, keeps the frames coming.
    pub(crate) fn poll(&mut self, context: &egui::Context) -> Option<T> {
        if self.running.is_some() {
            context.request_repaint_after(REDRAW_EVERY);
        }
        let (thread, _) = self.running.take_if(|(thread, _)| thread.is_finished())?;
        let answer = thread
            .join()
            .unwrap_or_else(|_| Err(anyhow::anyhow!("the search panicked; see standard error")));
        answer.map_err(|error| self.error = Some(format!("{error:#}"))).ok()
    }

    /// A progress bar with a button to cancel, or the error.
    pub(crate) fn show(&mut self, ui: &mut egui::Ui) {
        if let Some((_, progress)) = &self.running {
            let share =
                progress.done.load(Relaxed) as f32 / progress.total.load(Relaxed).max(1) as f32;
            ui.horizontal(|ui| {
                ui.add(egui::ProgressBar::new(share).desired_width(120.0).show_percentage());
                if ui.button("Cancel").clicked() {
                    self.cancel();
                }
            });
        } else if let Some(error) = &self.error {
            ui.colored_label(theme::ERROR, error);
        }
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.cancel();
    }
}
