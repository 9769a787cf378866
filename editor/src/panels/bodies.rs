//! The overlays on bodies' shapes, and how closely those follow the cells.

use siltworks::{Input, Tolerance, World};
use siltworks_replay::Step;

use crate::command::Command;
use crate::theme;
use crate::view::{Layer, ShapeOverlays};

pub(crate) fn show(
    ui: &mut egui::Ui,
    world: &World,
    overlays: &mut ShapeOverlays,
    commands: &mut Vec<Command>,
) {
    let awake = world.bodies().filter(|body| body.is_awake()).count();
    ui.label(format!(
        "Bodies: {}, awake: {awake}, joints: {}",
        world.bodies().len(),
        world.joints().len()
    ));
    for ((layer, label, unit), count) in Layer::ALL.into_iter().zip(&mut overlays.counts) {
        ui.horizontal(|ui| {
            let mut is_on = count.is_some();
            ui.checkbox(&mut is_on, label);
            *count = is_on.then_some(count.unwrap_or(0));
            theme::legend(ui, layer.color());
            count.map(|count| ui.weak(format!("{unit}: {count}")).on_hover_text("In view"));
        });
    }
    let mut cells = world.tolerance().cells();
    let slider = ui
        .add(
            egui::Slider::new(&mut cells, 0.0..=Tolerance::MAX_CELLS)
                .step_by(0.25)
                .text("Tolerance"),
        )
        .on_hover_text(
            "How many cells an outline may stray. It changes the simulation, and is recorded.",
        );
    let tolerance = Tolerance::from_cells(cells);
    if tolerance != world.tolerance() {
        let step = Step { name: "Tolerance", continues: slider.dragged() };
        commands.push(Command::Edit(step, Input::Simplify(tolerance)));
    }
}
