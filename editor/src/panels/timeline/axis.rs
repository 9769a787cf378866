//! Ticks along the screen, and what the pointer does with them.

use egui::{Rangef, Response};
use siltworks::Tick;

use crate::command::{Command, TimeCommand};
use crate::session::Session;

/// The narrowest stretch of time that fills the axis.
const MIN_TICKS: f64 = 20.0;

/// Maps between ticks and points, for one frame.
#[derive(Clone, Copy)]
pub(super) struct Axis {
    pub(super) points: Rangef,
    first: f64,
    ticks: f64,
}

impl Axis {
    pub(super) fn x(self, tick: Tick) -> f32 {
        self.points.min + ((tick.0 as f64 - self.first) / self.ticks) as f32 * self.points.span()
    }

    pub(super) fn tick(self, x: f32) -> Tick {
        Tick(self.exact_tick(x).round() as u64)
    }

    /// Round ticks, far enough apart to be labelled.
    pub(super) fn graduations(self) -> impl Iterator<Item = Tick> {
        let least = self.ticks * 70.0 / f64::from(self.points.span().max(1.0));
        let mut steps = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_u64.pow(power)));
        let step = steps.find(|&step| step as f64 >= least).unwrap_or(u64::MAX);
        ((self.first.ceil() as u64).next_multiple_of(step)..=(self.first + self.ticks) as u64)
            .step_by(step as usize)
            .map(Tick)
    }

    fn exact_tick(self, x: f32) -> f64 {
        self.first + f64::from((x - self.points.min) / self.points.span()) * self.ticks
    }
}

#[derive(Default)]
pub(super) struct Scrubber {
    /// The first tick and the number of ticks in view. By default, all of them.
    zoomed: Option<(f64, f64)>,
}

impl Scrubber {
    /// A drag seeks, a drag with Shift loops, and the wheel zooms.
    pub(super) fn update(
        &mut self,
        response: &Response,
        session: &Session,
        commands: &mut Vec<Command>,
    ) -> Axis {
        let extent = session.extent();
        let (start, length) =
            (extent.start().0 as f64, ((*extent.end() - *extent.start()) as f64).max(MIN_TICKS));
        let (first, ticks) = self.zoomed.unwrap_or((start, length));
        let mut axis = Axis { points: response.rect.x_range().shrink(4.0), first, ticks };

        let (scroll, shift, pressed_at) = response
            .ctx
            .input(|i| (i.smooth_scroll_delta.y, i.modifiers.shift, i.pointer.press_origin()));
        if let Some(pointer) = response.hover_pos().filter(|_| scroll != 0.0) {
            let anchor = axis.exact_tick(pointer.x);
            axis.ticks = (ticks * (-f64::from(scroll) / 120.0).exp2()).max(MIN_TICKS);
            axis.first = anchor - (anchor - first) * axis.ticks / ticks;
        }
        let playhead = session.tick().0 as f64;
        if session.playback.direction.is_some() {
            axis.first = axis.first.clamp(playhead - axis.ticks, playhead);
        }
        axis.ticks = axis.ticks.min(length);
        axis.first = axis.first.min(start + length - axis.ticks).max(start);
        self.zoomed = (axis.ticks < length).then_some((axis.first, axis.ticks));

        let tick_at = |at: egui::Pos2| axis.tick(at.x).clamp(*extent.start(), *extent.end());
        let is_primary =
            response.clicked() || response.ctx.input(|input| input.pointer.primary_down());
        if let Some(tick) = response.interact_pointer_pos().filter(|_| is_primary).map(tick_at) {
            match pressed_at.map(tick_at) {
                Some(other) if shift => commands.push(
                    TimeCommand::Loop((other != tick).then(|| other.min(tick)..=other.max(tick)))
                        .into(),
                ),
                _ if shift => {}
                _ => commands.push(TimeCommand::Seek(tick).into()),
            }
        }
        axis
    }
}
