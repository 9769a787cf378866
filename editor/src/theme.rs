//! The editor's colours and spacing.

use egui::{Color32, CornerRadius, Stroke, vec2};

pub(crate) const BACKDROP: Color32 = Color32::from_rgb(10, 11, 15);
pub(crate) const PANEL: Color32 = Color32::from_rgb(27, 30, 38);
pub(crate) const LINE: Color32 = Color32::from_rgb(48, 53, 66);
pub(crate) const TEXT: Color32 = Color32::from_rgb(205, 210, 220);
pub(crate) const ACCENT: Color32 = Color32::from_rgb(226, 186, 98);
/// Marks a run, as against the level.
pub(crate) const RUN: Color32 = Color32::from_rgb(104, 190, 150);
pub(crate) const ERROR: Color32 = Color32::from_rgb(255, 120, 110);
pub(crate) const DIFFERENT: Color32 = Color32::from_rgb(255, 40, 200);

/// Hues that are easy to tell apart, on a panel and over the world.
pub(crate) const SERIES: [Color32; 6] = [
    Color32::from_rgb(90, 200, 250),
    Color32::from_rgb(250, 200, 80),
    Color32::from_rgb(245, 110, 130),
    Color32::from_rgb(120, 220, 130),
    Color32::from_rgb(180, 140, 250),
    Color32::from_rgb(250, 150, 80),
];

pub(crate) fn install(context: &egui::Context) {
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.spacing.item_spacing = vec2(6.0, 5.0);
        style.spacing.button_padding = vec2(8.0, 3.0);
        style.interaction.selectable_labels = false;

        let visuals = &mut style.visuals;
        (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) =
            (PANEL, PANEL, BACKDROP);
        visuals.hyperlink_color = SERIES[0];
        visuals.error_fg_color = ERROR;
        visuals.selection.bg_fill = Color32::from_rgb(84, 70, 40);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 226, 160));
        visuals.slider_trailing_fill = true;

        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke.color = LINE;
        widgets.noninteractive.fg_stroke.color = TEXT;
        let hovered = Color32::from_rgb(62, 68, 84);
        for (state, fill) in [(&mut widgets.inactive, LINE), (&mut widgets.hovered, hovered)] {
            (state.bg_fill, state.weak_bg_fill, state.corner_radius) =
                (fill, fill, CornerRadius::same(3));
        }
        widgets.inactive.fg_stroke.color = TEXT;
    });
}

/// A small square that says in which colour something is drawn.
pub(crate) fn legend(ui: &mut egui::Ui, color: Color32) {
    let (rect, _) = ui.allocate_exact_size(vec2(9.0, 9.0), egui::Sense::hover());
    ui.painter().rect_filled(rect, 2.0, color);
}

pub(crate) fn of_pass(pass: siltworks::Pass) -> Color32 {
    SERIES[pass.index() % SERIES.len()]
}

pub(crate) fn color(siltworks::Rgb([red, green, blue]): siltworks::Rgb) -> Color32 {
    Color32::from_rgb(red, green, blue)
}
