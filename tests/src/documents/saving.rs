//! A level's files.

use std::fs;
use std::path::Path;

use proptest::prelude::*;
use siltworks::{CellPos, Executor, Input, JointKind, Materials, Scene, Tick, World};
use siltworks_replay::fuzz::Case;
use siltworks_replay::{Document, RecoveryFile, Source, read_map, write_map};

use super::{blank, count, edit, essence, open, run, save};
use crate::properties::config;
use crate::sessions::disc;

const CAMP: &str = "\u{feff}# A camp.\r
SIZE = [96, 64] # small\r
Seed = 4\r
\r
[[shape]]\r
fill = 'stone'\r
rect = [[0, 60], [95, 63]]\r
\r
# Rain.\r
[[Input]]\r
TICK = 10 # not at once\r
every = 20\r
until = 90\r
paint = 'water'\r
disc = [50, 3]\r
radius = 0\r
";

fn files_in(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let files = folder.read_dir().unwrap().flatten().filter(|it| it.path().is_file());
    let mut files: Vec<_> = files
        .map(|it| (it.file_name().into_string().unwrap(), fs::read(it.path()).unwrap()))
        .collect();
    files.sort();
    files
}

fn names_in(folder: &Path) -> Vec<String> {
    files_in(folder).into_iter().map(|(name, _)| name).collect()
}

fn hanging_crate() -> Document {
    let mut document = blank();
    edit(&mut document, disc("plank", 40, 30, 5));
    let (from, to) = (CellPos::new(40, 27), CellPos::new(40, 5));
    edit(&mut document, Input::Join { kind: JointKind::Rope, from, to });
    document
}

proptest! {
    #![proptest_config(config(24))]

    #[test]
    fn any_level_opens_as_it_was_saved(case in Case::strategy(), keeps: bool) {
        let (world, folder) = (case.world(), tempfile::tempdir().unwrap());
        // TOML's numbers are signed.
        let world = World::from_map(&world.map(world.bounds()), world.materials().clone(), world.seed() >> 1);
        let mut document = Document::new(world.unwrap().into(), Source::default());
        for beat in case.script.iter().filter(|it| !matches!(it.input, Input::Redefine(_))) {
            edit(&mut document, beat.input.clone());
            run(&mut document, beat.ticks * u64::from(keeps));
        }
        document.keep().unwrap();
        let level = essence(document.timeline.world());
        run(&mut document, 3);
        save(&mut document, &folder.path().join("a.toml"));
        let reopened = open(&folder.path().join("a.toml"));
        prop_assert!(essence(reopened.timeline.world()) == level && !document.is_dirty());
        prop_assert_eq!(reopened.timeline.world().check(), []);
    }
}

#[test]
fn a_painted_level_is_a_scene_and_a_map_that_can_be_moved_and_do_not_change_when_saved_again() {
    let (mut document, folder) = (blank(), tempfile::tempdir().unwrap());
    let [old, new] = ["old", "neu ü"].map(|name| folder.path().join(name));
    fs::create_dir(&old).unwrap();
    ["lava", "plank"]
        .into_iter()
        .zip([20, 60])
        .for_each(|(it, x)| edit(&mut document, disc(it, x, 30, 6)));
    assert_eq!(save(&mut document, &old.join("Höhle 洞.TOML")), [""; 0]);
    assert_eq!(names_in(&old), ["Höhle 洞.TOML", "Höhle 洞.map.png"]);

    fs::rename(old, &new).unwrap();
    let (saved, mut reopened) = (files_in(&new), open(&new.join("Höhle 洞.TOML")));
    assert!(essence(reopened.timeline.world()) == essence(document.timeline.world()));
    assert_eq!(save(&mut reopened, &new.join("Höhle 洞.TOML")), [""; 0]);
    assert_eq!((files_in(&new), reopened.timeline.world().bodies().len()), (saved, 1));
}

#[test]
fn every_example_opens_as_it_was_saved_and_keeps_its_script() {
    let folder = tempfile::tempdir().unwrap();
    for scene in Scene::ALL
        .into_iter()
        .filter(|&it| it.toml().is_some() && !matches!(it, Scene::Depths | Scene::Ruins))
    {
        let (mut document, path) =
            (open(scene.name().as_ref()), folder.path().join(scene.name()).with_extension("toml"));
        save(&mut document, &path);
        assert!(essence(open(&path).timeline.world()) == essence(document.timeline.world()));
        let script = |path| {
            siltworks_replay::load_scene(path, &Default::default(), &Executor::default())
                .unwrap()
                .script
        };
        let later: Vec<_> =
            script(scene.name().as_ref()).into_iter().filter(|it| it.tick > Tick(0)).collect();
        assert_eq!(script(&path), later, "{scene:?}");
    }
}

#[test]
fn a_typed_scene_keeps_its_comments_and_line_ends_and_warns_of_its_shapes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("camp.toml");
    fs::write(&path, CAMP).unwrap();
    let mut document = open(&path);
    assert!(save(&mut document, &path)[0].starts_with("1 of the shapes"));
    let shape = &CAMP[CAMP.find("[[shape]]").unwrap()..CAMP.find("# Rain").unwrap()];
    let expected = CAMP.replace("SIZE = [96, 64]", "map = \"camp.map.png\"").replace(shape, "");
    assert_eq!(fs::read_to_string(&path).unwrap(), expected);

    run(&mut document, 35);
    document.keep().unwrap();
    assert_eq!(save(&mut document, &path), [""; 0]);
    let mut kept = open(&path);
    assert!(fs::read_to_string(&path).unwrap().contains("TICK = 15 # not at once"));
    run(&mut kept, 100);
    assert_eq!(count(&kept, "water"), 5, "each drop falls once");
}

#[test]
fn a_state_holds_what_a_map_cannot_and_yields_to_a_map_that_was_edited() {
    let (mut document, folder) = (hanging_crate(), tempfile::tempdir().unwrap());
    let [path, map] = ["a.toml", "a.map.png"].map(|name| folder.path().join(name));
    assert!(document.plan_save(&map).unwrap_err().to_string().contains("save it as a .toml"));
    save(&mut document, &path);
    assert_eq!(names_in(folder.path()), ["a.map.png", "a.state", "a.toml"]);

    let mut drawing = read_map(&map, Materials::builtin(), 0).unwrap();
    drawing.apply(&disc("stone", 80, 50, 1)).unwrap();
    write_map(&drawing, &map).unwrap();
    let reopened = open(&path);
    assert_eq!((count(&reopened, "stone"), reopened.timeline.world().joints().len()), (9, 1));

    document.undo();
    assert!(save(&mut document, &path)[0].contains("a.map.png was changed by another program"));
    assert_eq!(names_in(folder.path()), ["a.map.png", "a.toml"]);
}

#[test]
fn a_failed_write_leaves_every_old_file_whole() {
    let (mut document, folder) = (hanging_crate(), tempfile::tempdir().unwrap());
    let path = folder.path().join("a.toml");
    document.undo();
    save(&mut document, &path);
    let old = files_in(folder.path());

    document.redo();
    edit(&mut document, disc("stone", 80, 50, 4));
    // The map is written before the state, which cannot be.
    fs::create_dir(folder.path().join("a.state")).unwrap();
    let error = document.save(&document.plan_save(&path).unwrap()).unwrap_err().to_string();
    assert!(error.contains("a.state") && document.is_dirty(), "{error}");
    assert_eq!(files_in(folder.path()), old);
}

#[test]
fn an_autosave_is_offered_only_once_its_owner_is_gone_and_holds_the_level() {
    let folder = tempfile::tempdir().unwrap();
    let (path, rescue) = (folder.path().join("camp.toml"), folder.path().join("recovery"));
    fs::write(&path, CAMP).unwrap();
    let mut document = open(&path);
    edit(&mut document, disc("sand", 20, 20, 3));
    let level = document.timeline.world().hash();
    run(&mut document, 15);

    let file = RecoveryFile::create(&rescue, "my_camp.toml").unwrap();
    file.write(&document.autosave()).unwrap();
    assert!(RecoveryFile::abandoned(&rescue).is_empty());
    drop(file);
    let file = RecoveryFile::abandoned(&rescue).pop().unwrap();
    let mut recovered = file.read(&Executor::default()).unwrap();
    assert_eq!((recovered.timeline.world().hash(), file.name()), (level, "my_camp.toml".into()));
    assert!(recovered.is_dirty() && recovered.source().path() == document.source().path());
    run(&mut recovered, 15);
    assert_eq!(recovered.timeline.world().hash(), document.timeline.world().hash());
    file.discard().unwrap();
    assert_eq!(names_in(&rescue), [""; 0]);
}
