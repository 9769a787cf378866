//! Recent frames as bars, and one of them as a flame graph.

use std::sync::Arc;

use egui::{Rect, Sense, pos2, vec2};
use puffin::{FrameData, GlobalFrameView};

use super::flame;
use crate::theme;

const FRAMES_KEPT: usize = 180;
/// A graph that changed on every frame could not be read.
const SECONDS_PER_FRAME_SHOWN: f64 = 0.4;

pub(crate) struct ProfilerPanel {
    recent: GlobalFrameView,
    /// The frames in the bars, and the one in the graph.
    frames: Vec<Arc<FrameData>>,
    chosen: usize,
    held: bool,
    refreshed_at: f64,
}

impl ProfilerPanel {
    pub(crate) fn new() -> Self {
        puffin::set_scopes_on(true);
        let recent = GlobalFrameView::default();
        recent.lock().set_max_recent(FRAMES_KEPT);
        recent.lock().set_max_slow(0);
        Self { recent, frames: Vec::new(), chosen: 0, held: false, refreshed_at: f64::MIN }
    }

    pub(crate) fn show(&mut self, ui: &mut egui::Ui, playing: bool) {
        let now = ui.input(|input| input.time);
        let is_due = playing && !self.held && now - self.refreshed_at > SECONDS_PER_FRAME_SHOWN;
        if is_due || self.frames.is_empty() {
            self.frames = self.recent.lock().recent_frames().cloned().collect();
            (self.chosen, self.refreshed_at) = (self.frames.len().saturating_sub(1), now);
        }
        let Some(frame) = self.frames.get(self.chosen).cloned() else { return };
        ui.horizontal(|ui| {
            ui.checkbox(&mut self.held, "Hold").on_hover_text("Keep showing these frames");
            ui.monospace(format!("{:6.2} ms", frame.duration_ns() as f64 / 1e6));
            self.show_bars(ui);
        });
        if let Some(frame) = frame.unpacked().into_iter().next() {
            flame::show(ui, &frame, self.recent.lock().scope_collection());
        }
    }

    fn show_bars(&mut self, ui: &mut egui::Ui) {
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 20.0), Sense::click_and_drag());
        let width = rect.width() / FRAMES_KEPT as f32;
        if let Some(pointer) = response.interact_pointer_pos() {
            self.chosen = (((pointer.x - rect.left()) / width) as usize).min(self.frames.len() - 1);
            self.held = true;
        }
        response.on_hover_text("The work in each recent frame. Click one to see it below.");
        ui.painter().rect_filled(rect, 2.0, theme::BACKDROP);
        let longest = self.frames.iter().map(|frame| frame.duration_ns()).fold(1, i64::max);
        for (index, frame) in self.frames.iter().enumerate() {
            let height = (rect.height() * frame.duration_ns() as f32 / longest as f32).max(1.0);
            let corner = pos2(rect.left() + index as f32 * width, rect.bottom() - height);
            let color = if index == self.chosen {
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
