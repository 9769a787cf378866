//! Undo, redo, and runs that leave the level alone.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use siltworks::{Input, StateHash, Tick};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Document, FlightRecorder, Recording, Source, Step};

use super::{blank, count, edit, run};
use crate::properties::config;
use crate::sessions::{debugger, disc};

#[derive(Clone, Debug)]
enum Deed {
    Edit(Index),
    Run(u64),
    Seek(Index),
    Undo,
    Redo,
    Stop,
    Keep,
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        5 => any::<Index>().prop_map(Deed::Edit),
        2 => (1..20_u64).prop_map(Deed::Run),
        1 => any::<Index>().prop_map(Deed::Seek),
        6 => select(&[Deed::Undo, Deed::Undo, Deed::Undo, Deed::Redo, Deed::Stop, Deed::Stop, Deed::Keep][..]),
    ]
}

/// An edit, by the hashes that it is to lead to.
#[derive(Clone, Copy)]
struct Expected {
    before: StateHash,
    after: StateHash,
    level: StateHash,
    is_of_level: bool,
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn undo_redo_and_stop_are_exact_at_any_budget(
        case in Case::strategy(),
        deeds in prop::collection::vec(deed(), 60),
        budget in select(&[0, 100_000, 1 << 30][..]),
    ) {
        let inputs = case.script.iter().map(|beat| beat.input.clone());
        let inputs: Vec<_> = inputs.filter(|it| !matches!(it, Input::Redefine(_))).chain([Input::LetGo]).collect();
        let mut document = Document::new(case.world().into(), Source::default());
        document.timeline.set_budget(budget);
        // The first edit brings in the material file, which is not the case's.
        edit(&mut document, Input::LetGo);
        let hash = |document: &Document| document.timeline.world().hash();
        let (origin, mut done, mut undone) = (hash(&document), Vec::<Expected>::new(), Vec::new());

        for deed in deeds {
            let (before, level) = (hash(&document), done.last().map_or(origin, |it| it.level));
            match deed {
                Deed::Keep if document.is_at_level() => {}
                Deed::Edit(_) | Deed::Keep => {
                    let is_of_level = document.is_at_level() || matches!(deed, Deed::Keep);
                    match deed {
                        Deed::Edit(which) => edit(&mut document, which.get(&inputs).clone()),
                        _ => document.keep().unwrap(),
                    }
                    let after = hash(&document);
                    done.push(Expected { before, after, level: if is_of_level { after } else { level }, is_of_level });
                    undone.clear();
                }
                Deed::Run(ticks) => run(&mut document, ticks),
                Deed::Seek(tick) => {
                    document.before_seek();
                    let tick = tick.index(document.timeline.head().tick.0 as usize + 1) as u64;
                    document.timeline.seek(Tick(tick));
                }
                Deed::Undo => if let Some(last) = done.pop() {
                    document.undo();
                    prop_assert_eq!(hash(&document), last.before);
                    undone.push(last);
                }
                Deed::Redo => if let Some(next) = undone.pop() {
                    document.redo();
                    prop_assert_eq!(hash(&document), next.after);
                    done.push(next);
                }
                Deed::Stop => {
                    document.stop().unwrap();
                    prop_assert_eq!((hash(&document), document.is_at_level()), (level, true));
                    undone.extend(std::iter::from_fn(|| done.pop_if(|it| !it.is_of_level)));
                }
            }
            prop_assert!(document.timeline.history_bytes() <= budget);
        }
        let replay = Recording::from_bytes(&document.timeline.seal().to_bytes()).unwrap();
        prop_assert_eq!(debugger().verify(&replay), Ok(None));
    }
}

#[test]
fn a_stroke_is_one_edit() {
    let mut document = blank();
    for (x, continues) in [(10, false), (30, false), (50, true), (70, true)] {
        document.edit(Step { name: "Brush", continues }, disc("stone", x, 20, 1)).unwrap();
    }
    document.undo();
    assert_eq!((count(&document, "stone"), document.undo_and_redo()), (9, [Some("Brush"); 2]));
}

#[test]
fn playing_or_seeking_after_an_undo_does_not_do_it_again_and_it_can_still_be_redone() {
    let mut document = blank();
    edit(&mut document, disc("stone", 10, 20, 1));
    edit(&mut document, disc("wood", 30, 20, 1));
    document.undo();
    document.before_seek();
    document.timeline.seek(Tick(0));
    assert!(document.is_at_level());
    run(&mut document, 5);
    assert_eq!((count(&document, "stone"), count(&document, "wood")), (9, 0));
    document.stop().unwrap();
    document.redo();
    assert_eq!((count(&document, "wood"), document.is_at_level()), (9, true));
}

#[test]
fn a_run_changes_the_level_only_when_it_is_kept() {
    let mut document = blank();
    run(&mut document, 5);
    edit(&mut document, disc("sand", 30, 20, 1));
    run(&mut document, 5);
    assert!(!document.is_dirty() && document.has_edited_run());
    document.stop().unwrap();
    run(&mut document, 20);
    assert_eq!(count(&document, "sand"), 0, "the next run is a fresh one");

    document.redo();
    document.keep().unwrap();
    run(&mut document, 9);
    document.stop().unwrap();
    assert_eq!((count(&document, "sand"), document.is_dirty()), (9, true));
    document.undo();
    assert!(!document.is_dirty());
}

#[test]
fn undoing_all_day_leaves_few_branches_and_few_logs() {
    let (mut document, folder) = (blank(), tempfile::tempdir().unwrap());
    let mut flight = FlightRecorder::new(folder.path().into());
    for x in 0..90 {
        edit(&mut document, disc("stone", x, 20, 0));
        edit(&mut document, disc("wood", x, 30, 0));
        flight.log(&document.timeline).unwrap();
        document.undo();
    }
    let logs = folder.path().join("unsaved").read_dir().unwrap().count();
    assert_eq!((document.timeline.branches().len(), logs, count(&document, "stone")), (9, 9, 90));
    (0..90).for_each(|_| document.undo());
    assert_eq!((count(&document, "empty"), document.is_dirty()), (96 * 64, false));
}

#[test]
fn an_undone_edit_of_a_run_does_not_come_back_after_a_seek() {
    let mut document = blank();
    run(&mut document, 10);
    edit(&mut document, disc("stone", 10, 20, 1));
    document.undo();
    document.before_seek();
    document.timeline.seek(Tick(9));
    run(&mut document, 5);
    assert_eq!(count(&document, "stone"), 0);
}

#[test]
fn a_runs_edits_are_kept_even_from_back_at_its_start() {
    let mut document = blank();
    run(&mut document, 10);
    edit(&mut document, disc("stone", 10, 20, 1));
    document.before_seek();
    document.timeline.seek(Tick(0));
    document.keep().unwrap();
    assert_eq!((count(&document, "stone"), document.has_edited_run()), (9, false));
}
