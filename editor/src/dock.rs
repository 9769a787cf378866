//! The dockable tabs, and where they start out.

use eframe::egui_wgpu::RenderState;
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};
use siltworks::World;

use crate::command::Command;
use crate::panels::palette::PalettePanel;
use crate::panels::profiler::ProfilerPanel;
use crate::session::Session;
use crate::theme;
use crate::view::{Overlays, WorldView};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    World,
    Palette,
    Overlays,
    Profiler,
}

/// Each tab's own state.
pub(crate) struct Panels {
    pub(crate) view: WorldView,
    pub(crate) palette: PalettePanel,
    overlays: Overlays,
    profiler: ProfilerPanel,
}

impl Panels {
    pub(crate) fn new(gpu: Option<&RenderState>, world: &World) -> Self {
        Self {
            view: WorldView::new(gpu, world),
            palette: PalettePanel::new(world.materials()),
            overlays: Overlays::default(),
            profiler: ProfilerPanel::new(),
        }
    }
}

pub(crate) fn default_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::World]);
    let tree = layout.main_surface_mut();
    let [world, side] = tree.split_left(NodeIndex::root(), 0.2, vec![Tab::Palette]);
    tree.split_below(side, 0.73, vec![Tab::Overlays]);
    tree.split_below(world, 0.73, vec![Tab::Profiler]);
    layout
}

pub(crate) fn show(
    ui: &mut egui::Ui,
    layout: &mut DockState<Tab>,
    panels: &mut Panels,
    session: &Session,
    commands: &mut Vec<Command>,
) {
    let mut style = egui_dock::Style::from_egui(ui.style());
    style.tab.tab_body.stroke = egui::Stroke::NONE;
    style.separator.color_idle = theme::LINE;
    DockArea::new(layout)
        .style(style)
        .show_leaf_close_all_buttons(false)
        .show_inside(ui, &mut Viewer { panels, session, commands });
}

struct Viewer<'a> {
    panels: &'a mut Panels,
    session: &'a Session,
    commands: &'a mut Vec<Command>,
}

impl TabViewer for Viewer<'_> {
    type Tab = Tab;

    fn id(&mut self, tab: &mut Tab) -> egui::Id {
        egui::Id::unique(*tab)
    }

    fn title(&mut self, tab: &mut Tab) -> egui::WidgetText {
        format!("{tab:?}").into()
    }

    fn ui(&mut self, ui: &mut egui::Ui, tab: &mut Tab) {
        let (panels, world) = (&mut *self.panels, self.session.world());
        match tab {
            Tab::World => panels.view.show(
                ui,
                world,
                &mut panels.palette.brush,
                &panels.overlays,
                self.commands,
            ),
            Tab::Palette => panels.palette.show(ui, world.materials()),
            Tab::Overlays => panels.overlays.show_switches(ui),
            Tab::Profiler => panels.profiler.show(ui, self.session.is_playing()),
        }
    }

    fn is_closeable(&self, _tab: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, !matches!(tab, Tab::World | Tab::Palette)]
    }
}
