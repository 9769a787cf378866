//! A game's own logic and state, on a timeline.
//!
//! What the logic is told, what it does to the world and how its state changes are all recorded as
//! inputs. So `silt` and the editor open any game's replay without its code, and
//! [`Debugger::audit`] tells whether that code still does the same.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use siltworks::{GameInput, Input, InputError, Tick, World};

use crate::debug::{DebugError, Debugger};
use crate::files::FileError;
use crate::flight::{Crash, FlightRecorder};
use crate::recording::{Player, Recording};
use crate::timeline::Timeline;

/// A game's state, which is a struct with named fields, and its logic.
///
/// A field is recorded, as JSON, on each tick on which it has changed. So keep what changes often in
/// small fields of its own, and work out what you can from [`World::tick`].
///
/// ```
/// use serde::{Deserialize, Serialize};
/// use siltworks::{Blast, CellPos, CellRect, Input, Tick, World};
/// use siltworks_replay::{Game, GameSession};
///
/// #[derive(Serialize, Deserialize)]
/// struct Quarry {
///     charges: u32,
/// }
///
/// impl Game for Quarry {
///     type Command = [i32; 2];
///
///     fn tick(&mut self, clicks: &[[i32; 2]], _: &World) -> Vec<Input> {
///         let Some(&[x, y]) = clicks.first().filter(|_| self.charges > 0) else { return Vec::new() };
///         self.charges -= 1;
///         vec![Input::Explode { center: CellPos::new(x, y), blast: Blast { radius: 9, power: 50 } }]
///     }
/// }
///
/// let mut session = GameSession::new(World::builder(CellRect::sized(64, 64)).build()?, Quarry { charges: 3 })?;
/// session.step(&[[30, 30]])?;
/// assert_eq!(session.game().charges, 2);
/// session.rewind(Tick(0))?;
/// assert_eq!(session.game().charges, 3);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub trait Game: Serialize + DeserializeOwned {
    /// What a player can tell it.
    type Command: Serialize + DeserializeOwned;

    /// Runs before each step of the world, and gives what is to be done to that. It must depend on
    /// nothing but its arguments.
    fn tick(&mut self, commands: &[Self::Command], world: &World) -> Vec<Input>;
}

/// Why a game cannot go on, or be audited.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant is")]
pub enum GameError {
    #[error(
        "the game's state must be a struct with named fields, and it and the commands must go to JSON and back: {0}"
    )]
    State(#[from] serde_json::Error),
    #[error(transparent)]
    Input(#[from] InputError),
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Crash(#[from] Box<Crash>),
    #[error(transparent)]
    Debug(#[from] DebugError),
}

/// A world and a [`Game`] that are stepped, recorded and rewound together.
pub struct GameSession<G> {
    timeline: Timeline,
    game: G,
    flight: Option<FlightRecorder>,
}

impl<G: Game> GameSession<G> {
    /// Records from their present states on.
    pub fn new(mut world: World, game: G) -> Result<Self, GameError> {
        changes(&game, &world)?.iter().try_for_each(|input| world.apply(input))?;
        // A state that would not come back from a rewind is refused now.
        state_of::<G>(&world)?;
        Ok(Self { game, timeline: Timeline::new(world), flight: None })
    }

    /// Keeps a replay in a folder as it goes, so that one is left whatever ends the process.
    #[must_use]
    pub fn with_flight_recorder(mut self, folder: PathBuf) -> Self {
        self.flight = Some(FlightRecorder::new(folder));
        self
    }

    /// Its game's state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Its world.
    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    /// All of it so far, to be saved or examined.
    pub fn recording(&mut self) -> &Recording {
        self.timeline.seal()
    }

    /// Runs the game's logic on some commands, and then steps the world.
    ///
    /// If the logic gives an input that the world refuses, neither it nor the world changes. With a flight recorder, a
    /// panic saves a replay and is an error too.
    pub fn step(&mut self, commands: &[G::Command]) -> Result<(), GameError> {
        let stepped = catch_unwind(AssertUnwindSafe(|| self.advance(commands)));
        let stepped = stepped.unwrap_or_else(|panic| match &self.flight {
            Some(flight) => Err(Box::new(flight.save_crash(&mut self.timeline, &*panic)).into()),
            None => std::panic::resume_unwind(panic),
        });
        if stepped.is_err() {
            // The next step then leaves its commands behind.
            self.rewind(self.world().tick())?;
        }
        stepped?;
        Ok(self.flight.as_mut().map_or(Ok(()), |flight| flight.log(&self.timeline))?)
    }

    fn advance(&mut self, commands: &[G::Command]) -> Result<(), GameError> {
        let branch = self.timeline.branch().number();
        self.timeline.fork_unless_recording();
        self.timeline.discard(branch);
        // It is recorded first, so that the replay of a panic has what caused it.
        for command in commands {
            self.timeline
                .apply(Input::Game(GameInput::Command(serde_json::to_string(command)?)))?;
        }
        let inputs = turn(&mut self.game, commands, self.timeline.world())?;
        Input::check_all(&inputs, self.world().materials())?;
        inputs.into_iter().try_for_each(|input| self.timeline.apply(input))?;
        self.timeline.step();
        Ok(())
    }

    /// Takes the world and the game back to a tick. The next step replaces what came after it.
    pub fn rewind(&mut self, tick: Tick) -> Result<(), GameError> {
        let tick = tick.min(self.world().tick());
        let moment = self.timeline.seal().arrival_at(tick);
        self.timeline.seek_while(moment, |_| true);
        self.game = state_of(self.world())?;
        Ok(())
    }
}

impl<G> Drop for GameSession<G> {
    fn drop(&mut self) {
        // A log that cannot be ended still opens.
        self.flight.iter_mut().for_each(|flight| drop(flight.close(&mut self.timeline)));
    }
}

impl Debugger {
    /// Runs a game's logic again on each tick of its recording, from the recorded state and commands.
    /// Gives the first tick on which it does anything else than it did: it has changed since, or it
    /// depends on something that is not recorded.
    pub fn audit<G: Game>(&self, recording: &Recording) -> Result<Option<Tick>, GameError> {
        recording.check_rules().map_err(DebugError::from)?;
        let mut player = Player::new(recording, self.executor()).map_err(DebugError::from)?;
        for done in 0..recording.ticks() {
            self.report(done, recording.ticks())?;
            let tick = recording.start().tick() + done;
            player.play_to(recording.inputs(), recording.arrival_at(tick));
            let (mut commands, mut recorded) = (Vec::new(), Vec::new());
            for timed in
                &recording.inputs()[player.inputs_applied..recording.moment_at(tick).inputs]
            {
                match &timed.input {
                    Input::Game(GameInput::Command(text)) => {
                        commands.push(serde_json::from_str(text)?)
                    }
                    input => recorded.push(input.clone()),
                }
            }
            // A clip's first state has that tick's inputs in it.
            let is_baked = done == 0 && commands.is_empty() && recorded.is_empty();
            if !is_baked
                && turn(&mut state_of::<G>(&player.world)?, &commands, &player.world)? != recorded
            {
                return Ok(Some(tick));
            }
        }
        Ok(None)
    }
}

/// What the logic does to the world, and then to its own state.
fn turn<G: Game>(
    game: &mut G,
    commands: &[G::Command],
    world: &World,
) -> serde_json::Result<Vec<Input>> {
    let mut inputs = game.tick(commands, world);
    inputs.extend(changes(game, world)?);
    Ok(inputs)
}

/// The inputs that bring a world's copy of a game's state up to date.
fn changes(game: &impl Game, world: &World) -> serde_json::Result<Vec<Input>> {
    let (old, mut new) =
        (world.game_state(), serde_json::from_value::<Map<_, _>>(serde_json::to_value(game)?)?);
    // A hash map's order is not the game's doing.
    new.values_mut().for_each(Value::sort_all_objects);
    let gone =
        old.fields().filter(|(name, _)| !new.contains_key(*name)).map(|(name, _)| (name, None));
    let fields = new.iter().map(|(name, value)| (&**name, Some(value.to_string())));
    let changed = gone.chain(fields).filter(|(name, value)| old.get(name) != value.as_deref());
    Ok(changed
        .map(|(name, value)| Input::Game(GameInput::Set { name: name.to_owned(), value }))
        .collect())
}

fn state_of<G: Game>(world: &World) -> serde_json::Result<G> {
    let fields = world
        .game_state()
        .fields()
        .map(|(name, value)| Ok((name.to_owned(), serde_json::from_str(value)?)));
    serde_json::from_value(Value::Object(fields.collect::<serde_json::Result<_>>()?))
}
