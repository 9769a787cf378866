//! Rewinding, asking why and sharing replays, across streaming.

use proptest::prelude::*;
use siltworks::{Scene, Tick};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Document, Recording, RecoveryFile, Source, Step, Timeline};

use super::*;
use crate::sessions::{debugger, disc, play, run};

proptest! {
    #![proptest_config(crate::properties::config(4))]

    #[test]
    fn any_seek_gives_the_same_hash_and_the_file_verifies(case in Case::endless_strategy(), targets: [prop::sample::Index; 5]) {
        let mut timeline = Timeline::new(case.world());
        let hashes = play(&case, &mut timeline, World::hash);
        for tick in targets.map(|it| it.index(hashes.len())) {
            timeline.seek(Tick(tick as u64));
            prop_assert_eq!(timeline.world().hash(), hashes[tick]);
        }
        let end = timeline.head().tick;
        let clip = Recording::from_bytes(&timeline.clip(Tick(end.0 / 2), end).unwrap().to_bytes()).unwrap();
        prop_assert_eq!(debugger().verify(&clip).unwrap(), None);
    }
}

#[test]
fn a_branch_does_not_see_what_another_has_stored() {
    let mut timeline = Timeline::new(uniform(BLACK, &[[0, 0]]).world);
    run(&mut timeline, 5);
    timeline.apply(disc("stone", 50, 50, 0)).unwrap();
    timeline.apply(Input::Focus(focus(&[[4, 0]]))).unwrap();
    run(&mut timeline, 70);
    timeline.seek(Tick(2));
    for region in [[4, 0], [0, 0]] {
        timeline.apply(Input::Focus(focus(&[region]))).unwrap();
    }
    assert_eq!(timeline.world().count_cells()[0], 512 * 512);
}

#[test]
fn why_and_bisect_follow_a_cell_from_its_generation_through_storage() {
    let landscape = biome(STONE_BAND, |x, y| if (x, y) == (1, 1) { key("sand") } else { BLACK });
    let mut timeline = Timeline::new(World::endless(landscape, 0, focus(&[[0, 0]])).unwrap());
    for (region, ticks) in [([0, 0], 3), ([5, 0], 8), ([9, 9], 70), ([5, 0], 200)] {
        timeline.apply(Input::Focus(focus(&[region]))).unwrap();
        run(&mut timeline, ticks);
    }
    let found = debugger()
        .bisect(timeline.seal(), &"count(sand in 2560,0..3000,511) > 0".parse().unwrap())
        .unwrap();
    assert_eq!(found.unwrap().tick, Tick(3));

    let story = debugger().why(&mut timeline, CellPos::new(2575, 511)).unwrap();
    let told: Vec<_> = story
        .steps
        .iter()
        .map(|it| (it.tick.0, it.describe(&Materials::builtin())))
        .filter(|it| it.1.contains("region"))
        .collect();
    let has = |nth: usize, tick, words| told[nth].0 == tick && told[nth].1.contains(words);
    assert!(
        told.len() == 3 && has(0, 3, "generated") && has(1, 11, "stored") && has(2, 81, "loaded"),
        "{told:?}"
    );
    assert_eq!((story.steps[0].tick, story.steps[0].pos.y % 80 / 10), (Tick(3), 1));
}

#[test]
fn a_clip_of_a_long_trip_takes_only_the_regions_that_it_comes_to() {
    let landscape = Scene::depths(&Materials::builtin()).unwrap();
    let mut timeline = Timeline::new(World::endless(landscape, 0, focus(&[[0, 0]])).unwrap());
    for x in (1..80).chain([2]) {
        timeline.apply(Input::Focus(focus(&[[x, 0]]))).unwrap();
        run(&mut timeline, 2);
    }
    let whole = timeline.world().snapshot().bytes();
    let file = timeline.clip(Tick(154), Tick(160)).unwrap().to_bytes();
    assert!(file.len() < whole / 4, "{} of {whole}", file.len());
    assert!(Recording::from_bytes(&file).unwrap().start().restore().unwrap().lacks_regions());
    assert_eq!(debugger().verify(&Recording::from_bytes(&file).unwrap()).unwrap(), None);
}

#[test]
fn looking_around_is_no_edit_and_an_edit_far_away_is_undone_and_saved() {
    let (mut document, folder) = (
        Document::new(uniform(BLACK, &[[0, 0]]).world.into(), Source::default()),
        tempfile::tempdir().unwrap(),
    );
    document.look_at(focus(&[[3, 0]])).unwrap();
    assert!(!document.is_dirty() && document.undo_and_redo() == [None; 2]);
    let before = document.timeline.world().hash();
    document.edit(Step::new("Brush"), disc("gold", 1600, 50, 0)).unwrap();
    document.look_at(focus(&[[9, 0]])).unwrap();
    document.undo();
    assert_eq!(document.timeline.world().hash(), before);
    document.look_at(focus(&[[7, 0]])).unwrap();
    document.redo();
    document.look_at(focus(&[[9, 0]])).unwrap();

    assert!(document.plan_save(&folder.path().join("a.toml")).is_err());
    let path = folder.path().join("a.world");
    document.save(&document.plan_save(&path).unwrap()).unwrap();
    let mut stage = Stage {
        world: Recording::load(&path).unwrap().start().restore().unwrap(),
        origin: CellPos::default(),
    };
    go(&mut stage, &[[3, 0]]);
    assert_eq!(stage.at(1600, 50), "gold");
}

#[test]
fn looking_around_at_the_level_does_not_drop_a_run_that_was_edited() {
    let mut document = Document::new(uniform(BLACK, &[[0, 0]]).world.into(), Source::default());
    run(&mut document.timeline, 5);
    document.edit(Step::new("Brush"), disc("gold", 50, 50, 0)).unwrap();
    document.before_seek();
    document.timeline.seek(Tick(0));
    document.look_at(focus(&[[3, 0]])).unwrap();
    assert!(document.has_edited_run() && document.timeline.head().tick == Tick(5));
}

#[test]
fn an_autosave_adds_only_what_is_new_and_one_that_is_torn_gives_the_one_before() {
    let (mut document, folder) = (
        Document::new(uniform(WHITE, &[[0, 0]]).world.into(), Source::default()),
        tempfile::tempdir().unwrap(),
    );
    let file = RecoveryFile::create(folder.path(), "a").unwrap();
    (1..30).for_each(|x| document.look_at(focus(&[[x, 0]])).unwrap());
    let path = || {
        folder
            .path()
            .read_dir()
            .unwrap()
            .map(|it| it.unwrap().path())
            .find(|it| it.extension().unwrap() == "recovery")
            .unwrap()
    };
    let [first, second, third] = [1, 2, 3].map(|x| {
        document.look_at(focus(&[[x, 0]])).unwrap();
        document.edit(Step::new("Brush"), disc("gold", 512 * x + 9, 9, 0)).unwrap();
        file.write(&document.autosave()).unwrap();
        (document.timeline.world().hash(), path().metadata().unwrap().len())
    });
    assert!(third.1 - second.1 < first.1 / 5);
    let recovered = || file.read(&Executor::default()).unwrap().timeline.world().clone();
    assert!(recovered().hash() == third.0 && !recovered().lacks_regions());
    std::fs::File::options().write(true).open(path()).unwrap().set_len(third.1 - 9).unwrap();
    assert_eq!(recovered().hash(), second.0);
}
