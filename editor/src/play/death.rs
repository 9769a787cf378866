//! What a player is told, and offered, when the character dies.

use egui::{Key, RichText};
use siltworks::{Harm, Incident, News, Tick};
use siltworks_replay::Inquest;

use super::{PlayCommand, keys};
use crate::action::Action;
use crate::command::Command;
use crate::session::Session;
use crate::task::Task;
use crate::view::Canvas;
use crate::{theme, widgets};

#[derive(Default)]
pub(super) struct DeathNotice {
    /// The death that is being looked into, and the tick on which its cause began to hurt.
    asked: Option<(Harm, Tick)>,
    search: Task<Inquest>,
    inquest: Option<Inquest>,
}

impl DeathNotice {
    pub(super) fn show(
        &mut self,
        canvas: &Canvas,
        session: &Session,
        harm: Harm,
        commands: &mut Vec<Command>,
    ) {
        let (world, context) = (session.world(), &canvas.response.ctx);
        if self.asked.is_none_or(|(asked, _)| asked != harm) {
            *self = Self { asked: Some((harm, onset(session, harm))), ..Self::default() };
            self.search.start(session.timeline(), move |debugger, mut timeline| {
                Ok(debugger.inquest(&mut timeline, harm)?)
            });
        }
        self.inquest = self.search.poll(context).or(self.inquest.take());
        let inquest = self.inquest.clone().unwrap_or_else(|| Inquest::of(harm, world.materials()));
        let pressed =
            |key| keys::are_free(context) && context.input(|input| input.key_pressed(key));
        let place = canvas.response.rect.center_top() + egui::vec2(0.0, 130.0);
        let area = egui::Area::new(egui::Id::unique("death"))
            .pivot(egui::Align2::CENTER_TOP)
            .fixed_pos(place);
        area.show(context, |ui| {
            egui::Frame::popup(ui.style()).stroke((1.0, theme::ERROR)).inner_margin(14).show(
                ui,
                |ui| {
                    ui.set_width(430.0);
                    ui.horizontal_wrapped(|ui| {
                        ui.spacing_mut().item_spacing = egui::vec2(0.0, 2.0);
                        let words = |text: &str| RichText::new(text).size(16.0);
                        let opening =
                            ui.label(words("You were killed by ").color(egui::Color32::WHITE));
                        widgets::named(opening, &format!("You were killed by {inquest}."));
                        for (nth, link) in (1..).zip(&inquest.links) {
                            let ago = (harm.tick - link.tick) as f32 / Tick::PER_SECOND as f32;
                            let text = format!(
                                "{}{}",
                                link.text,
                                if nth == inquest.links.len() { "." } else { ", " }
                            );
                            let clause = ui
                                .link(words(&text))
                                .on_hover_text(format!("{ago:.1} seconds before. Rewind to it"));
                            commands.extend(
                                clause.clicked().then(|| PlayCommand::Rewind(link.tick).into()),
                            );
                        }
                    });
                    self.search.show(ui);
                    ui.add_space(6.0);
                    ui.horizontal(|ui| {
                        if ui.add(widgets::main_button("Rewind (R)")).clicked() || pressed(Key::R) {
                            commands.extend(
                                self.asked.map(|(_, onset)| PlayCommand::Rewind(onset).into()),
                            );
                        }
                        if ui.button("Start anew (N)").on_hover_text("On a fresh seed").clicked()
                            || pressed(Key::N)
                        {
                            commands.push(
                                PlayCommand::Reseed {
                                    seed: world.seed().wrapping_add(1),
                                    plays: true,
                                }
                                .into(),
                            );
                        }
                        if ui.button("Back to editing (P)").clicked() {
                            commands.push(Action::PlayTest.into());
                        }
                    });
                },
            );
        });
    }
}

/// When the hazard that killed it began to hurt it.
fn onset(session: &Session, harm: Harm) -> Tick {
    let is_onset =
        |news: &&News| matches!(news.incident, Incident::Hurt(it) if it.hazard == harm.hazard);
    let began = session
        .world()
        .log()
        .rfind(is_onset)
        .map(|it| it.tick)
        .filter(|&it| harm.tick - it < 10 * Tick::PER_SECOND);
    began.unwrap_or(harm.tick).min(harm.tick)
}
