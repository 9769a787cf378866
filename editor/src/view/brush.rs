use egui::{Color32, PointerButton};
use siltworks::{Blast, CellPos, Input, Kind, MaterialId, PaintMode, Point, Shape, Tick, World};

use super::camera::Lens;
use super::pointer::Gesture;
use crate::command::Command;
use crate::theme;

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
    /// Rigid paint waits here for the stroke to end, or each dab would fall as a body of its own.
    sketch: Vec<Input>,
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
        Self {
            effect: Effect::Paint,
            material,
            radius: 6,
            mode: PaintMode::Replace,
            stroke: None,
            sketch: Vec::new(),
        }
    }

    /// Makes it larger or smaller by about a quarter.
    pub(crate) fn resize(&mut self, direction: i16) {
        let step = (self.radius / 4).max(1) as i16;
        self.radius = self.radius.saturating_add_signed(direction * step).min(Self::MAX_RADIUS);
    }

    pub(super) fn update(
        &mut self,
        gestures: &[Gesture],
        world: &World,
        commands: &mut Vec<Command>,
    ) {
        for &gesture in gestures {
            match gesture {
                Gesture::Press(button, cell) => {
                    self.stroke = Some(Stroke { button, cell, tick: world.tick() });
                    self.paint_to(cell, world, commands);
                }
                Gesture::Move(cell) => self.paint_to(cell, world, commands),
                Gesture::Release => {
                    self.stroke = None;
                    commands.extend(self.sketch.drain(..).map(Command::Apply));
                }
            }
        }
        // A brush held still keeps pouring.
        let is_due = |stroke: &&Stroke| stroke.tick != world.tick() && self.sketch.is_empty();
        if let Some(stroke) = self.stroke.as_ref().filter(is_due) {
            self.paint_to(stroke.cell, world, commands);
        }
    }

    fn paint_to(&mut self, to: CellPos, world: &World, commands: &mut Vec<Command>) {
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
        (stroke.cell, stroke.tick) = (to, world.tick());
        self.stroke.take_if(|_| matches!(input, Input::Explode { .. }));
        match input {
            Input::Paint { material, .. } if world.materials()[material].kind == Kind::Rigid => {
                self.sketch.push(input)
            }
            _ => commands.push(Command::Apply(input)),
        }
    }

    pub(super) fn draw(
        &self,
        painter: &egui::Painter,
        lens: Lens,
        world: &World,
        hovered: Option<CellPos>,
    ) {
        let width = lens.rect_of(Shape::disc(CellPos::default(), self.radius).bounds()).width();
        let middle = |cell| lens.pos_of(Point::middle_of(cell));
        let color = theme::color(world.materials()[self.material].look.color);
        for input in &self.sketch {
            if let Shape::Stroke { from, to, .. } = input.shape() {
                painter.line_segment([from, to].map(middle), (width, color));
                painter.circle_filled(middle(to), width / 2.0, color);
            }
        }
        hovered.map(|cell| {
            painter.circle_stroke(middle(cell), width / 2.0, (1.0, Color32::from_white_alpha(170)))
        });
    }
}
