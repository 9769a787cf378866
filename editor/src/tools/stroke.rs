//! One press of a button, and the inputs that it makes.

use siltworks::{
    Blast, CellPos, CellRect, Input, Kind, MaterialId, PaintMode, Run, Shape, Tick, World,
};
use siltworks_replay::Step;

use super::figures::Figure;
use super::symmetry::Mirror;
use super::{Pen, Tip, Tool};
use crate::action::Action;
use crate::command::Command;
use crate::theme;
use crate::view::Canvas;

const DEGREES_PER_DAB: i16 = 40;

pub(super) struct Stroke {
    tool: Tool,
    material: MaterialId,
    mode: PaintMode,
    pub(super) is_rigid: bool,
    /// Of the part that has yet to be applied.
    ends: [CellPos; 2],
    /// Where a straight stroke starts if it turns out to be a click.
    joined_to: Option<CellPos>,
    /// When it last applied anything.
    applied_at: Option<Tick>,
    dabs: u64,
}

impl Stroke {
    /// Without a material it erases, in the tool's shape if that has one.
    pub(super) fn new(
        tool: Tool,
        material: Option<MaterialId>,
        at: CellPos,
        pen: &Pen,
        world: &World,
    ) -> Self {
        let tool = if material.is_none() && !tool.paints() { Tool::Eraser } else { tool };
        let material = material.filter(|_| tool.paints()).unwrap_or(MaterialId::EMPTY);
        Self {
            tool,
            material,
            mode: pen.cover.mode(material, world.cell(at).unwrap_or_default().material),
            is_rigid: world.materials()[material].kind == Kind::Rigid,
            ends: [at; 2],
            joined_to: None,
            applied_at: None,
            // So that spraying the same place again adds other dots.
            dabs: world.ledger().balance(material) as u64,
        }
    }

    /// Makes a line of a brush's stroke. A click draws it from `last_end`.
    pub(super) fn straighten(&mut self, last_end: Option<CellPos>) {
        if matches!(self.tool, Tool::Brush | Tool::Eraser) {
            (self.tool, self.joined_to) = (Tool::Line, last_end);
        }
    }

    /// Whether it waits for the button to be let go.
    fn is_dragged_out(&self) -> bool {
        matches!(self.tool, Tool::Line | Tool::Rectangle | Tool::Ellipse)
    }

    pub(super) fn move_to(
        &mut self,
        to: CellPos,
        snaps: bool,
        pen: &Pen,
        world: &World,
        commands: &mut Vec<Command>,
    ) {
        let acts_once = matches!(self.tool, Tool::Fill | Tool::Blast);
        if self.is_dragged_out() {
            self.ends[1] = if snaps { self.snapped(to) } else { to };
        } else if !(acts_once && self.applied_at.is_some()) {
            self.ends = [self.ends[1], to];
            self.apply(pen, world, commands);
        }
    }

    /// A brush held still keeps pouring.
    pub(super) fn linger(&mut self, pen: &Pen, world: &World, commands: &mut Vec<Command>) {
        if self.applied_at.is_some_and(|tick| tick != world.tick()) {
            self.move_to(self.ends[1], false, pen, world, commands);
        }
    }

    /// Gives where it ended.
    pub(super) fn finish(
        mut self,
        pen: &Pen,
        world: &World,
        commands: &mut Vec<Command>,
    ) -> CellPos {
        if self.is_dragged_out() {
            self.ends[0] =
                self.joined_to.filter(|_| self.ends[0] == self.ends[1]).unwrap_or(self.ends[0]);
            self.apply(pen, world, commands);
        }
        self.ends[1]
    }

    fn snapped(&self, to: CellPos) -> CellPos {
        let from = self.ends[0];
        let [across, down] = [to.x - from.x, to.y - from.y];
        let longer = across.abs().max(down.abs());
        let snap = |part: i32| match part {
            _ if self.tool == Tool::Line && 2 * part.abs() < longer => 0,
            ..0 => -longer,
            0.. => longer,
        };
        from.offset(snap(across), snap(down))
    }

    fn name(&self) -> &'static str {
        match self.tool {
            tool if tool.paints() && self.material == MaterialId::EMPTY => "Eraser",
            tool => Action::Use(tool).label(),
        }
    }

    fn apply(&mut self, pen: &Pen, world: &World, commands: &mut Vec<Command>) {
        self.dabs = self.dabs.wrapping_add(1);
        let inputs = self.inputs(pen, world).into_iter();
        for input in inputs.filter(|it| it.shape().bounds().meets(world.bounds())) {
            let continues = self.applied_at.replace(world.tick()).is_some();
            commands.push(Command::Edit(Step { name: self.name(), continues }, input));
        }
    }

    fn inputs(&self, pen: &Pen, world: &World) -> Vec<Input> {
        let (&Self { material, mode, .. }, &Pen { radius, power, .. }) = (self, pen);
        let paste = |rows: Vec<CellRect>, mode| {
            Input::paste(rows.into_iter().flat_map(|row| Run::covering(row, material)), mode)
        };
        let in_mirror = |mirror: Mirror| {
            let [from, to] = self.ends.map(|end| mirror.pos(end));
            let shape = Shape::Stroke { from, to, radius };
            match self.tool {
                Tool::Fill => paste(world.patch_at(to), PaintMode::Replace),
                Tool::Heat => Input::Heat { shape, degrees: DEGREES_PER_DAB },
                Tool::Cool => Input::Heat { shape, degrees: -DEGREES_PER_DAB },
                Tool::Spark => Input::Spark { shape },
                Tool::Dig => Input::Dig { shape, power },
                Tool::Blast => Input::Explode { center: to, blast: Blast { radius, power } },
                _ => match self.figure(pen) {
                    Figure::Round { .. } => Input::Paint { shape, material, mode },
                    _ => paste(self.rows(pen, mirror, world.bounds()), mode),
                },
            }
        };
        pen.symmetry.mirrors(world.bounds()).map(in_mirror).collect()
    }

    fn figure(&self, pen: &Pen) -> Figure {
        let (radius, thickness) =
            (pen.radius, (!pen.is_filled).then_some(2 * i32::from(pen.radius) + 1));
        match (self.tool, pen.tip) {
            (Tool::Rectangle, _) => Figure::Rectangle { thickness },
            (Tool::Ellipse, _) => Figure::Ellipse { thickness },
            (_, Tip::Round) => Figure::Round { radius },
            (_, Tip::Square) => Figure::Square { radius },
            (_, Tip::Spray) => Figure::Spray { radius, dab: self.dabs },
        }
    }

    /// The rows are mirrored, and not the ends, so that rounding cannot make the images differ.
    fn rows(&self, pen: &Pen, mirror: Mirror, clip: CellRect) -> Vec<CellRect> {
        let rows = self.figure(pen).rows(self.ends, mirror.rect(clip));
        rows.into_iter().map(|row| mirror.rect(row)).collect()
    }

    /// Shows what letting go would paint.
    pub(super) fn draw(&self, pen: &Pen, canvas: &Canvas, world: &World) {
        let visible = canvas.lens.visible(world.bounds());
        let Some(material) = world.materials().get(self.material) else { return };
        if !self.is_dragged_out() || visible.is_empty() {
            return;
        }
        let (mut mesh, color) = (egui::Mesh::default(), theme::color(material.look.color));
        for row in pen.symmetry.mirrors(world.bounds()).flat_map(|it| self.rows(pen, it, visible)) {
            mesh.add_colored_rect(canvas.lens.rect_of(row), color);
        }
        canvas.painter.add(mesh);
        canvas.draw_size(CellRect::spanning(self.ends[0], self.ends[1]));
    }
}
