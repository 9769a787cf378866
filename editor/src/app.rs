use egui_dock::DockState;

use crate::command::{Action, Command};
use crate::dock::{self, Panels, Tab};
use crate::panels::status::{self, Notice};
use crate::panels::toolbar;
use crate::session::Session;
use crate::theme;

/// The editor's window.
pub struct Editor {
    session: Session,
    layout: DockState<Tab>,
    panels: Panels,
    notice: Option<Notice>,
}

impl Editor {
    /// Sets up the window for a session.
    pub fn new(context: &eframe::CreationContext<'_>, session: Session) -> Self {
        theme::install(&context.egui_ctx);
        let panels = Panels::new(context.wgpu_render_state.as_ref(), session.world());
        Self { session, layout: dock::default_layout(), panels, notice: None }
    }

    /// The open session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    fn carry_out(&mut self, command: Command) -> anyhow::Result<()> {
        match command {
            Command::Apply(input) => self.session.apply(input)?,
            Command::Do(Action::TogglePlay) => self.session.set_playing(!self.session.is_playing()),
            Command::Do(Action::Step) => {
                self.session.set_playing(false);
                self.session.step();
            }
            Command::Do(Action::SaveReplay) => {
                self.notice = Some(Notice::Saved(self.session.save_replay()?))
            }
            Command::Do(Action::FitView) => self.panels.view.fit(),
            Command::Do(Action::SmallerBrush) => self.panels.palette.brush.resize(-1),
            Command::Do(Action::LargerBrush) => self.panels.palette.brush.resize(1),
        }
        Ok(())
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        puffin::GlobalProfiler::lock().new_frame();
        self.session.advance(ui.input(|input| input.stable_dt).into());
        self.panels.view.invalidate(&self.session.take_changes());

        puffin::profile_scope!("editor");
        let mut commands = Vec::new();
        Action::read_keys(ui.ctx(), &mut commands);
        toolbar::show(ui, &self.session, &mut commands);
        status::show(ui, &self.session, self.panels.view.hovered(), &mut self.notice);
        dock::show(ui, &mut self.layout, &mut self.panels, &self.session, &mut commands);

        if self.session.is_playing() || !commands.is_empty() {
            ui.ctx().request_repaint();
        }
        for command in commands {
            if let Err(error) = self.carry_out(command) {
                self.notice = Some(Notice::Error(format!("{error:#}")));
            }
        }
    }
}
