//! Heat, and what the scheduler did, drawn over the world.

use std::collections::BTreeSet;

use egui::{Color32, StrokeKind};
use siltworks::{CellRect, Painter, Pass, Rgb, View, World};

use super::camera::Lens;
use super::landmarks::Landmarks;
use crate::theme;

const DIRTY: Color32 = Color32::WHITE;
const ASLEEP: Color32 = Color32::from_rgb(110, 130, 220);

#[derive(Default)]
pub(crate) struct Overlays {
    pub(crate) landmarks: Landmarks,
    heat: bool,
    dirty_rects: bool,
    sleeping_chunks: bool,
    checkerboard: bool,
    fall_strips: bool,
    flow_bands: bool,
    chemistry_strips: bool,
}

impl Overlays {
    pub(crate) fn show_switches(&mut self, ui: &mut egui::Ui) {
        let phases = Pass::ALL.into_iter().filter(|pass| matches!(pass, Pass::Checkerboard(_)));
        for (is_on, label, hint, legend) in [
            (
                &mut self.heat,
                "Temperature",
                "Shows how hot each cell is, in place of its colour",
                Vec::new(),
            ),
            (
                &mut self.dirty_rects,
                "Dirty rects",
                "The cells that the next tick will look at",
                vec![DIRTY],
            ),
            (
                &mut self.sleeping_chunks,
                "Sleeping chunks",
                "The chunks that cost nothing",
                vec![ASLEEP],
            ),
            (
                &mut self.checkerboard,
                "Checkerboard phases",
                "The tiles in which powder slid and gas wandered, coloured by phase",
                phases.map(theme::of_pass).collect(),
            ),
            (
                &mut self.fall_strips,
                "Fall strips",
                "The jobs in which matter fell or rose",
                vec![theme::of_pass(Pass::Fall)],
            ),
            (
                &mut self.flow_bands,
                "Flow bands",
                "The jobs in which liquids levelled",
                vec![theme::of_pass(Pass::Flow)],
            ),
            (
                &mut self.chemistry_strips,
                "Chemistry strips",
                "The jobs in which matter could age, heat, burn or react",
                vec![theme::of_pass(Pass::Chemistry)],
            ),
        ] {
            ui.horizontal(|ui| {
                ui.checkbox(is_on, label).on_hover_text(hint);
                ui.spacing_mut().item_spacing.x = 2.0;
                legend.into_iter().for_each(|color| theme::legend(ui, color));
            });
        }
        self.landmarks.show_switches(ui);
    }

    pub(super) fn view(&self) -> View {
        if self.heat { View::Heat } else { View::Lit }
    }

    pub(super) fn draw(&self, painter: &egui::Painter, lens: Lens, world: &World) {
        let visible = lens.visible(world.bounds());
        let mark = |cells: CellRect, color: Color32, fill: f32, edge: f32| {
            if cells.meets(visible) {
                let rect = lens.rect_of(cells.intersection(world.bounds()));
                painter.rect(
                    rect,
                    0.0,
                    color.gamma_multiply(fill),
                    (1.0, color.gamma_multiply(edge)),
                    StrokeKind::Inside,
                );
            }
        };
        self.landmarks.draw(painter, lens, world);
        if self.sleeping_chunks {
            let awake: BTreeSet<_> = world.awake_chunks().map(|(pos, _)| pos).collect();
            for pos in visible.chunks().filter(|pos| !awake.contains(pos)) {
                mark(pos.rect(), ASLEEP, 0.22, 0.25);
            }
        }
        for job in world.jobs().iter().filter(|job| self.shows(job.pass)) {
            mark(job.area, theme::of_pass(job.pass), 0.14, 0.7);
        }
        if self.dirty_rects {
            world.awake_chunks().for_each(|(pos, dirty)| mark(dirty.bounds(pos), DIRTY, 0.0, 0.85));
        }
        if self.heat {
            draw_heat_scale(painter, lens.view.right_top() + egui::vec2(-84.0, 8.0));
        }
    }

    fn shows(&self, pass: Pass) -> bool {
        match pass {
            Pass::Flow => self.flow_bands,
            Pass::Fall => self.fall_strips,
            Pass::Checkerboard(_) => self.checkerboard,
            Pass::Chemistry => self.chemistry_strips,
            Pass::Forces | Pass::Stamps | Pass::Actors | Pass::Flight | Pass::Vessels => false,
        }
    }
}

fn draw_heat_scale(painter: &egui::Painter, corner: egui::Pos2) {
    const MARKS: [f32; 8] = [1750.0, 1200.0, 700.0, 300.0, 100.0, 40.0, -10.0, -200.0];
    const ROW: f32 = 16.0;
    let size = egui::vec2(76.0, ROW * MARKS.len() as f32 + 8.0);
    painter.rect_filled(egui::Rect::from_min_size(corner, size), 4.0, theme::PANEL);
    for (row, celsius) in MARKS.into_iter().enumerate() {
        let left = corner + egui::vec2(4.0, 4.0 + ROW * row as f32);
        let color = theme::color(Rgb(Painter::heat_color(celsius)));
        painter.rect_filled(egui::Rect::from_min_size(left, egui::vec2(12.0, ROW)), 0.0, color);
        let (at, font) = (left + egui::vec2(68.0, ROW / 2.0), egui::FontId::proportional(12.0));
        painter.text(
            at,
            egui::Align2::RIGHT_CENTER,
            format!("{celsius} °C"),
            font,
            Color32::LIGHT_GRAY,
        );
    }
}
