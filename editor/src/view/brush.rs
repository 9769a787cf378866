use egui::{Color32, PointerButton};
use siltworks::{Blast, CellPos, Input, MaterialId, PaintMode, Shape, Tick};

use super::camera::{Camera, Lens};
use crate::command::Command;

/// Enough for rock, and not for metal.
const POWER: u8 = 65;
const DEGREES_PER_DAB: i16 = 40;

/// What the left button does to the cells under the brush.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Effect {
    Paint,
    Dig,
    Blast,
    Heat,
    Cool,
    Spark,
}

impl Effect {
    /// Each with its hint.
    pub(crate) const ALL: [(Self, &str); 6] = [
        (Self::Paint, "Paint the chosen material"),
        (Self::Dig, "Remove whatever is softer than metal"),
        (Self::Blast, "Set off an explosion with each click"),
        (Self::Heat, "Heat matter for as long as the button is held"),
        (Self::Cool, "Cool matter for as long as the button is held"),
        (Self::Spark, "Send a pulse into metal or water"),
    ];
}

/// Turns the pointer's path into inputs.
pub(crate) struct Brush {
    pub(crate) effect: Effect,
    pub(crate) material: MaterialId,
    /// In cells.
    pub(crate) radius: u16,
    pub(crate) mode: PaintMode,
    stroke: Option<Stroke>,
}

/// A button that is being held, and where and when it last painted.
struct Stroke {
    button: PointerButton,
    cell: CellPos,
    tick: Tick,
}

impl Brush {
    pub(crate) const MAX_RADIUS: u16 = 128;

    pub(crate) fn new(material: MaterialId) -> Self {
        Self { effect: Effect::Paint, material, radius: 6, mode: PaintMode::Replace, stroke: None }
    }

    /// Makes it larger or smaller by about a quarter.
    pub(crate) fn resize(&mut self, direction: i16) {
        let step = (self.radius / 4).max(1) as i16;
        self.radius = self.radius.saturating_add_signed(direction * step).min(Self::MAX_RADIUS);
    }

    /// Follows every pointer event, so that a stroke keeps its shape however slow the frames are.
    pub(super) fn update(
        &mut self,
        response: &egui::Response,
        lens: Lens,
        tick: Tick,
        commands: &mut Vec<Command>,
    ) {
        let context = &response.ctx;
        for event in context.input(|input| input.events.clone()) {
            match event {
                egui::Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    let is_on_view = response.interact_rect.contains(pos)
                        && context.layer_id_at(pos) == Some(response.layer_id)
                        && context.dragged_id().is_none_or(|dragged| dragged == response.id);
                    let paints =
                        matches!(button, PointerButton::Primary | PointerButton::Secondary);
                    if is_on_view && paints && !modifiers.command {
                        self.stroke = Some(Stroke { button, cell: lens.cell_at(pos), tick });
                        self.paint_to(lens.cell_at(pos), tick, commands);
                    }
                }
                egui::Event::PointerButton { pressed: false, .. } => self.stroke = None,
                egui::Event::PointerMoved(pos)
                    if !Camera::is_panning(response)
                        && self
                            .stroke
                            .as_ref()
                            .is_some_and(|stroke| stroke.cell != lens.cell_at(pos)) =>
                {
                    self.paint_to(lens.cell_at(pos), tick, commands);
                }
                _ => {}
            }
        }
        // A brush held still keeps pouring.
        match &self.stroke {
            Some(stroke) if !context.input(|input| input.pointer.button_down(stroke.button)) => {
                self.stroke = None
            }
            Some(stroke) if stroke.tick != tick => self.paint_to(stroke.cell, tick, commands),
            _ => {}
        }
    }

    fn paint_to(&mut self, to: CellPos, tick: Tick, commands: &mut Vec<Command>) {
        let Some(stroke) = &mut self.stroke else { return };
        let shape = Shape::Stroke { from: stroke.cell, to, radius: self.radius };
        let material = self.material;
        let input = match self.effect {
            _ if stroke.button == PointerButton::Secondary => {
                Input::paint(shape, MaterialId::EMPTY)
            }
            Effect::Paint if material == MaterialId::EMPTY => Input::paint(shape, material),
            Effect::Paint => Input::Paint { shape, material, mode: self.mode },
            Effect::Dig => Input::Dig { shape, power: POWER },
            Effect::Blast => {
                Input::Explode { center: to, blast: Blast { radius: self.radius, power: POWER } }
            }
            Effect::Heat => Input::Heat { shape, degrees: DEGREES_PER_DAB },
            Effect::Cool => Input::Heat { shape, degrees: -DEGREES_PER_DAB },
            Effect::Spark => Input::Spark { shape },
        };
        (stroke.cell, stroke.tick) = (to, tick);
        self.stroke.take_if(|_| matches!(input, Input::Explode { .. }));
        commands.push(Command::Apply(input));
    }

    pub(super) fn draw_outline(&self, painter: &egui::Painter, lens: Lens, cell: CellPos) {
        let rect = lens.rect_of(Shape::disc(cell, self.radius).bounds());
        painter.circle_stroke(
            rect.center(),
            rect.width() / 2.0,
            (1.0, Color32::from_white_alpha(170)),
        );
    }
}
