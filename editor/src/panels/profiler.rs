//! Recent frames as bars, the slowest ticks, and one frame as a flame graph.

use std::cmp::Reverse;
use std::sync::Arc;

use egui::{Rect, Sense, pos2, vec2};
use puffin::{FrameData, GlobalFrameView, GlobalProfiler, NanoSecond, Reader};

use super::flame;
use crate::action::{Action, Export};
use crate::command::Command;
use crate::platform;
use crate::session::Session;
use crate::theme;

const FRAMES_KEPT: usize = 180;
const SLOW_TICKS_KEPT: usize = 5;
/// A graph that changed on every frame could not be read.
const SECONDS_PER_FRAME_SHOWN: f64 = 0.4;

pub(crate) struct ProfilerPanel {
    recent: GlobalFrameView,
    /// The frames in the bars.
    frames: Vec<Arc<FrameData>>,
    /// The slowest first, each from a frame of its own.
    slow_ticks: Vec<SlowTick>,
    /// The frame in the graph.
    chosen: Option<Arc<FrameData>>,
    held: bool,
    refreshed_at: f64,
}

struct SlowTick {
    tick: String,
    took: NanoSecond,
    frame: Arc<FrameData>,
}

impl Default for ProfilerPanel {
    fn default() -> Self {
        puffin::set_scopes_on(true);
        let recent = GlobalFrameView::default();
        recent.lock().set_max_recent(FRAMES_KEPT);
        recent.lock().set_max_slow(0);
        recent.lock().set_pack_frames(false);
        Self {
            recent,
            frames: Vec::new(),
            slow_ticks: Vec::new(),
            chosen: None,
            held: false,
            refreshed_at: f64::MIN,
        }
    }
}

impl ProfilerPanel {
    /// Ends the last frame, and notes its slowest tick.
    pub(crate) fn new_frame(&mut self) {
        GlobalProfiler::lock().new_frame();
        let latest = self.recent.lock().latest_frame();
        let is_new =
            |frame: &Arc<_>| !self.slow_ticks.iter().any(|it| Arc::ptr_eq(&it.frame, frame));
        self.slow_ticks.extend(latest.filter(is_new).and_then(|frame| self.slowest_tick(frame)));
        self.slow_ticks.sort_by_key(|it| Reverse(it.took));
        self.slow_ticks.truncate(SLOW_TICKS_KEPT);
    }

    fn slowest_tick(&self, frame: Arc<FrameData>) -> Option<SlowTick> {
        let step = *self.recent.lock().scope_collection().fetch_by_name(Session::STEP_SCOPE)?;
        let unpacked = frame.unpacked().ok()?;
        let scopes = unpacked
            .thread_streams
            .values()
            .flat_map(|it| Reader::from_start(&it.stream).flatten());
        let slowest =
            scopes.filter(|it| it.id == step).max_by_key(|it| it.record.duration_ns)?.record;
        Some(SlowTick { tick: slowest.data.to_owned(), took: slowest.duration_ns, frame })
    }

    /// The recent frames, those on show and those of the slowest ticks, for puffin's viewer.
    pub(crate) fn export(&self) -> anyhow::Result<Vec<u8>> {
        let recent = self.recent.lock();
        let slow = self.slow_ticks.iter().map(|it| &it.frame);
        let mut frames: Vec<_> = recent.recent_frames().chain(&self.frames).chain(slow).collect();
        frames.sort_by_key(|frame| frame.frame_index());
        frames.dedup_by_key(|frame| frame.frame_index());
        // puffin's own export leaves out the names of scopes that were first seen in a dropped frame.
        let (mut bytes, mut names) = (b"PUF0".to_vec(), Some(recent.scope_collection()));
        frames
            .into_iter()
            .try_for_each(|frame| platform::write_profile(frame, names.take(), &mut bytes))?;
        Ok(bytes)
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui, playing: bool, commands: &mut Vec<Command>) {
        let now = ui.input(|input| input.time);
        let is_due = playing && !self.held && now - self.refreshed_at > SECONDS_PER_FRAME_SHOWN;
        if is_due || self.frames.is_empty() {
            self.frames = self.recent.lock().recent_frames().cloned().collect();
            (self.chosen, self.refreshed_at) = (self.frames.last().cloned(), now);
        }
        let Some(frame) = self.chosen.clone() else { return };
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.held, "Hold").on_hover_text("Keep showing these frames");
            let export = ui.button("Export…").on_hover_text("As a file for puffin_viewer");
            commands.extend(export.clicked().then(|| Action::Export(Export::Profile).into()));
            ui.monospace(format!("{:6.2} ms", frame.duration_ns() as f64 / 1e6));
            self.show_bars(ui);
        });
        ui.horizontal_wrapped(|ui| self.show_slow_ticks(ui));
        if let Ok(frame) = frame.unpacked() {
            flame::show(ui, &frame, self.recent.lock().scope_collection());
        }
    }

    fn is_chosen(&self, frame: &Arc<FrameData>) -> bool {
        self.chosen.as_ref().is_some_and(|chosen| Arc::ptr_eq(chosen, frame))
    }

    fn show_slow_ticks(&mut self, ui: &mut egui::Ui) {
        ui.weak("Slowest:");
        for SlowTick { tick, took, frame } in &self.slow_ticks {
            let label = format!("tick {tick}, {:.2} ms", *took as f64 / 1e6);
            if ui.selectable_label(self.is_chosen(frame), label).clicked() {
                (self.chosen, self.held) = (Some(Arc::clone(frame)), true);
            }
        }
        if !self.slow_ticks.is_empty() && ui.small_button("Forget").clicked() {
            self.slow_ticks.clear();
        }
    }

    fn show_bars(&mut self, ui: &mut egui::Ui) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click_and_drag());
        let width = rect.width() / FRAMES_KEPT as f32;
        if let Some(pointer) = response.interact_pointer_pos() {
            let pointed = self.frames.get(((pointer.x - rect.left()) / width) as usize);
            self.chosen = pointed.or(self.frames.last()).cloned();
            self.held = true;
        }
        response.on_hover_text("The work in each recent frame. Click one to see it below.");
        ui.painter().rect_filled(rect, 2.0, theme::BACKDROP);
        let longest = self.frames.iter().map(|frame| frame.duration_ns()).fold(1, i64::max);
        for (index, frame) in self.frames.iter().enumerate() {
            let height = (rect.height() * frame.duration_ns() as f32 / longest as f32).max(1.0);
            let corner = pos2(rect.left() + index as f32 * width, rect.bottom() - height);
            let color = if self.is_chosen(frame) {
                theme::ACCENT
            } else {
                theme::SERIES[0].gamma_multiply(0.5)
            };
            ui.painter().rect_filled(
                Rect::from_min_size(corner, vec2(width * 0.8, height)),
                0.0,
                color,
            );
        }
    }
}
