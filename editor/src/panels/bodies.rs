//! The tool for bodies, the overlays on their shapes, and how closely those follow the cells.

use siltworks::{Input, Kind, Materials, Tolerance, World};

use crate::command::{Action, Command};
use crate::theme;
use crate::view::{Deed, Hand, Layer, ShapeOverlays, Tool};

pub(crate) struct BodiesPanel {
    pub(crate) hand: Hand,
    pub(crate) overlays: ShapeOverlays,
}

impl BodiesPanel {
    pub(crate) fn new(materials: &Materials) -> Self {
        let first = |kind| materials.iter().find(|(_, it)| it.kind == kind).map(|(id, _)| id);
        let material = first(Kind::Rigid).or(first(Kind::Solid)).unwrap_or_default();
        Self { hand: Hand::new(material), overlays: ShapeOverlays::default() }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        world: &World,
        tool: Tool,
        commands: &mut Vec<Command>,
    ) {
        for deeds in Deed::ALL.chunks(4) {
            ui.columns(4, |columns| {
                for (ui, &deed) in columns.iter_mut().zip(deeds) {
                    ui.spacing_mut().button_padding.x = 2.0;
                    let button = egui::Button::new(format!("{deed:?}"))
                        .selected((tool, self.hand.deed) == (Tool::Hand, deed));
                    if ui.add(button).on_hover_text(deed.hint()).clicked() {
                        self.hand.deed = deed;
                        commands.push(Command::Do(Action::UseHand));
                    }
                }
            });
        }
        self.choose_material(ui, world.materials());
        ui.weak("For any other shape, paint with a rigid material.");
        ui.separator();

        let awake = world.bodies().filter(|body| body.is_awake()).count();
        ui.label(format!(
            "Bodies: {}, awake: {awake}, joints: {}",
            world.bodies().len(),
            world.joints().len()
        ));
        for ((layer, label, unit), count) in Layer::ALL.into_iter().zip(&mut self.overlays.counts) {
            ui.horizontal(|ui| {
                let mut is_on = count.is_some();
                ui.checkbox(&mut is_on, label);
                *count = is_on.then_some(count.unwrap_or(0));
                theme::legend(ui, layer.color());
                count.map(|count| ui.weak(format!("{unit}: {count}")).on_hover_text("In view"));
            });
        }
        let mut cells = world.tolerance().cells();
        ui.add(
            egui::Slider::new(&mut cells, 0.0..=Tolerance::MAX_CELLS)
                .step_by(0.25)
                .text("Tolerance"),
        )
        .on_hover_text(
            "How many cells an outline may stray. It changes the simulation, and is recorded.",
        );
        let tolerance = Tolerance::from_cells(cells);
        commands.extend(
            (tolerance != world.tolerance()).then_some(Command::Apply(Input::Simplify(tolerance))),
        );
    }

    fn choose_material(&mut self, ui: &mut egui::Ui, materials: &Materials) {
        let choice = egui::ComboBox::from_label("Made of")
            .selected_text(&materials[self.hand.material].name);
        choice.show_ui(ui, |ui| {
            for kind in [Kind::Rigid, Kind::Solid] {
                for (id, material) in materials.iter().filter(|(_, it)| it.kind == kind) {
                    ui.selectable_value(&mut self.hand.material, id, &material.name);
                }
            }
        });
    }
}
