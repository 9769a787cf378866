//! Material files as people write them, rightly and wrongly.

use std::fmt::Write;

use siltworks::{CellRect, Kind, MaterialId, Materials, Rgb, World};

const SYRUP: &str = r##"
[[material]]
name = "syrup"
inherits = "sap"
key = "#b5651d"
tags = ["sweet"]

[[material]]
name = "sap"
inherits = "water"
key = "#b5651e"
viscosity = 0.7
"##;

#[track_caller]
fn assert_mistake(text: &str, line: usize, says: &str) {
    let error = Materials::from_toml(text).unwrap_err();
    assert!(error.line == line && error.message.contains(says), "{error}");
}

#[test]
fn the_builtin_set_has_the_names_that_scripts_rely_on() {
    let materials = Materials::builtin();
    let names = "empty wall stone wood metal rust ice grass sand salt gunpowder water oil lava acid \
                 blood fire ember smoke steam methane";
    for name in names.split(' ') {
        materials.id(name).unwrap();
    }
    assert_eq!(materials.with_key(Rgb([0, 0, 0])), Some(MaterialId::EMPTY));
}

#[test]
fn a_material_inherits_through_parents_written_after_it() {
    let materials = Materials::from_toml(SYRUP).unwrap();
    let syrup = &materials[materials.id("syrup").unwrap()];
    assert_eq!((syrup.kind, syrup.density, syrup.viscosity), (Kind::Liquid, 1000.0, 0.7));
    assert_eq!(syrup.tags, ["sweet", "wet"]);
    assert_eq!(syrup.look.color, syrup.key);
}

#[test]
fn amending_a_builtin_material_reaches_its_children() {
    let materials =
        Materials::from_toml("[[material]]\nname = 'sand'\ngrain = 0.5\nfriction = 1").unwrap();
    let [sand, salt] = ["sand", "salt"].map(|name| &materials[materials.id(name).unwrap()]);
    assert_eq!((sand.look.grain, sand.density, salt.friction), (0.5, 1600.0, 1.0));
}

#[test]
fn a_file_that_stands_alone_keeps_only_empty() {
    let text = "builtin = false\n[[material]]\nname = 'rock'\nkind = 'solid'\nkey = '#3c4048'";
    let materials = Materials::from_toml(text).unwrap();
    assert!(materials.list().iter().map(|material| &material.name).eq(["empty", "rock"]));
}

#[test]
fn line_ends_a_bom_and_letter_case_make_no_difference() {
    let clean = Materials::from_toml(SYRUP).unwrap();
    for typed in [SYRUP.replace('\n', "\r\n"), format!("\u{feff}{SYRUP}"), SYRUP.to_uppercase()] {
        assert_eq!(Materials::from_toml(&typed).unwrap().list(), clean.list());
    }
}

#[test]
fn slips_are_shown_with_their_line_and_a_suggestion() {
    assert_mistake(&SYRUP.replace("viscosity", "viscocity"), 12, "did you mean `viscosity`?");
    assert_mistake(&SYRUP.replace("\"water\"", "\"watre\""), 10, "did you mean `water`?");
    assert_mistake(
        &SYRUP.replace("inherits = \"water", "kind = \"liqid"),
        10,
        "did you mean `liquid`?",
    );
    assert_mistake(&SYRUP.replace("[[material]]", "[[materials]]"), 2, "did you mean `material`?");
    let shown = Materials::from_toml(&SYRUP.replace("0.7", "7")).unwrap_err().to_string();
    assert!(shown.contains("12 | viscosity = 7") && shown.contains("from 0 to 1"), "{shown}");
}

#[test]
fn a_repeated_name_or_key_colour_is_an_error() {
    assert_mistake(
        &SYRUP.replace("name = \"sap\"", "name = \"Syrup\""),
        9,
        "`syrup` is used twice",
    );
    assert_mistake(&SYRUP.replace("#b5651e", "#B5651D"), 11, "both have the key colour #b5651d");
    assert_mistake(&SYRUP.replace("#b5651d", "#2f7fe0"), 5, "`syrup` and `water` both have");
}

#[test]
fn incomplete_and_circular_materials_are_errors() {
    assert_mistake(&SYRUP.replace("\"water\"", "\"syrup\""), 4, "inherits from itself");
    assert_mistake(&SYRUP.replace("key = \"#b5651d\"", ""), 3, "has no `key`");
    assert_mistake(&SYRUP.replace("inherits = \"water", "kind = \"gas"), 9, "has no `density`");
    assert_mistake(&SYRUP.replace("0.7", "nan"), 12, "expected a number");
    assert_mistake("[[material]]\nname = 'empty'\nkind = 'solid'", 3, "`empty`");
    assert_mistake("# Nothing yet\n", 1, "empty");
}

#[test]
fn no_prefix_of_a_file_causes_a_panic() {
    let text = format!("\u{feff}{}", SYRUP.replace("sap", "sève"));
    let ends = text.char_indices().map(|(end, _)| end);
    let refused = ends.filter(|&end| Materials::from_toml(&text[..end]).is_err()).count();
    assert!(refused > text.len() / 2);
}

const SOAP: &str = r##"
[[reaction]]
inputs = [["#liquid", "!#wet"], "ash"]
outputs = [{ same = 0.5, slime = 0.5 }, "empty"]
chance = 0.1
"##;

#[test]
fn slips_in_a_reaction_are_shown_with_their_line_and_a_mend() {
    for (old, new, line, says) in [
        ("!#wet", "!#wte", 3, "did you mean `wet`?"),
        ("!#wet", "wet", 3, "write \"#wet\""),
        ("!#wet", "!#liquid", 3, "no material matches"),
        ("slime =", "slim =", 4, "did you mean `slime`?"),
        (", \"empty\"]", "]", 4, "a list of two"),
        ("0.1", "10", 5, "from 0 to 1"),
        ("chance = 0.1", "hotter_than = 90\ncolder_than = 10", 6, "above `hotter_than`"),
        ("\"#liquid\", \"!#wet\"], \"ash", "\"empty\"], \"empty", 2, "one must be matter"),
    ] {
        assert_mistake(&SOAP.replace(old, new), line, says);
    }
}

#[test]
fn a_reaction_replaces_the_builtin_ones_for_the_pairs_it_covers() {
    let count = |text: &str, names: [&str; 2]| {
        let materials = Materials::from_toml(text).unwrap();
        let [a, b] = names.map(|name| materials.id(name).unwrap());
        let pairs = materials.reactions().iter().map(|it| &it.inputs);
        pairs.filter(|[x, y]| x.matches(a) && y.matches(b) || x.matches(b) && y.matches(a)).count()
    };
    let no_rust = "[[reaction]]\ninputs = ['Water', 'metal']\nchance = 0";
    assert_eq!([["metal", "water"], ["metal", "brine"]].map(|pair| count(no_rust, pair)), [0, 1]);
    let pairs = [["acid", "ash"], ["acid", "sand"], ["oil", "ash"], ["water", "ash"]];
    assert_eq!(pairs.map(|pair| count(SOAP, pair)), [1, 1, 1, 0]);
    assert_eq!(count(&format!("{SOAP}hotter_than = 500"), ["acid", "ash"]), 2);
}

#[test]
fn a_table_is_laid_over_the_inherited_one_and_false_removes_it() {
    let text =
        "[[material]]\nname = 'wood'\nfuel.ticks = 7\n[[material]]\nname = 'oil'\nfuel = false";
    let fuel =
        |materials: &Materials, name| materials[materials.id(name).unwrap()].chemistry.fuel.clone();
    let (mine, mut expected) =
        (Materials::from_toml(text).unwrap(), fuel(&Materials::builtin(), "wood").unwrap());
    expected.burn.ticks = 7;
    assert_eq!((fuel(&mine, "wood"), fuel(&mine, "oil")), (Some(expected), None));
}

#[test]
fn a_material_that_would_not_last_is_an_error() {
    assert_mistake(
        "[[material]]\nname = 'water'\ntemperature = 150",
        3,
        "starts at 150 °C, which is past its `heated.above`",
    );
}

#[test]
fn there_are_sixty_builtin_materials_and_no_reaction_of_theirs_is_dropped() {
    let (builtin, typed) =
        (Materials::builtin(), Materials::BUILTIN_TOML.matches("[[reaction]]").count());
    assert!(builtin.list().len() >= 60 && builtin.reactions().len() == typed);
}

fn many(count: usize, fields: impl Fn(usize) -> String) -> String {
    (1..count).fold("builtin = false\n".to_owned(), |mut text, i| {
        writeln!(text, "[[material]]\nname = 'm{i}'\nkey = '#{i:06x}'\n{}", fields(i)).unwrap();
        text
    })
}

#[test]
fn thousands_of_materials_keep_their_identity_as_they_move() {
    let text = many(Materials::MAX, |i| match i % 3 {
        0 => format!("kind = 'liquid'\ndensity = {}", 1 + i % 58),
        1 => format!("kind = 'powder'\ndensity = {i}"),
        _ => format!("inherits = 'm{}'", i - 1),
    });
    let builder =
        World::builder(CellRect::sized(128, 128)).materials(Materials::from_toml(&text).unwrap());
    let mut world = builder
        .build_with(|pos| {
            MaterialId((pos.y * 128 + pos.x).try_into().ok().filter(|&id| id < 8192).unwrap_or(0))
        })
        .unwrap();
    (0..100).for_each(|_| world.step());
    assert!(world.count_cells()[1..].iter().all(|&cells| cells == 1));
    assert_eq!(world.snapshot().restore().unwrap().hash(), world.hash());
}

#[test]
fn the_limits_are_errors_at_the_first_material_past_them() {
    assert_mistake(
        &many(Materials::MAX + 1, |_| "kind = 'solid'".into()),
        32_767,
        "more than 8192",
    );
    assert_mistake(&many(60, |i| format!("kind = 'liquid'\ndensity = {i}")), 296, "more than 58");
    assert_mistake(&many(17, |i| format!("kind = 'gas'\ndensity = {i}")), 81, "more than 15");
}
