//! The pointer's path over the world, in cells.

use egui::{Modifiers, PointerButton};
use siltworks::CellPos;

use super::camera::{Camera, Lens};

#[derive(Clone, Copy)]
pub(crate) enum Gesture {
    Press(PointerButton, CellPos, Modifiers),
    /// To another cell, with the button down.
    Move(CellPos),
    Release,
}

/// Follows every pointer event, so that a stroke keeps its shape however slow the frames are.
#[derive(Default)]
pub(super) struct Pointer {
    held: Option<(PointerButton, CellPos)>,
}

impl Pointer {
    /// This frame's gestures. Each press is followed by one release.
    pub(super) fn follow(&mut self, response: &egui::Response, lens: Lens) -> Vec<Gesture> {
        let (context, mut gestures) = (&response.ctx, Vec::new());
        for event in context.input(|input| input.events.clone()) {
            match (event, &mut self.held) {
                (egui::Event::PointerButton { pos, button, pressed: true, modifiers }, None) => {
                    let is_on_view = response.interact_rect.contains(pos)
                        && context.layer_id_at(pos) == Some(response.layer_id)
                        && context.dragged_id().is_none_or(|dragged| dragged == response.id);
                    let acts = matches!(button, PointerButton::Primary | PointerButton::Secondary);
                    if is_on_view && egui::Popup::is_any_open(context) {
                        // The press that leaves a menu does nothing else.
                        egui::Popup::close_all(context);
                    } else if is_on_view && acts && !modifiers.command {
                        self.held = Some((button, lens.cell_at(pos)));
                        gestures.push(Gesture::Press(button, lens.cell_at(pos), modifiers));
                    }
                }
                (egui::Event::PointerButton { pressed: false, .. }, Some(_)) => {
                    self.held = None;
                    gestures.push(Gesture::Release);
                }
                (egui::Event::PointerMoved(pos), Some((_, cell)))
                    if !Camera::is_panning(response) && *cell != lens.cell_at(pos) =>
                {
                    *cell = lens.cell_at(pos);
                    gestures.push(Gesture::Move(*cell));
                }
                _ => {}
            }
        }
        let is_up =
            |(button, _): &mut _| !context.input(|input| input.pointer.button_down(*button));
        gestures.extend(self.held.take_if(is_up).map(|_| Gesture::Release));
        gestures
    }
}
