//! The first tick at which an expression holds.
//!
//! A glitch may last a single tick, so every tick is looked at. That costs little beside running
//! it, since counts are kept up to date from the dirty rects.

use std::panic::{AssertUnwindSafe, catch_unwind};

use siltworks::{Tick, Violation, World};

use super::{DebugError, Debugger};
use crate::expression::{Expression, Probe};
use crate::flight::panic_message;
use crate::recording::{MarkKind, Player, Recording, TimedInput};

/// The tick at which an expression first holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Finding {
    /// Which.
    pub tick: Tick,
    /// The invariants broken there, if the expression mentions `broken`.
    pub violations: Vec<Violation>,
    /// What the step to it panicked with, which also counts as broken.
    pub panic: Option<String>,
}

impl Finding {
    /// What was broken, a sentence each.
    pub fn faults(&self) -> impl Iterator<Item = String> {
        let panic = self.panic.iter().map(|message| format!("the step panicked: {message}"));
        self.violations.iter().map(Violation::to_string).chain(panic)
    }
}

/// How a step is checked when an expression mentions `broken`.
pub(crate) type Check = fn(&mut World) -> Vec<Violation>;

impl Debugger {
    /// The first tick of a recording at which `when` holds, under today's rules.
    pub fn bisect(
        &self,
        recording: &Recording,
        when: &Expression,
    ) -> Result<Option<Finding>, DebugError> {
        let end = recording.end().tick;
        // A recording cannot hold the step that panicked, so `broken` tries that one too.
        let panics_next =
            recording.marks().iter().any(|mark| mark.kind == MarkKind::Panic && mark.tick == end);
        let world = Player::new(recording, &self.executor)?.world;
        let panics_next = panics_next && Probe::new(when, &world, recording.inputs())?.needs_checks;
        let finding = self.scan(
            world,
            recording.inputs(),
            end + u64::from(panics_next),
            when,
            World::step_checked,
        )?;
        Ok(finding.filter(|finding| finding.tick <= end || finding.panic.is_some()))
    }

    pub(crate) fn scan(
        &self,
        world: World,
        inputs: &[TimedInput],
        last: Tick,
        when: &Expression,
        check: Check,
    ) -> Result<Option<Finding>, DebugError> {
        let (first, mut probe) = (world.tick(), Probe::new(when, &world, inputs)?);
        let mut violations = if probe.needs_checks { world.check() } else { Vec::new() };
        let mut player = Player::before_any_input(world);
        loop {
            player.apply_due(inputs);
            let tick = player.world.tick();
            if probe.holds(&player.world, !violations.is_empty()) {
                return Ok(Some(Finding { tick, violations, panic: None }));
            }
            if tick >= last {
                return Ok(None);
            }
            self.report(tick - first, last - first)?;
            if !probe.needs_checks {
                player.world.step();
                continue;
            }
            match catch_unwind(AssertUnwindSafe(|| check(&mut player.world))) {
                Ok(found) => violations = found,
                Err(panic) => {
                    let panic = Some(panic_message(&*panic));
                    return Ok(Some(Finding { tick: tick + 1, violations: Vec::new(), panic }));
                }
            }
        }
    }
}
