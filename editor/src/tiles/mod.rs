//! The panels of a tileset that is open: its sheet, a world made of it, and its checks.

mod checks;
mod frame;
mod preview;
mod sheet;

use eframe::egui_wgpu::RenderState;
use siltworks::{CellRect, Landscape, World};
use siltworks_replay::Tileset;

pub(crate) use frame::draw as draw_frame;

use crate::session::Session;
use crate::task::Task;
use checks::ChecksPanel;
use preview::Preview;
use sheet::SheetPanel;

pub(crate) struct Workbench {
    pub(crate) sheet: SheetPanel,
    pub(crate) preview: Preview,
    pub(crate) checks: ChecksPanel,
    /// The pixels of the sheet that a finding is about.
    pub(crate) finding: Option<CellRect>,
    /// The level's revision, the seed and the biome that were last given to the renderer.
    rendered: Option<(u64, u64, Tileset)>,
    renderer: Task<(World, egui::ColorImage)>,
}

impl Workbench {
    pub(crate) fn new(gpu: Option<&RenderState>) -> Self {
        Self {
            sheet: SheetPanel::default(),
            preview: Preview::new(gpu),
            checks: ChecksPanel::default(),
            finding: None,
            rendered: None,
            renderer: Task::default(),
        }
    }

    /// The biome as it was painted a moment ago.
    pub(crate) fn landscape(&self) -> Option<&Landscape> {
        self.preview.world()?.landscape()
    }

    /// Keeps the panels up with the sheet, on another thread, so that no stroke waits for them.
    pub(crate) fn follow(&mut self, session: &Session, context: &egui::Context) -> Option<String> {
        if let Some((world, picture)) = self.renderer.poll(context) {
            self.sheet.set_picture(picture, context);
            self.preview.set(world);
        }
        let (tileset, revision, seed) = (
            session.document().source().tileset()?,
            session.document().revision(),
            self.preview.seed,
        );
        let is_current = self
            .rendered
            .as_ref()
            .is_some_and(|old| (old.0, old.1, &old.2) == (revision, seed, tileset));
        if !is_current && !self.renderer.is_running() {
            self.rendered = Some((revision, seed, tileset.clone()));
            let (tileset, level, focus) =
                (tileset.clone(), session.timeline().world().clone(), self.preview.focus());
            self.renderer.spawn(session.settings.executor.clone(), move |debugger| {
                let landscape = tileset.painted(&level)?;
                let picture = sheet::picture(&landscape.biomes()[0].sheet);
                Ok((
                    World::endless_on(debugger.executor().clone(), landscape, seed, focus)?,
                    picture,
                ))
            });
        }
        if self.renderer.is_running() {
            context.request_repaint_after(std::time::Duration::from_millis(4));
        }
        self.renderer.take_error()
    }
}
