use std::ops::Range;

use egui::{Sense, vec2};
use siltworks::{Kind, Material, MaterialId, Materials};

use crate::command::Command;
use crate::tools::Toolbox;
use crate::widgets;

const ROW_HEIGHT: f32 = 20.0;
const MIN_SWATCH_WIDTH: f32 = 100.0;
/// In a tooltip.
const MAX_REACTIONS: usize = 12;
/// A table starts with `empty`, and then with what levels hold most of.
const COMMON: Range<usize> = 1..9;
const GROUPS: [(&str, Kind); 5] = [
    ("Powder", Kind::Powder),
    ("Liquid", Kind::Liquid),
    ("Gas", Kind::Gas),
    ("Solid", Kind::Solid),
    ("Rigid", Kind::Rigid),
];

/// The materials to paint with.
#[derive(Default)]
pub(crate) struct PalettePanel {
    /// A part of the name, or of a tag, of the materials to list.
    filter: String,
    /// The only one of [`GROUPS`] to list.
    category: Option<usize>,
}

enum Line<'a> {
    Heading(&'static str),
    Swatches(&'a [MaterialId]),
}

impl PalettePanel {
    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        materials: &Materials,
        tools: &Toolbox,
        commands: &mut Vec<Command>,
    ) {
        let filter = widgets::field(ui, &mut self.filter, "Find a material");
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
            ui.spacing_mut().button_padding = vec2(3.0, 2.0);
            ui.selectable_value(&mut self.category, None, "All");
            for (nth, (name, _)) in GROUPS.into_iter().enumerate() {
                ui.selectable_value(&mut self.category, Some(nth), name);
            }
        });
        let wanted = self.filter.trim().to_lowercase();
        let is_listed =
            |it: &Material| it.tags.iter().chain([&it.name]).any(|word| word.contains(&wanted));

        let columns = ((ui.available_width() / MIN_SWATCH_WIDTH) as usize).max(1);
        let members = |kind: Option<Kind>, ids: Range<usize>| {
            let members = materials.iter().filter(|(id, it)| {
                ids.contains(&id.index()) && kind.is_none_or(|kind| it.kind == kind)
            });
            members.filter(|(_, it)| is_listed(it)).map(|(id, _)| id).collect::<Vec<_>>()
        };
        let of_kind =
            |&(heading, kind): &(_, _), first| (heading, members(Some(kind), first..usize::MAX));
        // A search looks in every category.
        let groups: Vec<_> = match self.category.filter(|_| wanted.is_empty()) {
            Some(nth) => vec![of_kind(&GROUPS[nth], 0)],
            None => [("Common", members(None, COMMON))]
                .into_iter()
                .chain(GROUPS.iter().map(|it| of_kind(it, COMMON.end)))
                .collect(),
        };
        if widgets::was_entered(&filter) && !wanted.is_empty() {
            let first = groups.iter().flat_map(|(_, ids)| ids).next().copied();
            let best = materials.named(&wanted).or(first);
            commands.extend(best.map(|id| Command::Choose(materials[id].name.clone())));
            self.filter.clear();
        }
        let chosen = tools.material(materials);
        let lines: Vec<_> = groups
            .iter()
            .filter(|(_, ids)| !ids.is_empty())
            .flat_map(|(heading, ids)| {
                [Line::Heading(heading)].into_iter().chain(ids.chunks(columns).map(Line::Swatches))
            })
            .collect();

        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        let size = vec2(ui.available_width() / columns as f32, ROW_HEIGHT);
        // Only the visible lines are laid out, since there may be thousands.
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(
            ui,
            ROW_HEIGHT,
            lines.len(),
            |ui, visible| {
                for line in &lines[visible] {
                    ui.horizontal(|ui| {
                        ui.set_height(ROW_HEIGHT);
                        match line {
                            Line::Heading(heading) => drop(ui.weak(format!("{heading} materials"))),
                            Line::Swatches(ids) => ids.iter().for_each(|&id| {
                                swatch(ui, size, id, id == chosen, materials, commands)
                            }),
                        }
                    });
                }
            },
        );
    }
}

fn swatch(
    ui: &mut egui::Ui,
    size: egui::Vec2,
    id: MaterialId,
    selected: bool,
    materials: &Materials,
    commands: &mut Vec<Command>,
) {
    let material = &materials[id];
    let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::selected(egui::Role::RadioButton, true, selected, &material.name)
    });
    let visuals = ui.style().interact_selectable(&response, selected);
    let painter = ui.painter_at(rect);
    if selected || response.hovered() {
        painter.rect_filled(rect, 3.0, visuals.bg_fill);
    }
    let chip = egui::Rect::from_center_size(rect.left_center() + vec2(10.0, 0.0), vec2(12.0, 12.0));
    widgets::draw_chip(&painter, chip, material);
    let (at, font) = (chip.right_center() + vec2(4.0, 0.0), egui::FontId::proportional(12.0));
    painter.text(at, egui::Align2::LEFT_CENTER, &material.name, font, visuals.text_color());
    if response.on_hover_ui(|ui| describe(ui, id, materials)).clicked() {
        commands.push(Command::Choose(material.name.clone()));
    }
}

fn describe(ui: &mut egui::Ui, id: MaterialId, materials: &Materials) {
    ui.strong(&materials[id].name);
    ui.label(materials.describe(&materials[id]).join("\n"));
    let reactions = materials.reactions().iter();
    for reaction in
        reactions.filter(|it| it.inputs.iter().any(|input| input.matches(id))).take(MAX_REACTIONS)
    {
        let [inputs, outputs, _] = materials.describe_reaction(reaction);
        ui.weak(format!("{inputs} gives {outputs}"));
    }
}
