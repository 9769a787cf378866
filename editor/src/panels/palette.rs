use egui::{Sense, vec2};
use siltworks::{Kind, Material, MaterialId, Materials, PaintMode};

use crate::command::{Action, Command};
use crate::theme;
use crate::view::{Brush, Effect};

const ROW_HEIGHT: f32 = 20.0;
const MIN_SWATCH_WIDTH: f32 = 96.0;
/// In a tooltip.
const MAX_REACTIONS: usize = 12;
const GROUPS: [(&str, &[Kind]); 5] = [
    ("Powders", &[Kind::Powder]),
    ("Rigid bodies", &[Kind::Rigid]),
    ("Liquids", &[Kind::Liquid]),
    ("Gases", &[Kind::Gas]),
    ("Solids", &[Kind::Solid, Kind::Empty]),
];

/// The brush's settings and the materials to load it with.
pub(crate) struct PalettePanel {
    pub(crate) brush: Brush,
    /// A part of the name, or of a tag, of the materials to list.
    filter: String,
}

enum Line<'a> {
    Heading(&'static str),
    Swatches(&'a [MaterialId]),
}

impl PalettePanel {
    pub(crate) fn new(materials: &Materials) -> Self {
        let first_powder = materials.iter().find(|(_, material)| material.kind == Kind::Powder);
        Self {
            brush: Brush::new(first_powder.map_or(MaterialId::EMPTY, |(id, _)| id)),
            filter: String::new(),
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut egui::Ui,
        materials: &Materials,
        commands: &mut Vec<Command>,
    ) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 4.0;
            for (effect, hint) in Effect::ALL {
                let button =
                    ui.selectable_value(&mut self.brush.effect, effect, format!("{effect:?}"));
                commands.extend(
                    button.on_hover_text(hint).clicked().then_some(Command::Do(Action::UseBrush)),
                );
            }
        });
        let radius =
            egui::Slider::new(&mut self.brush.radius, 0..=Brush::MAX_RADIUS).logarithmic(true);
        ui.add(radius.text("Radius")).on_hover_text("The [ and ] keys change it too");
        let mut spares_matter = self.brush.mode == PaintMode::IntoEmpty;
        ui.checkbox(&mut spares_matter, "Paint into empty cells only");
        self.brush.mode = if spares_matter { PaintMode::IntoEmpty } else { PaintMode::Replace };
        let filter = egui::TextEdit::singleline(&mut self.filter).hint_text("Find a material");
        let filter = ui.add(filter.desired_width(f32::INFINITY));
        filter.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::TextInput, true, "Find a material")
        });
        let wanted = self.filter.trim().to_lowercase();
        let is_listed =
            |it: &Material| it.tags.iter().chain([&it.name]).any(|word| word.contains(&wanted));

        let columns = ((ui.available_width() / MIN_SWATCH_WIDTH) as usize).max(1);
        let groups = GROUPS.map(|(heading, kinds)| {
            let members = materials
                .iter()
                .filter(|(_, material)| kinds.contains(&material.kind) && is_listed(material));
            (heading, members.map(|(id, _)| id).collect::<Vec<_>>())
        });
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
                            Line::Heading(heading) => drop(ui.weak(*heading)),
                            Line::Swatches(ids) => ids
                                .iter()
                                .for_each(|&id| self.swatch(ui, size, id, materials, commands)),
                        }
                    });
                }
            },
        );
    }

    fn swatch(
        &mut self,
        ui: &mut egui::Ui,
        size: egui::Vec2,
        id: MaterialId,
        materials: &Materials,
        commands: &mut Vec<Command>,
    ) {
        let material = &materials[id];
        let (rect, response) = ui.allocate_exact_size(size, Sense::click());
        let selected = (self.brush.material, self.brush.effect) == (id, Effect::Paint);
        response.widget_info(|| {
            egui::WidgetInfo::selected(egui::Role::RadioButton, true, selected, &material.name)
        });
        let visuals = ui.style().interact_selectable(&response, selected);
        let painter = ui.painter_at(rect);
        if selected || response.hovered() {
            painter.rect_filled(rect, 3.0, visuals.bg_fill);
        }
        let chip =
            egui::Rect::from_center_size(rect.left_center() + vec2(10.0, 0.0), vec2(12.0, 12.0));
        painter.rect(
            chip,
            2.0,
            theme::color(material.look.color),
            (1.0, theme::LINE),
            egui::StrokeKind::Outside,
        );
        let (at, font) = (chip.right_center() + vec2(4.0, 0.0), egui::FontId::proportional(12.0));
        painter.text(at, egui::Align2::LEFT_CENTER, &material.name, font, visuals.text_color());
        if response.on_hover_ui(|ui| describe(ui, id, materials)).clicked() {
            (self.brush.material, self.brush.effect) = (id, Effect::Paint);
            commands.push(Command::Do(Action::UseBrush));
        }
    }
}

fn describe(ui: &mut egui::Ui, id: MaterialId, materials: &Materials) {
    if id == MaterialId::EMPTY {
        return drop(ui.label("Erases"));
    }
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
