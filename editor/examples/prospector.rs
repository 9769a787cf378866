//! A small game on the runtime: dig for gold under a fallen village, and pay for your bombs with it.
//!
//! The flight recorder is on, so `replays/` holds every session, and `silt` and the editor open those.

use eframe::egui::{self, Key};
use serde::{Deserialize, Serialize};
use siltworks::{
    Cause, CellRect, Controls, Deed, Incident, Input, Materials, Painter, Scene, Species, Tick,
    View, Walk, World,
};
use siltworks_replay::{Game, GameError, GameSession};

/// In cells.
const SCREEN: [u32; 2] = [400, 225];
/// In cells of gold.
const GOAL: i64 = 300;
const BOMB_PRICE: i64 = 20;

#[derive(Serialize, Deserialize)]
struct Prospector {
    /// What it was given at the start, less what it has spent.
    credit: i64,
    purse: i64,
    orders: Orders,
}

/// What the player holds down.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
struct Orders {
    right: i32,
    rises: bool,
    digs: bool,
    bombs: bool,
    aim: [i16; 2],
}

impl Game for Prospector {
    type Command = Orders;

    fn tick(&mut self, commands: &[Orders], world: &World) -> Vec<Input> {
        let Some(character) = world.character() else {
            let summon = |foot| Input::Summon { species: Species::Character, foot };
            return world.village().map(|village| summon(village.start())).into_iter().collect();
        };
        let thrown =
            world.news().iter().filter(|news| news.incident == Incident::ThrewBomb).count();
        self.credit -= BOMB_PRICE * thrown as i64;
        let gold = world.materials().named("gold");
        let dug =
            world.ledger().entries().find(|it| it.cause == Cause::Dig && Some(it.material) == gold);
        self.purse = self.credit - dug.map_or(0, |it| it.cells);

        self.orders = commands.last().copied().unwrap_or(self.orders);
        let Orders { right, rises, digs, bombs, aim } = self.orders;
        let deed =
            (bombs && self.purse >= BOMB_PRICE).then_some(Deed::Bomb).or(digs.then_some(Deed::Dig));
        let controls =
            Controls { walk: Walk::toward(right), rise: rises, deed, aim, ..Controls::default() };
        let steer = (controls != character.controls() && character.health() > 0)
            .then_some(Input::Control(controls));
        let follow = world.focus().and_then(|focus| focus.following(character.foot()));
        steer.into_iter().chain(follow.map(Input::Focus)).collect()
    }
}

struct Window {
    session: GameSession<Prospector>,
    painter: Painter,
    screen: Option<egui::TextureHandle>,
    ticks_owed: f32,
}

impl Window {
    fn play(&mut self, input: &egui::InputState) -> Result<(), GameError> {
        let (digs, bombs) = (input.pointer.primary_down(), input.pointer.secondary_down());
        let aim = input
            .pointer
            .latest_pos()
            .filter(|_| digs || bombs)
            .map_or(egui::Vec2::ZERO, |at| at - input.content_rect().center());
        let right = i32::from(input.key_down(Key::D)) - i32::from(input.key_down(Key::A));
        let orders = Orders {
            right,
            rises: input.key_down(Key::W),
            digs,
            bombs,
            aim: [aim.x as i16, aim.y as i16],
        };
        if input.key_down(Key::R) {
            return self.session.rewind(self.session.world().tick() - 2);
        }
        self.ticks_owed += input.stable_dt.min(0.1) * Tick::PER_SECOND as f32;
        while self.ticks_owed >= 0.5 {
            self.ticks_owed -= 1.0;
            let is_new = orders != self.session.game().orders;
            self.session.step(is_new.then_some(orders).as_slice())?;
        }
        Ok(())
    }

    fn draw(&mut self, ui: &egui::Ui) {
        let world = self.session.world();
        let Some(character) = world.character() else { return };
        let [width, height] = SCREEN;
        let view = CellRect::at(
            character.hand().offset(-(width as i32) / 2, -(height as i32) / 2),
            width,
            height,
        );
        let image = egui::ColorImage::from_rgb(
            SCREEN.map(|it| it as usize),
            self.painter.render(world, view).as_flattened(),
        );
        let screen = self.screen.insert(ui.ctx().load_texture(
            "screen",
            image,
            egui::TextureOptions::NEAREST,
        ));
        egui::Image::new(&*screen).paint_at(ui, ui.max_rect());

        let purse = self.session.game().purse;
        let news = match character.death() {
            Some(harm) => {
                format!("Killed by {}. Hold R to go back.", harm.describe(world.materials()))
            }
            None if purse >= GOAL => "You are rich!".to_owned(),
            None => {
                "A, D and W move. Left click digs, right click throws a bomb, R goes back in time."
                    .to_owned()
            }
        };
        let text = format!("Gold {purse} of {GOAL}     Health {}\n{news}", character.health());
        let corner = ui.max_rect().min + egui::vec2(12.0, 10.0);
        ui.painter().text(
            corner,
            egui::Align2::LEFT_TOP,
            text,
            egui::FontId::proportional(18.0),
            egui::Color32::WHITE,
        );
    }
}

impl eframe::App for Window {
    fn ui(&mut self, ui: &mut egui::Ui, _: &mut eframe::Frame) {
        if let Err(error) = self.play(&ui.input(Clone::clone)) {
            eprintln!("error: {error}");
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Close);
        }
        self.draw(ui);
        ui.ctx().request_repaint();
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let world = Scene::Ruins.build(Materials::builtin(), 0)?.world;
    let painter = Painter::new(world.materials(), View::Lit);
    let game = Prospector { credit: 3 * BOMB_PRICE, purse: 0, orders: Orders::default() };
    let session = GameSession::new(world, game)?.with_flight_recorder("replays".into());
    let window = Window { session, painter, screen: None, ticks_owed: 0.0 };
    let viewport = egui::ViewportBuilder::default()
        .with_inner_size(SCREEN.map(|it| 3.0 * it as f32))
        .with_resizable(false);
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    Ok(eframe::run_native("Prospector", options, Box::new(|_| Ok(Box::new(window))))?)
}
