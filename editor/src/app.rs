use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use eframe::egui_wgpu::RenderState;
use egui_dock::DockState;
use siltworks::Tick;
use siltworks_replay::SceneOptions;

use crate::command::{Action, Command};
use crate::dock::{self, Panels, Tab};
use crate::panels::status::{self, Notice};
use crate::panels::toolbar::Toolbar;
use crate::session::{Direction, Session};
use crate::theme;
use crate::view::Tool;

/// The editor's window.
pub struct Editor {
    session: Session,
    gpu: Option<RenderState>,
    layout: DockState<Tab>,
    toolbar: Toolbar,
    panels: Panels,
    notice: Option<Notice>,
}

impl Editor {
    /// Sets up the window for a session.
    pub fn new(context: &eframe::CreationContext<'_>, session: Session) -> Self {
        theme::install(&context.egui_ctx);
        let gpu = context.wgpu_render_state.clone();
        let panels = Panels::new(gpu.as_ref(), &session);
        Self {
            session,
            gpu,
            layout: dock::default_layout(),
            toolbar: Toolbar::default(),
            panels,
            notice: None,
        }
    }

    /// The open session.
    pub fn session(&self) -> &Session {
        &self.session
    }

    fn draw(&mut self, ui: &mut egui::Ui) -> Vec<Command> {
        puffin::profile_scope!("editor");
        self.panels.view.invalidate(&self.session.take_changes());
        let mut commands = Vec::new();
        Action::read_keys(ui.ctx(), &mut commands);
        self.toolbar.show(ui, &self.session, self.panels.view.tool, &mut commands);
        let hint = match self.panels.view.tool {
            Tool::Brush => "Left button paints, right erases, middle pans. The wheel zooms.",
            Tool::Hand => self.panels.bodies.hand.deed.hint(),
            Tool::Why => "Click a cell to see its past.",
        };
        status::show(ui, &self.session, self.panels.view.hovered(), hint, &mut self.notice);
        dock::show(ui, &mut self.layout, &mut self.panels, &self.session, &mut commands);
        commands
    }

    /// Errors and the simulation's panics end up in the status bar, and the editor lives on.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> anyhow::Result<()>) {
        let branch = self.session.timeline.current_branch();
        let result = catch_unwind(AssertUnwindSafe(|| work(self)));
        if self.session.timeline.current_branch() != branch {
            self.session.playback.looped = None;
            self.panels.forget_answers();
        }
        if let Err(error) =
            result.unwrap_or_else(|panic| Err(self.session.save_crash(&*panic).into()))
        {
            self.notice = Some(Notice::Error(format!("{error:#}")));
        }
    }

    fn advance(&mut self, seconds: f64) -> anyhow::Result<()> {
        self.session.advance(seconds);
        if let Some(path) = self.session.log()? {
            self.session.playback.direction = None;
            self.notice = Some(Notice::Broken(path));
        }
        Ok(())
    }

    fn carry_out(&mut self, command: Command) -> anyhow::Result<()> {
        let session = &mut self.session;
        match command {
            Command::Apply(input) => session.apply(input)?,
            Command::Do(action) => self.perform(action)?,
            Command::Seek(tick) => self.pause_at(tick),
            Command::SetSpeed(speed) => session.playback.speed = speed,
            Command::Loop(ticks) => {
                session.playback.looped = ticks.filter(|ticks| ticks.start() < ticks.end())
            }
            Command::SwitchBranch(branch) => {
                session.switch_to(branch);
                self.panels.timeline.scout(session);
            }
            Command::RerunFromKeyframe => {
                session.timeline.rerun_from_keyframe(session.tick())?;
                session.seek(Tick(0));
                self.panels.timeline.scout(session);
            }
            Command::Mark(mark) => session.timeline.mark(mark),
            Command::Unmark(mark) => session.timeline.unmark(&mark),
            Command::CheckEveryTick(checks) => session.checks_every_tick = checks,
            Command::ShowPass(pass) => {
                session.playback.direction = None;
                session.show_pass(pass);
            }
            Command::Why(tick, pos) => {
                self.panels.why.ask(session, tick, pos);
                dock::reveal(&mut self.layout, Tab::Why);
                self.pause_at(tick);
            }
            Command::Learn(scout) => session.timeline.learn_from(*scout),
            Command::Open(path) => {
                *session =
                    Session::open(&path, &SceneOptions::default(), session.settings.clone())?;
                (self.panels, self.notice) = (Panels::new(self.gpu.as_ref(), session), None);
            }
            Command::Saved(path) => self.notice = Some(Notice::Saved(path)),
        }
        Ok(())
    }

    fn perform(&mut self, action: Action) -> anyhow::Result<()> {
        let (tick, direction) = (self.session.tick(), &mut self.session.playback.direction);
        match action {
            Action::TogglePlay => *direction = direction.xor(Some(Direction::Forward)),
            Action::PlayBackward => {
                *direction = Some(Direction::Backward).filter(|&way| *direction != Some(way))
            }
            Action::Step => {
                *direction = None;
                self.session.step();
            }
            Action::StepBack => self.pause_at(tick - 1),
            Action::GoToStart => self.pause_at(Tick(0)),
            Action::GoToEnd => self.pause_at(Tick(u64::MAX)),
            Action::SaveReplay => {
                self.notice = Some(Notice::Saved(self.toolbar.save_replay(&self.session)?))
            }
            Action::AskToOpen => self.toolbar.ask_to_open(),
            Action::FitView => self.panels.view.fit(),
            Action::UseBrush => self.take_up(Tool::Brush, Tab::Palette),
            Action::UseHand => self.take_up(Tool::Hand, Tab::Bodies),
            Action::UseWhy => self.panels.view.tool = Tool::Why,
            Action::SmallerBrush => self.panels.palette.brush.resize(-1),
            Action::LargerBrush => self.panels.palette.brush.resize(1),
        }
        Ok(())
    }

    fn take_up(&mut self, tool: Tool, settings: Tab) {
        self.panels.view.tool = tool;
        dock::reveal(&mut self.layout, settings);
    }

    fn pause_at(&mut self, tick: Tick) {
        self.session.playback.direction = None;
        self.session.seek(tick);
    }
}

impl eframe::App for Editor {
    fn ui(&mut self, ui: &mut egui::Ui, _frame: &mut eframe::Frame) {
        puffin::GlobalProfiler::lock().new_frame();
        let seconds = ui.input(|input| input.stable_dt);
        self.guarded(|editor| editor.advance(seconds.into()));

        // A half-drawn frame cannot be gone on from, but the session can still be saved.
        let commands = catch_unwind(AssertUnwindSafe(|| self.draw(ui))).unwrap_or_else(|panic| {
            eprintln!("{}", self.session.save_crash(&*panic));
            resume_unwind(panic)
        });
        if self.session.playback.direction.is_some()
            || self.session.is_seeking()
            || !commands.is_empty()
        {
            ui.ctx().request_repaint();
        }
        if self.session.has_more_to_log() {
            ui.ctx().request_repaint_after(Session::LOG_EVERY);
        }
        for command in commands {
            self.guarded(|editor| editor.carry_out(command));
        }
    }
}
