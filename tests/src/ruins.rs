//! Villages, their histories and their words.

use std::collections::BTreeMap;

use siltworks::{
    CellPos, CellRect, Ending, Executor, Input, Landscape, LandscapeError, Materials, Ruins, Scene,
    Shape, Velocity, Village, World,
};

fn ruins() -> Ruins {
    Scene::ruins(&Materials::builtin()).unwrap().ruins().unwrap().clone()
}

fn aged(seed: u64) -> World {
    let mut world = Scene::Ruins.build(Materials::builtin(), seed).unwrap().world;
    world
        .apply(&Input::Focus(siltworks::Focus {
            points: vec![Village::AREA.middle()],
            regions: [7, 1],
        }))
        .unwrap();
    world
}

fn first_seeds(count: usize, is_it: impl Fn(&siltworks::History) -> bool) -> Vec<u64> {
    let ruins = ruins();
    (0..3000).filter(|&seed| is_it(&ruins.history(seed))).take(count).collect()
}

/// The built-in files, with some text replaced in one of them.
fn changed(file: &str, old: &str, new: &str) -> Result<Landscape, LandscapeError> {
    let builtin = Scene::ruins(&Materials::builtin()).unwrap();
    let files: BTreeMap<_, _> = builtin.files().collect();
    Landscape::read("ruins.toml", &Materials::builtin(), &mut |name| match str::from_utf8(
        files[name],
    ) {
        Ok(text) if name.ends_with(file) => {
            assert!(text.contains(old));
            Ok(text.replace(old, new).into_bytes())
        }
        _ => Ok(files[name].to_vec()),
    })
}

/// What a player makes of some descriptions.
fn guess<'a>(texts: impl Iterator<Item = &'a str>) -> Option<Ending> {
    let texts: Vec<_> = texts.collect();
    let mentions = |word: &str| texts.iter().filter(|text| text.contains(word)).count();
    let motifs =
        [(Ending::Ecosystem, "rain "), (Ending::Predators, " wall"), (Ending::Famine, "fields")];
    motifs
        .into_iter()
        .max_by_key(|(_, word)| mentions(word))
        .filter(|(_, word)| mentions(word) > 0)
        .map(|it| it.0)
}

#[test]
fn each_ending_takes_28_to_39_percent_of_3000_seeds() {
    for ending in Ending::ALL {
        let count = first_seeds(3000, |it| it.ending() == ending).len();
        assert!((840..=1170).contains(&count), "{ending}: {count}");
    }
}

#[test]
fn a_history_keeps_to_its_rules_and_ends_when_something_runs_out() {
    let ruins = ruins();
    for history in (0..500).map(|seed| ruins.history(seed)) {
        for &[old, new] in history.years().array_windows() {
            assert!(
                old.health > 0 && old.population() > 0 && old.crops > 0 && new.health <= old.health
            );
            assert!(
                (10..=50).contains(&new.heat)
                    && (980..=1040).contains(&new.pressure)
                    && (0..=100).contains(&new.hostility)
            );
            assert!(
                old.heat.abs_diff(new.heat) <= 3
                    && old.pressure.abs_diff(new.pressure) <= 5
                    && old.hostility.abs_diff(new.hostility) <= 6
            );
            assert!(
                new.workers >= 0
                    && new.dependants >= 0
                    && new.population() == old.population() + new.births - new.taken
            );
        }
        let last = history.years()[history.length()];
        assert_eq!([last.health, last.population(), last.crops][history.ending() as usize], 0);
    }
}

#[test]
fn every_village_has_a_statue_a_church_and_houses_and_its_engravings_tell_its_ending() {
    let ruins = ruins();
    for seed in 0..3000 {
        let village = ruins.village(seed);
        let named = |name: &'static str| village.relics().iter().filter(move |it| it.name == name);
        assert!(
            named("statue").count() == 1
                && named("church").count() == 1
                && named("stone head").count() == 1,
            "{seed}"
        );
        assert!(
            named("altar").count() == 2
                && named("pew").count() >= 4
                && named("house").count() >= 2
                && named("barn").count() >= 1,
            "{seed}"
        );
        assert!(
            village
                .relics()
                .iter()
                .all(|it| Village::AREA.covers(it.area) && !it.text.contains('#')),
            "{seed}"
        );
        assert_eq!(
            guess(named("engraving").map(|it| &*it.text)),
            Some(village.history().ending()),
            "{seed}"
        );
        let (_, number) = village.culture().find(|(name, _)| *name == "number").unwrap();
        assert!(
            village.relics().iter().filter(|it| it.text.to_lowercase().contains(number)).count()
                > 5,
            "{seed}"
        );
    }
}

#[test]
fn the_ending_is_told_from_what_can_be_examined_in_the_aged_world() {
    for ending in Ending::ALL {
        for seed in first_seeds(2, |it| it.ending() == ending) {
            let world = aged(seed);
            let spots =
                Village::AREA.coarsened(8).cells().map(|it| CellRect::at(it, 1, 1).magnified(8));
            let clues: Vec<_> =
                spots.filter_map(|spot| world.examine(spot)).filter(|it| !it.is_building).collect();
            assert_eq!(guess(clues.iter().map(|it| &*it.text)), Some(ending), "{seed}");
        }
    }
}

#[test]
fn the_things_follow_the_history() {
    let ruins = ruins();
    let count = |name: &str, is_it: fn(siltworks::Year) -> bool| {
        let seeds = first_seeds(100, |it| is_it(it.years()[it.length()]));
        let relics = seeds
            .iter()
            .map(|&seed| ruins.village(seed).relics().iter().filter(|it| it.name == name).count());
        100 * relics.sum::<usize>() / seeds.len()
    };
    assert!(
        count("toy", |it| it.population() == 0) == 0
            && count("toy", |it| it.population() > 150) > 300
    );
    assert!(
        count("skeleton", |it| it.hostility > 60) > 3 * count("skeleton", |it| it.hostility < 20)
    );
    assert!(
        count("crop", |it| it.health == 0) == 0
            && count("crop", |it| it.health > 70) > 5 * count("weed", |it| it.health > 70)
    );
}

#[test]
fn lakes_hold_less_and_buildings_are_more_decayed_the_worse_it_ended() {
    let (materials, landscape) =
        (Materials::builtin(), Scene::ruins(&Materials::builtin()).unwrap());
    let cells = |name, is_it: fn(&siltworks::History) -> bool| -> u64 {
        let count = |seed| {
            landscape.map(seed, Village::AREA, &Executor::default()).counts(&materials)
                [materials.id(name).unwrap().index()]
        };
        first_seeds(8, is_it).into_iter().map(count).sum()
    };
    let water = [
        cells("water", |it| it.years()[it.length()].health > 80),
        cells("water", |it| (20..40).contains(&it.years()[it.length()].health)),
    ];
    assert!(
        water[0] > water[1] * 3 / 2
            && water[1] > 0
            && cells("water", |it| it.ending() == Ending::Ecosystem) == 0,
        "{water:?}"
    );
    assert!(
        cells("cobble", |it| it.harshness() > 75) > 2 * cells("cobble", |it| it.harshness() < 25)
    );
}

#[test]
fn the_simulation_ages_the_place_before_tick_0() {
    let seed = first_seeds(1, |it| it.harshness() > 70 && it.ending() != Ending::Ecosystem)[0];
    let (mut world, materials) = (aged(seed), Materials::builtin());
    let maps = [
        world.landscape().unwrap().map(seed, Village::AREA, &Executor::default()),
        world.map(Village::AREA),
    ];
    let gain =
        |name| maps.each_ref().map(|it| it.counts(&materials)[materials.id(name).unwrap().index()]);
    assert!(
        gain("rust")[0] == 0 && gain("rust")[1] > 10 && gain("sand")[1] > gain("sand")[0] + 3000
    );
    let roofs = ["thatch", "timber"].map(|it| materials.id(it).unwrap());
    assert!(world.bodies().any(|body| body.cells().any(|(_, it)| roofs.contains(&it))));
    assert!(
        world.tick().0 == 0 && *world.materials() == materials && world.hash() == aged(seed).hash()
    );
    assert_eq!((0..9).flat_map(|_| world.step_checked()).next(), None);
}

#[test]
fn a_relic_that_is_thrown_is_still_known_where_it_lands() {
    let mut world = aged(1);
    let head = world
        .village()
        .unwrap()
        .relics()
        .iter()
        .find(|it| it.name == "stone head")
        .unwrap()
        .clone();
    let id = head.area.cells().find_map(|pos| world.body_at(pos)).unwrap().id();
    let center = |world: &World| world.body(id).unwrap().center().cell();
    world
        .apply(&Input::Throw {
            shape: Shape::disc(center(&world), 2),
            velocity: Velocity { x: 200, y: -1500 },
        })
        .unwrap();
    (0..30).for_each(|_| world.step());
    assert!(!head.area.grown(20).contains(center(&world)));
    assert_eq!(world.examine(CellRect::at(center(&world), 1, 1).grown(2)), Some(&head));
}

#[test]
fn any_window_of_the_surface_has_the_same_cells() {
    let (landscape, executor) = (Scene::ruins(&Materials::builtin()).unwrap(), Executor::default());
    for corner in [CellPos::new(1100, -420), CellPos::new(-900_000_300, -300)] {
        let (whole, part) =
            (CellRect::at(corner, 900, 600), CellRect::at(corner.offset(333, 127), 401, 400));
        let (whole, map) = (landscape.map(5, whole, &executor), landscape.map(5, part, &executor));
        assert!(part.cells().all(|pos| whole.at(pos) == map.at(pos)));
    }
}

#[test]
fn the_files_decide_the_words_and_the_odds() {
    let landscape = changed(
        "words.toml",
        r#""three", "four", "five", "six", "seven", "nine", "eleven", "twelve""#,
        r#""umpteen""#,
    )
    .unwrap();
    assert!(
        landscape.ruins().unwrap().village(0).relics().iter().any(|it| it.text.contains("umpteen"))
    );
    let landscape = changed("tables.toml", "maul = ", "maul = 0 # ").unwrap();
    assert!(
        (0..200).all(|seed| landscape.ruins().unwrap().history(seed).ending() != Ending::Predators)
    );
}

#[test]
fn a_mistake_in_either_file_is_named_with_its_line() {
    for (file, old, new, message) in [
        (
            "words.toml",
            "#god# walking",
            "#gods# walking",
            "unknown rule `gods`; did you mean `god`?",
        ),
        ("words.toml", "#beast.s# circling", "#beast.z# circling", "unknown modifier `z`"),
        ("words.toml", "#god# walking", "#god walking", "a # at both ends"),
        ("words.toml", r#""worn", "cracked""#, r##""#house#", "cracked""##, "leads back to itself"),
        ("words.toml", "offering.famine", "# ", "this has no `famine`"),
        ("tables.toml", r#"name = "toy""#, r#"name = "top""#, "unknown rule `top`"),
        ("tables.toml", "pp..pp.", "pp..pq.", "the letter 'q' is not in the [legend]"),
        ("tables.toml", "pp..pp.", "pp..pp", "all of one length"),
        ("tables.toml", "most = 50", "most = 10", "a whole number from 11"),
    ] {
        let error = changed(file, old, new).unwrap_err().to_string();
        assert!(error.contains(message) && error.contains(&format!("{file}: line ")), "{error}");
    }
}

#[test]
fn a_grammar_that_would_give_endless_text_is_refused() {
    let doubling: String =
        (0..15).map(|nth| format!("r{nth} = \"#r{0}##r{0}##r{0}#\"\n", nth + 1)).collect();
    let error = changed("words.toml", "[rules]\n", &format!("[rules]\n{doubling}r15 = \"\"\n"))
        .unwrap_err();
    assert!(error.to_string().contains("more than 4000 letters"), "{error}");
}

#[test]
fn nothing_grows_over_a_lake() {
    let (materials, landscape) =
        (Materials::builtin(), Scene::ruins(&Materials::builtin()).unwrap());
    let (grass, mut tufts) = (materials.id("grass").unwrap(), 0);
    for seed in first_seeds(4, |it| it.years()[it.length()].health > 70) {
        let map = landscape.map(seed, Village::AREA, &Executor::default());
        for pos in Village::AREA.cells().filter(|&pos| map.at(pos) == grass) {
            tufts += 1;
            assert_ne!(map.at(pos.offset(0, 1)), siltworks::MaterialId::EMPTY, "{seed}: {pos}");
        }
    }
    assert!(tufts > 100);
}
