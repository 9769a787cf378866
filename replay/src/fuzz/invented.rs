//! Random materials and reactions, as the text of a material file.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

pub(super) const COUNT: usize = 4;

/// Adds [`COUNT`] materials to the built-in ones, and a few reactions.
pub(super) fn material_file() -> impl Strategy<Value = String> {
    let materials = prop::collection::vec(material(), COUNT);
    (materials, prop::collection::vec(reaction(), 0..4)).prop_map(|(materials, reactions)| {
        let headed = (1..).zip(materials).map(|(number, fields)| {
            format!("[[material]]\nname = 'invented_{number}'\nkey = '#0{number}00ff'\n{fields}\n")
        });
        headed.chain(reactions).collect()
    })
}

/// Takes from built-in materials what their cells may be in the middle of.
pub(super) fn upheaval() -> impl Strategy<Value = String> {
    let changes = vec![
        "'plank'\nkind = 'liquid'",
        "'ingot'\ndensity = 300\ntexture = 'bricks'",
        "'stone'\nkind = 'powder'",
        "'timber'\nkind = 'rigid'",
        "'water'\nkind = 'solid'",
        "'oil'\nkind = 'gas'\nfuel = false",
        "'sand'\ndensity = 500\ntemperature = 90",
        "'wood'\nfuel = false",
        "'metal'\nconducts = 0",
        "'smoke'\nlifetime = false",
    ];
    let table = |fields: &&str| format!("[[material]]\nname = {fields}\n");
    subsequence(changes, 1..6).prop_map(move |changes| changes.iter().map(table).collect())
}

fn name() -> impl Strategy<Value = String> {
    let builtin =
        select(&["water", "sand", "stone", "fire", "steam", "metal"][..]).prop_map(String::from);
    prop_oneof![(1..=COUNT).prop_map(|number| format!("invented_{number}")), builtin]
}

fn product() -> impl Strategy<Value = String> {
    prop_oneof![
        select(&["'same'", "'empty'"][..]).prop_map(String::from),
        name().prop_map(|name| format!("'{name}'")),
        name().prop_map(|name| format!("{{ {name} = 0.3, same = 0.4 }}")),
    ]
}

/// On both sides of the line between quick changes and slow ones.
fn chance() -> impl Strategy<Value = f32> {
    select(&[1.0, 0.3, 0.02, 0.015, 0.001][..])
}

fn material() -> impl Strategy<Value = String> {
    // What turns into a rigid material does so cell by cell, into bodies by the thousand.
    let kind =
        prop_oneof![30 => select(&["solid", "powder", "liquid", "gas"][..]), 1 => Just("rigid")];
    let motion = (kind, prop_oneof![Just(1000), 1..3000], 0.0..=1.0_f32).prop_map(
        |(kind, density, share)| {
            format!(
                "kind = '{kind}'\ndensity = {density}\nfriction = {share}\nviscosity = {share}\n"
            )
        },
    );
    let numbers = (-200..1500_i32, 0.0..=1.0_f32, prop_oneof![1..40_u32, 500..900_u32], chance());
    let chemistry = (numbers, product(), product()).prop_flat_map(|((celsius, share, ticks, chance), one, other)| {
        let (above, below) = (celsius.max(20) + 30, celsius.min(20) - 30);
        let fields = vec![
            format!("temperature = {celsius}\nrecovery = {share}"),
            format!("conductivity = {share}"),
            format!("durability = {}\ndebris = {one}", ticks % 100),
            format!("heated = {{ above = {above}, into = {one} }}"),
            format!("cooled = {{ below = {below}, into = {other} }}"),
            format!("lifetime = {{ ticks = {ticks}, into = {one} }}"),
            format!("fuel = {{ ticks = {ticks}, catches = {chance}, ignites_above = {above}, into = {other}, embers = {one} }}"),
            format!("quenches = {other}"),
            format!("conducts = {ticks}"),
            format!("pulses = {ticks}"),
format!("corrodes = {ticks}"),
            "ignites = true".to_owned(),
            "collapses = true".to_owned(),
            "porous = true".to_owned(),
        ];
        subsequence(fields, 0..6)
    });
    (motion, chemistry).prop_map(|(motion, chemistry)| motion + &chemistry.join("\n"))
}

fn reaction() -> impl Strategy<Value = String> {
    let partner =
        prop_oneof![name(), select(&["empty", "#liquid", "#solid"][..]).prop_map(String::from)];
    let conditions = vec![
        "direction = 'above'",
        "hotter_than = 25",
        "needs_air = true",
        "heat = 300",
        "explosion = { radius = 3 }",
    ];
    let parts = (
        name(),
        partner,
        any::<bool>(),
        [product(), product()],
        chance(),
        subsequence(conditions, 0..3),
    );
    parts.prop_map(|(name, partner, is_first, [one, other], chance, conditions)| {
        let (inputs, conditions) = (if is_first { [name, partner] } else { [partner, name] }, conditions.join("\n"));
        format!("[[reaction]]\ninputs = {inputs:?}\noutputs = [{one}, {other}]\nchance = {chance}\n{conditions}\n")
    })
}
