//! A long trip through an endless world. It has a process to itself, so that its memory can be measured.
#![cfg(test)]

use std::alloc::System;
use std::sync::Arc;

use cap::Cap;
use siltworks::{Blast, CellPos, Executor, Focus, Input, Materials, Scene, World};
use siltworks_replay::DiskShelf;
use twox_hash::XxHash3_64;

#[global_allocator]
static MEMORY: Cap<System> = Cap::new(System, usize::MAX);

const REGIONS: i32 = 1000;

/// Of every cell, particle and body in full.
fn digest(world: &World) -> u64 {
    let bodies: Vec<_> = world
        .bodies()
        .map(|it| {
            (it.id(), it.placement(), it.velocity(), it.spin(), it.cells().collect::<Vec<_>>())
        })
        .collect();
    XxHash3_64::oneshot(
        format!("{:?} {:?} {bodies:?}", world.zones(), world.particles()).as_bytes(),
    )
}

#[test]
fn on_a_trip_of_a_thousand_regions_and_back_each_reloads_as_it_was_stored_in_flat_memory() {
    let executor = Executor::default()
        .with_shelf(Arc::new(DiskShelf::new(env!("CARGO_TARGET_TMPDIR").into())));
    // Every other column, through all the biomes, so that no body reaches from one stop to the next.
    let middle = |nth: i32| CellPos::new(1024 * (nth - REGIONS / 2) + 256, 512 * (nth % 9) + 256);
    let focus = |nth| Focus { points: vec![middle(nth)], regions: [1, 1] };
    let mut world =
        World::endless_on(executor, Scene::depths(&Materials::builtin()).unwrap(), 1, focus(0))
            .unwrap();
    let (mut digests, mut memory) = (Vec::new(), Vec::new());
    for nth in 0..REGIONS {
        world.apply(&Input::Focus(focus(nth))).unwrap();
        world
            .apply(&Input::Explode { center: middle(nth), blast: Blast { radius: 20, power: 80 } })
            .unwrap();
        world.step();
        digests.push((digest(&world), world.count_cells()));
        memory.push(MEMORY.allocated());
    }
    for nth in (0..REGIONS).rev() {
        world.apply(&Input::Focus(focus(nth))).unwrap();
        assert!(digests.pop() == Some((digest(&world), world.count_cells())), "region {nth}");
        memory.push(MEMORY.allocated());
    }
    assert_eq!((world.stored_regions().count(), world.check()), (REGIONS as usize - 1, vec![]));

    // The regions take over 80 MB packed, and one that is being got ready takes up to 2.
    let [early, ever] = [&memory[..50], &memory].map(|it| *it.iter().max().unwrap());
    assert!(
        world.snapshot().bytes() > 80 << 20 && ever < early + (12 << 20),
        "{early} then {ever}"
    );
}
