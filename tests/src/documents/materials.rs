//! Editing a material file, and following one that another program edits.

use std::fs;
use std::path::PathBuf;

use siltworks::Materials;
use siltworks_replay::{Document, ListedReaction, MaterialEdit, Recording, Setting, Step};
use tempfile::TempDir;

use super::{blank, count, edit, open, run, save};
use crate::sessions::{debugger, disc};

const TYPED: &str = "# Sweets.

[[Material]]  # thick
NAME = 'Sirüp'
inherits = 'water'
key      = '#b5651d'
Viscosity =   0.7   # do not go higher

# Burns longer.
[[Material]]
name = 'wood'
fuel.ticks = 200 # tuned
";

fn with_file(text: &str) -> (Document, PathBuf, TempDir) {
    let (mut document, folder) = (blank(), tempfile::tempdir().unwrap());
    let path = folder.path().join("süß.toml");
    fs::write(&path, text).unwrap();
    document.load_materials(&path).unwrap();
    (document, path, folder)
}

fn set(document: &mut Document, name: &str, field: &'static str, value: impl Into<Setting>) {
    let edit = MaterialEdit::Material(name.into(), vec![(field, value.into())]);
    document.edit_materials(Step::new("Material"), edit).unwrap();
}

fn viscosity(document: &Document) -> f32 {
    let materials = document.timeline.world().materials();
    materials[materials.id("sirüp").unwrap()].viscosity
}

#[test]
fn an_edit_changes_its_own_value_and_no_other_byte() {
    let windows = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    for form in [|text: &str| text.to_owned(), windows] {
        let (mut document, path, _folder) = with_file(&form(TYPED));
        set(&mut document, "sirüp", "viscosity", 0.25);
        set(&mut document, "wood", "fuel.ticks", 90);
        set(&mut document, "oil", "fuel.catches", 0.5);
        document.save(&document.source().plan_materials()).unwrap();
        let added = "\n[[Material]]\nname = \"oil\"\nfuel = { catches = 0.5 }\n";
        let typed = TYPED.replace("0.7", "0.25").replace("200", "90");
        assert_eq!(fs::read_to_string(path).unwrap(), form(&(typed + added)));
    }
}

#[test]
fn a_change_made_in_a_run_is_recorded_outlasts_the_run_and_can_be_undone() {
    let (mut document, ..) = with_file(TYPED);
    run(&mut document, 10);
    set(&mut document, "sirüp", "viscosity", 0.25);
    run(&mut document, 10);
    let replay = Recording::from_bytes(&document.timeline.seal().to_bytes()).unwrap();
    assert_eq!((debugger().verify(&replay), document.has_edited_run()), (Ok(None), false));
    document.stop().unwrap();
    assert_eq!((viscosity(&document), document.source().has_unsaved_materials()), (0.25, true));
    document.undo();
    run(&mut document, 1);
    assert_eq!((viscosity(&document), document.source().has_unsaved_materials()), (0.7, false));
}

#[test]
fn a_wrong_file_or_edit_leaves_the_last_good_materials() {
    let (mut document, path, _folder) = with_file(TYPED);
    for cut in [0, TYPED.find("b5651d").unwrap(), TYPED.find("key").unwrap()] {
        fs::write(&path, &TYPED[..cut]).unwrap();
        assert!(document.load_materials(&path).unwrap_err().to_string().contains("süß.toml"));
    }
    let edit = MaterialEdit::Material("sirüp".into(), vec![("temperature", 500.into())]);
    let error = document.edit_materials(Step::new("Material"), edit).unwrap_err().to_string();
    assert!(error.starts_with("`sirüp` starts at 500 °C"), "{error}");
    assert_eq!((viscosity(&document), document.source().has_unsaved_materials()), (0.7, false));
}

#[test]
fn an_undo_never_takes_back_what_another_program_wrote_but_does_bring_back_unsaved_changes() {
    let (mut document, path, _folder) = with_file(TYPED);
    edit(&mut document, disc("stone", 9, 9, 1));
    fs::write(&path, TYPED.replace("0.7", "0.5")).unwrap();
    document.load_materials(&path).unwrap();
    document.undo();
    run(&mut document, 1);
    assert_eq!((viscosity(&document), document.source().has_unsaved_materials()), (0.5, false));
    assert_eq!(count(&document, "stone"), 0);
    document.redo();
    assert_eq!((count(&document, "stone"), document.is_at_level()), (9, true));
    document.undo();
    assert_eq!((count(&document, "stone"), document.is_at_level()), (0, true));

    set(&mut document, "sirüp", "viscosity", 0.25);
    fs::write(&path, TYPED).unwrap();
    document.load_materials(&path).unwrap();
    document.undo();
    assert_eq!((viscosity(&document), document.source().has_unsaved_materials()), (0.25, true));
}

#[test]
fn cells_outlive_their_material_in_the_file() {
    let (mut document, path, folder) = with_file(TYPED);
    let syrup = document.timeline.world().materials().id("sirüp").unwrap();
    edit(&mut document, siltworks::Input::paint(siltworks::CellRect::sized(3, 3), syrup));
    fs::write(&path, "builtin = true").unwrap();
    document.load_materials(&path).unwrap();
    save(&mut document, &folder.path().join("a.toml"));
    assert_eq!(count(&open(&folder.path().join("a.toml")), "sirüp"), 9);
}

#[test]
fn changed_materials_are_saved_beside_a_level_that_has_no_file_for_them() {
    let (mut document, folder) = (blank(), tempfile::tempdir().unwrap());
    set(&mut document, "water", "viscosity", 0.25);
    save(&mut document, &folder.path().join("a.toml"));
    let scene = fs::read_to_string(folder.path().join("a.toml")).unwrap();
    assert_eq!(scene, "map = \"a.map.png\"\nmaterials = \"a.materials.toml\"\n");
    let reopened = open(&folder.path().join("a.toml"));
    assert_eq!(reopened.timeline.world().materials(), document.timeline.world().materials());
    assert!(!document.is_dirty() && *reopened.timeline.world().materials() != Materials::builtin());
}

#[test]
fn every_builtin_reaction_can_be_copied_into_a_file_as_it_is() {
    let file = siltworks_replay::MaterialFile::default();
    for reaction in Materials::builtin().reactions() {
        let listed = file.edited(MaterialEdit::AddReaction(reaction.clone())).unwrap().reactions();
        let copy = listed.iter().find_map(|it| match it {
            ListedReaction::Typed(_, copy) => Some(copy),
            _ => None,
        });
        assert_eq!(copy, Some(reaction));
        assert!(
            !listed.iter().any(|it| matches!(it, ListedReaction::Builtin(it) if it == reaction))
        );
    }
}

#[test]
fn undoing_the_choice_of_a_file_does_not_write_the_old_materials_into_it() {
    let (mut document, path, folder) = with_file(TYPED);
    set(&mut document, "sirüp", "viscosity", 0.25);
    let other = folder.path().join("other.toml");
    fs::write(&other, "builtin = true").unwrap();
    document.load_materials(&other).unwrap();
    assert!(document.source().files().eq([other.canonicalize().unwrap()]));
    document.undo();
    save(&mut document, &folder.path().join("a.toml"));
    assert_eq!(
        [other, path].map(|it| fs::read_to_string(it).unwrap().contains("0.25")),
        [false, true]
    );
}

#[test]
fn a_level_is_saved_neither_over_its_materials_nor_without_them_nor_over_anothers_changes() {
    let (mut document, path, folder) = with_file(TYPED);
    for (target, says) in
        [(path.clone(), "the level's material file"), (folder.path().join("a.png"), "cannot name")]
    {
        assert!(document.plan_save(&target).unwrap_err().to_string().contains(says), "{says}");
    }
    set(&mut document, "sirüp", "viscosity", 0.25);
    fs::write(&path, "# theirs").unwrap();
    assert_eq!(save(&mut document, &folder.path().join("b.toml")), [""; 0]);
    assert_eq!(
        (viscosity(&open(&folder.path().join("b.toml"))), fs::read_to_string(path).unwrap()),
        (0.25, "# theirs".into())
    );
}
