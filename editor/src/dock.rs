//! The dockable tabs, and where they start out.

use eframe::egui_wgpu::RenderState;
use egui_dock::{DockArea, DockState, NodeIndex, TabViewer};

use crate::command::Command;
use crate::panels::bodies::BodiesPanel;
use crate::panels::diff::DiffPanel;
use crate::panels::palette::PalettePanel;
use crate::panels::passes;
use crate::panels::profiler::ProfilerPanel;
use crate::panels::search::SearchPanel;
use crate::panels::timeline::TimelinePanel;
use crate::panels::why::WhyPanel;
use crate::session::Session;
use crate::theme;
use crate::view::{Annotation, Overlays, WorldView};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Tab {
    World,
    Palette,
    Bodies,
    Overlays,
    Timeline,
    Profiler,
    Why,
    Search,
    Diff,
    Passes,
}

/// Each tab's own state.
pub(crate) struct Panels {
    pub(crate) view: WorldView,
    pub(crate) palette: PalettePanel,
    pub(crate) bodies: BodiesPanel,
    overlays: Overlays,
    pub(crate) timeline: TimelinePanel,
    profiler: ProfilerPanel,
    pub(crate) why: WhyPanel,
    search: SearchPanel,
    diff: DiffPanel,
}

impl Panels {
    pub(crate) fn new(gpu: Option<&RenderState>, session: &Session) -> Self {
        let (world, mut timeline) = (session.world(), TimelinePanel::default());
        timeline.scout(session);
        Self {
            view: WorldView::new(gpu),
            palette: PalettePanel::new(world.materials()),
            bodies: BodiesPanel::new(world.materials()),
            overlays: Overlays::default(),
            timeline,
            profiler: ProfilerPanel::new(),
            why: WhyPanel::default(),
            search: SearchPanel::default(),
            diff: DiffPanel::default(),
        }
    }

    /// What was found on one branch does not hold on another.
    pub(crate) fn forget_answers(&mut self) {
        (self.why, self.diff) = Default::default();
        self.search.forget_answer();
    }
}

pub(crate) fn default_layout() -> DockState<Tab> {
    let mut layout = DockState::new(vec![Tab::World]);
    let tree = layout.main_surface_mut();
    let [world, side] = tree.split_left(NodeIndex::root(), 0.2, vec![Tab::Palette, Tab::Bodies]);
    tree.split_below(side, 0.73, vec![Tab::Overlays]);
    let [world, _] = tree.split_below(world, 0.68, vec![Tab::Timeline, Tab::Profiler]);
    tree.split_right(world, 0.7, vec![Tab::Why, Tab::Search, Tab::Diff, Tab::Passes]);
    layout
}

/// Brings a tab to the front.
pub(crate) fn reveal(layout: &mut DockState<Tab>, tab: Tab) {
    if let Some(path) = layout.find_tab(&tab) {
        layout.set_active_tab(path).expect("it was just found");
    }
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
    let mut viewer = Viewer { panels, session, commands, annotations: Vec::new() };
    DockArea::new(layout)
        .style(style)
        .show_leaf_close_all_buttons(false)
        .show_inside(ui, &mut viewer);
    viewer.panels.view.annotate(&viewer.annotations, session.world().bounds());
}

struct Viewer<'a> {
    panels: &'a mut Panels,
    session: &'a Session,
    commands: &'a mut Vec<Command>,
    /// From the tabs that are in front.
    annotations: Vec<Annotation>,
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
                (&mut panels.palette.brush, &mut panels.bodies.hand),
                (&panels.overlays, &mut panels.bodies.overlays),
                self.commands,
            ),
            Tab::Palette => panels.palette.show(ui, world.materials(), self.commands),
            Tab::Bodies => panels.bodies.show(ui, world, panels.view.tool, self.commands),
            Tab::Overlays => panels.overlays.show_switches(ui),
            Tab::Timeline => panels.timeline.show(ui, self.session, self.commands),
            Tab::Profiler => panels.profiler.show(ui, self.session.playback.direction.is_some()),
            Tab::Why => self.annotations.extend(panels.why.show(ui, self.session, self.commands)),
            Tab::Search => {
                self.annotations.extend(panels.search.show(ui, self.session, self.commands))
            }
            Tab::Diff => self.annotations.extend(panels.diff.show(ui, self.session, self.commands)),
            Tab::Passes => self.annotations.extend(passes::show(ui, self.session, self.commands)),
        }
    }

    fn is_closeable(&self, _tab: &Tab) -> bool {
        false
    }

    fn scroll_bars(&self, tab: &Tab) -> [bool; 2] {
        [false, !matches!(tab, Tab::World | Tab::Palette | Tab::Timeline | Tab::Why)]
    }
}
