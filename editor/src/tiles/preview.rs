//! The Preview tab: a world of the tileset as it is painted, to look at and to try things in.

use eframe::egui_wgpu::RenderState;
use egui::{Color32, PointerButton, StrokeKind, Ui};
use siltworks::{
    CellPos, CellRect, Focus, Input, PaintMode, PlacedTile, SceneFile, Shape, Tile, World,
};

use crate::command::{Command, TileCommand};
use crate::session::Playback;
use crate::view::{Canvas, Gesture, Overlays, WorldView};
use crate::{theme, widgets};

const POURED_RADIUS: u16 = 7;
/// A slow world slows down, and the window does not.
const MOST_TICKS_PER_FRAME: u64 = 3;

/// What the left button does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Click {
    Open,
    Place,
    Pour,
}

pub(crate) struct Preview {
    pub(crate) seed: u64,
    pub(crate) is_running: bool,
    world: Option<World>,
    view: WorldView,
    overlays: Overlays,
    clock: Playback,
    click: Click,
    poured: String,
}

impl Preview {
    pub(super) fn new(gpu: Option<&RenderState>) -> Self {
        let (mut view, mut overlays) = (WorldView::new(gpu), Overlays::default());
        (overlays.landmarks.tiles, overlays.landmarks.hides_minimap) = (true, true);
        view.camera.zoom(-2);
        Self {
            seed: 0,
            is_running: false,
            world: None,
            view,
            overlays,
            clock: Playback::default(),
            click: Click::Open,
            poured: "sand".to_owned(),
        }
    }

    pub(crate) fn world(&self) -> Option<&World> {
        self.world.as_ref()
    }

    pub(crate) fn focus(&self) -> Focus {
        self.world()
            .and_then(World::focus)
            .cloned()
            .unwrap_or_else(|| Focus::on(SceneFile::USUAL_START))
    }

    /// The view may have gone on while it was made.
    pub(super) fn set(&mut self, world: World) {
        let focus = self.focus();
        self.view.invalidate(&[world.bounds()]);
        self.world = Some(world);
        self.apply(&Input::Focus(focus));
    }

    fn apply(&mut self, input: &Input) {
        if let Some(world) = &mut self.world {
            self.view.invalidate(&[world.reach_of(input)]);
            world.apply(input).expect("it was made for this world");
        }
    }

    /// `subject` is the tile that is being painted.
    pub(crate) fn show(&mut self, ui: &mut Ui, subject: Tile, commands: &mut Vec<Command>) {
        self.show_controls(ui, commands);
        self.advance(ui.ctx());
        let Some(world) = &self.world else { return };
        let canvas = self.view.show(ui, world, &self.overlays, "Preview view");
        let mut inputs = Vec::from_iter(self.view.take_focus(world).map(Input::Focus));
        match self.click {
            Click::Pour => inputs.extend(self.pour(&canvas, world)),
            click => point_at_tiles(&canvas, world, subject, click, commands),
        }
        if !inputs.is_empty() {
            ui.ctx().request_repaint();
        }
        self.is_running |= inputs.iter().any(|it| matches!(it, Input::Paint { .. }));
        inputs.iter().for_each(|input| self.apply(input));
    }

    fn show_controls(&mut self, ui: &mut Ui, commands: &mut Vec<Command>) {
        ui.spacing_mut().item_spacing.x = 3.0;
        ui.spacing_mut().button_padding.x = 5.0;
        ui.horizontal_wrapped(|ui| {
            self.seed = self
                .seed
                .wrapping_add(ui.button("Reroll").on_hover_text("The next seed").clicked().into());
            widgets::named(ui.add(egui::DragValue::new(&mut self.seed).prefix("seed ")), "Seed");
            ui.toggle_value(&mut self.is_running, "Simulate")
                .on_hover_text("Run it in place (Space). A stroke starts it afresh");
            let level =
                ui.button("Open as a level").on_hover_text("With every tool, and a timeline");
            commands.extend(level.clicked().then(|| TileCommand::OpenAsLevel.into()));
        });
        ui.horizontal_wrapped(|ui| {
            for (click, hint) in [
                (Click::Open, "Click a tile to paint it"),
                (Click::Place, "Left puts the tile that is being painted in a slot, and right leaves a slot to the generator again"),
                (Click::Pour, "Drop matter in"),
            ] {
                ui.selectable_value(&mut self.click, click, format!("{click:?}")).on_hover_text(hint);
            }
            if let Some(world) = self.world.as_ref().filter(|_| self.click == Click::Pour) {
                egui::ComboBox::from_id_salt("poured").width(70.0).selected_text(&self.poured).show_ui(ui, |ui| {
                    for material in world.materials().list().iter().skip(1).filter(|it| !it.kind.is_solid()) {
                        ui.selectable_value(&mut self.poured, material.name.clone(), &material.name);
                    }
                });
            }
            self.overlays.landmarks.show_tile_switches(ui);
        });
    }

    fn advance(&mut self, context: &egui::Context) {
        let Some(world) = self.world.as_mut().filter(|_| self.is_running) else { return };
        for _ in 0..self
            .clock
            .ticks_due(context.input(|it| it.stable_dt).into())
            .min(MOST_TICKS_PER_FRAME)
        {
            world.step();
            self.view.invalidate(
                &world.awake_chunks().map(|(pos, dirty)| dirty.bounds(pos)).collect::<Vec<_>>(),
            );
        }
        context.request_repaint();
    }

    fn pour(&self, canvas: &Canvas, world: &World) -> Option<Input> {
        let pressed = canvas
            .gestures
            .iter()
            .find_map(|it| if let Gesture::Press(_, cell, _) = *it { Some(cell) } else { None });
        let is_held = canvas.response.is_pointer_button_down_on()
            && canvas.response.ctx.input(|it| it.pointer.primary_down() && !it.modifiers.command);
        let shape = Shape::disc(pressed.or(canvas.hovered.filter(|_| is_held))?, POURED_RADIUS);
        Some(Input::Paint {
            shape,
            material: world.materials().named(&self.poured)?,
            mode: PaintMode::IntoEmpty,
        })
    }
}

fn point_at_tiles(
    canvas: &Canvas,
    world: &World,
    subject: Tile,
    click: Click,
    commands: &mut Vec<Command>,
) {
    let Some(biome) = world.landscape().map(|it| &it.biomes()[0]) else { return };
    let tile_at = |cell: CellPos| {
        biome.tiling(world.seed()).tiles(CellRect::at(cell, 1, 1).coarsened(biome.scale)).next()
    };
    let fits = |placed: &PlacedTile| {
        click == Click::Open || placed.tile.orientation == subject.orientation
    };
    if let Some(placed) = canvas.hovered.and_then(tile_at) {
        let color = if fits(&placed) { Color32::WHITE } else { theme::ERROR };
        canvas.painter.rect_stroke(
            canvas.lens.rect_of(placed.area.magnified(biome.scale)),
            0.0,
            (1.5, color),
            StrokeKind::Inside,
        );
        if let Some(pointer) = canvas.response.hover_pos().filter(|_| !fits(&placed)) {
            widgets::tag(
                &canvas.painter,
                pointer + egui::vec2(-60.0, 20.0),
                "The tile lies the other way",
            );
        }
    }
    for &gesture in &canvas.gestures {
        let Gesture::Press(button, cell, _) = gesture else { continue };
        let command = tile_at(cell).and_then(|placed| match (click, button) {
            (Click::Open, _) => Some(TileCommand::Show(placed.tile)),
            (_, PointerButton::Primary) => {
                fits(&placed).then(|| TileCommand::Pin(placed.square(), Some(subject)))
            }
            _ => Some(TileCommand::Pin(placed.square(), None)),
        });
        commands.extend(command.map(Command::from));
    }
}
