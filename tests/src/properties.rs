//! What holds for any scene and any inputs.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use siltworks::{Body, Executor, Input, SimdLevel, World};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Debugger, Recording, Timeline};

/// Seeded, so that a failure repeats. `PROPTEST_CASES` asks for a longer run.
pub(crate) fn config(cases: u32) -> ProptestConfig {
    let asked = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok());
    ProptestConfig {
        cases: asked.unwrap_or(cases),
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Plays a case on all the worlds, and calls `check` after each input and each step.
fn play(case: &Case, worlds: &mut [World], mut check: impl FnMut(&mut [World])) {
    for beat in &case.script {
        worlds.iter_mut().for_each(|world| world.apply(&beat.input).unwrap());
        check(worlds);
        for _ in 0..beat.ticks {
            worlds.iter_mut().for_each(World::step);
            check(worlds);
        }
    }
}

fn assert_same_hashes(worlds: &mut [World]) {
    for world in &worlds[1..] {
        let cell = world.differences(&worlds[0]).next();
        assert_eq!(
            world.hash(),
            worlds[0].hash(),
            "{world:?} at {cell:?} on {:?}",
            world.executor()
        );
    }
}

fn twins(case: &Case, executors: impl IntoIterator<Item = Executor>) -> Vec<World> {
    let on = |executor| {
        let mut world = case.world();
        world.set_executor(executor);
        world
    };
    [Executor::default()].into_iter().chain(executors).map(on).collect()
}

static POOLS: LazyLock<[Executor; 3]> = LazyLock::new(|| {
    [2, 3, 8].map(|count| Executor::with_threads(count).unwrap().always_parallel())
});

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn no_cell_is_lost_or_doubled(case in Case::strategy()) {
        // Shades are counted too, so that a cell lost and another doubled do not cancel out.
        let census = |world: &World| {
            let mut counts = vec![0_i64; world.materials().list().len() * 8];
            let in_grid = world.bounds().cells().zip(world.codes(world.bounds())).filter(|(pos, _)| world.body_at(*pos).is_none());
            let in_grid = in_grid.map(|(_, code)| (code.material(), code.shade()));
            let carried = world.bodies().flat_map(Body::cells).map(|(_, material)| (material, 0));
            // A body tells no shades, and solids only move in bodies.
            let shade_of = |material, shade| if world.materials()[material].kind.is_solid() { 0 } else { usize::from(shade) };
            let flying = world.particles().iter().map(|it| (it.material(), it.cell(world.materials()).shade));
            in_grid.chain(flying).chain(carried).for_each(|(material, shade)| counts[material.index() * 8 + shade_of(material, shade)] += 1);
            counts[0] = 0;
            counts
        };
        let (mut last, mut case) = ((case.world().tick(), Vec::new()), case);
        for beat in &mut case.script {
            match &mut beat.input {
                Input::Redefine(materials) => *materials = materials.inert(),
                // A kick only moves cells. The other deeds are booked, which the next test sees to.
                Input::Control(controls) => controls.deed = controls.deed.map(|_| siltworks::Deed::Kick),
                _ => {}
            }
        }
        play(&case, &mut [case.inert_world()], |worlds| {
            let now = (worlds[0].tick(), census(&worlds[0]));
            assert!(now.0 == last.0 || now.1 == last.1, "step {} changed the cells", now.0);
            assert_eq!(worlds[0].check(), []);
            last = now;
        });
    }

    #[test]
    fn the_ledger_accounts_for_every_change(case in Case::strategy()) {
        play(&case, &mut [case.world()], |worlds| assert_eq!(worlds[0].check(), []));
    }

    #[test]
    fn threads_and_job_order_do_not_change_the_hash(case in Case::strategy(), order: u64) {
        let executors = POOLS.iter().cloned().chain([Executor::default().shuffled(order)]);
        play(&case, &mut twins(&case, executors), assert_same_hashes);
    }

    #[test]
    fn the_simd_level_does_not_change_the_hash(case in Case::strategy()) {
        let executors = SimdLevel::available().into_iter().map(|level| Executor::default().simd(level));
        play(&case, &mut twins(&case, executors), assert_same_hashes);
    }

    #[test]
    fn a_restored_snapshot_goes_on_as_the_original_does(case in Case::strategy(), every in 1..60_u64) {
        play(&case, &mut twins(&case, [Executor::default()]), |worlds| {
            if worlds[0].tick().0 % every == 0 {
                worlds[1] = worlds[1].snapshot().restore().unwrap();
            }
            assert_same_hashes(worlds);
            assert!(worlds[0].awake_chunks().eq(worlds[1].awake_chunks()));
        });
    }

    #[test]
    fn dirty_rects_cover_every_changed_cell(case in Case::strategy()) {
        let mut last = case.world();
        play(&case, &mut [case.world()], |worlds| {
            let dirty: Vec<_> = worlds[0].awake_chunks().map(|(pos, dirty)| dirty.bounds(pos)).collect();
            assert!(last.differences(&worlds[0]).all(|cell| dirty.iter().any(|rect| rect.contains(cell))));
            last = worlds[0].clone();
        });
    }

    #[test]
    fn a_view_from_afar_has_every_so_many_texels(case in Case::strategy(), stride in 1..70_u32, margin in -3..9) {
        let mut world = case.world();
        case.script.iter().for_each(|beat| world.apply(&beat.input).unwrap());
        let rect = world.bounds().grown(margin);
        let is_sampled = |at: i32, first: i32| at.abs_diff(first).is_multiple_of(stride);
        let all = rect.cells().zip(world.texels(rect));
        let expected = all.filter(|(pos, _)| is_sampled(pos.x, rect.min.x) && is_sampled(pos.y, rect.min.y));
        prop_assert!(expected.map(|(_, texel)| texel).eq(world.sampled_texels(rect, stride.try_into().unwrap())));
    }

    #[test]
    fn an_input_changes_nothing_beyond_its_reach(case in Case::strategy()) {
        let mut world = case.world();
        for beat in &case.script {
            let (before, reach) = (world.texels(world.bounds()), world.reach_of(&beat.input));
            world.apply(&beat.input).unwrap();
            let after = world.bounds().cells().zip(world.texels(world.bounds()));
            prop_assert_eq!(after.zip(before).find(|&((pos, new), old)| new != old && !reach.contains(pos)), None);
            (0..beat.ticks).for_each(|_| world.step());
        }
    }

    #[test]
    fn a_recording_verifies_and_changes_no_hash(case in Case::strategy()) {
        let (mut timeline, mut unrecorded) = (Timeline::new(case.world()), [case.world()]);
        for beat in &case.script {
            timeline.apply(beat.input.clone()).unwrap();
            (0..beat.ticks).for_each(|_| timeline.step());
        }
        play(&case, &mut unrecorded, |_| {});
        prop_assert_eq!(timeline.world().hash(), unrecorded[0].hash());

        let recording = timeline.seal().clone();
        let reread = Recording::from_bytes(&recording.to_bytes()).unwrap();
        prop_assert_eq!(Debugger::new(POOLS[0].clone()).verify(&reread), Ok(None));
        prop_assert!(reread == recording);
    }
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn sleep_does_not_change_the_hash(case in Case::strategy()) {
        play(&case, &mut twins(&case, [Executor::default().all_awake()]), assert_same_hashes);
    }
}
