//! A material's fields, by subject.

use egui::Ui;
use siltworks::{Chemistry, Fuel, Kind, Lifetime, Look, Material, Materials, Texture, Threshold};
use siltworks_replay::Setting;

use super::form::{Form, Row, text_field, widened};

type Section = fn(&mut Form<'_>, &Material);

const TICKS: std::ops::RangeInclusive<i64> = 1..=Lifetime::MAX_TICKS as i64;

/// Gives the fields that were changed.
pub(super) fn show(
    ui: &mut Ui,
    material: &Material,
    materials: &Materials,
) -> Vec<(&'static str, Setting)> {
    let sections: [(&str, Section); 6] = [
        ("Motion", motion),
        ("Look", look),
        ("Temperature and age", heat),
        ("Fire", fire),
        ("Strength", strength),
        ("Electricity", electricity),
    ];
    let mut changes = Vec::new();
    for (nth, (title, section)) in sections.into_iter().enumerate() {
        egui::CollapsingHeader::new(title).default_open(nth == 0).show_unindented(ui, |ui| {
            // Half-typed text stays with its material.
            ui.push_id(&material.name, |ui| {
                section(&mut Form { ui, materials, changes: &mut changes }, material)
            });
        });
    }
    changes
}

fn table<const FIELDS: usize>(fields: [(&str, Setting); FIELDS]) -> Setting {
    fields.into_iter().collect()
}

fn motion(form: &mut Form<'_>, it: &Material) {
    let density = ("Density", "density", "Denser matter sinks in a liquid");
    let count = form.changes.len();
    form.choice(
        ("Kind", "kind", "How it moves"),
        it.kind.name(),
        Kind::ALL[1..].iter().map(|it| it.name()),
    );
    // Only a solid may go without one.
    let needs_density = form.changes.len() > count && it.kind == Kind::Solid;
    form.set(density, needs_density.then(|| widened(it.density)));
    form.number(density, it.density, 0.001..=1e6, " kg/m³");
    match it.kind {
        Kind::Powder => form
            .share(("Friction", "friction", "How steep it stands, from 45° to 72°"), it.friction),
        Kind::Liquid | Kind::Gas => {
            form.share(("Viscosity", "viscosity", "How slowly it spreads"), it.viscosity)
        }
        _ => {}
    }
    let tags = ("Tags", "tags", "Words for reactions to match. Inherited ones stay");
    let typed = form.row(tags, |ui| text_field(ui, &it.tags.join(" "), tags.0));
    form.set(
        tags,
        typed.map(|it| it.split([' ', ',']).filter(|it| !it.is_empty()).collect::<Setting>()),
    );
}

fn look(form: &mut Form<'_>, it: &Material) {
    let Look { color, fades_to, grain, texture, opacity, glow } = it.look;
    form.color(("Colour", "color", "What it is drawn in"), color);
    if it.chemistry.lifetime.is_some() {
        form.color(
            ("Fades to", "fades_to", "Its colour at the end of its lifetime"),
            fades_to.unwrap_or(color),
        );
    }
    form.choice(
        ("Texture", "texture", "The pattern of its shades"),
        texture.name(),
        Texture::ALL.map(Texture::name),
    );
    form.share(("Grain", "grain", "How much its shades differ"), grain);
    form.share(("Opacity", "opacity", "How much it hides the backdrop"), opacity);
    form.share(("Glow", "glow", "How much light it casts"), glow);
    let key = (
        "Key colour",
        "key",
        "What stands for it in maps and stamps. They would all have to change with it",
    );
    form.row(key, |ui| ui.add(egui::Label::new(it.key.to_string()).selectable(true)));
}

fn heat(form: &mut Form<'_>, Material { chemistry: it, .. }: &Material) {
    form.celsius(
        ("Temperature", "temperature", "What its cells start at, and return to"),
        it.temperature,
    );
    form.share(
        ("Conductivity", "conductivity", "How well heat passes through it"),
        it.conductivity,
    );
    let own = it.temperature.celsius() as i64;
    let mut threshold =
        |[switch, limit, into]: [Row; 3], (side, first): (&str, i64), it: &Option<Threshold>| {
            form.switch(switch, it.is_some(), || {
                table([(side, first.into()), ("into", "empty".into())])
            });
            if let Some(threshold) = it {
                form.celsius(limit, threshold.limit);
                form.product(into, &threshold.into);
            }
        };
    let heated = [
        ("Melts or boils", "heated", "It changes when it is hot"),
        ("  above", "heated.above", "The last temperature that it stands"),
        ("  into", "heated.into", "What it becomes"),
    ];
    threshold(heated, ("above", (own + 200).min(1750)), &it.heated);
    let cooled = [
        ("Freezes", "cooled", "It changes when it is cold"),
        ("  below", "cooled.below", "The last temperature that it stands"),
        ("  into", "cooled.into", "What it becomes"),
    ];
    threshold(cooled, ("below", (own - 50).max(-273)), &it.cooled);
    form.switch(("Expires", "lifetime", "It changes with time"), it.lifetime.is_some(), || {
        table([("ticks", 600.into())])
    });
    if let Some(Lifetime { ticks, into }) = &it.lifetime {
        form.whole(
            ("  after", "lifetime.ticks", "On average. A second has 60"),
            *ticks,
            TICKS,
            " ticks",
        );
        form.product(("  into", "lifetime.into", "What it becomes"), into);
    }
}

fn fire(form: &mut Form<'_>, Material { chemistry: it, .. }: &Material) {
    form.switch(("Burns", "fuel", "It is fuel"), it.fuel.is_some(), || {
        table([("ticks", 60.into())])
    });
    if let Some(Fuel {
        catches,
        ignites_above,
        burn,
        temperature,
        flames,
        embers,
        needs_air,
        explosion,
    }) = &it.fuel
    {
        form.whole(("  for", "fuel.ticks", "How long a cell burns"), burn.ticks, TICKS, " ticks");
        form.chance(
            ("  catches", "fuel.catches", "The chance per tick beside a burning cell"),
            *catches,
        );
        form.celsius(
            ("  by itself at", "fuel.ignites_above", "Above this it needs no flame"),
            *ignites_above,
        );
        form.celsius(
            ("  as hot as", "fuel.temperature", "The temperature of a burning cell"),
            *temperature,
        );
        form.product(("  leaves", "fuel.into", "What is left of a cell"), &burn.into);
        form.product(
            ("  flames", "fuel.flames", "What it puts in each empty cell beside it, per tick"),
            flames,
        );
        form.product(("  embers", "fuel.embers", "What it throws, per tick"), embers);
        form.flag(("  needs air", "fuel.needs_air", "It burns only at its surface"), *needs_air);
        form.switch(
            ("  explodes", "fuel.explosion", "A cell goes off as it burns out"),
            explosion.is_some(),
            || table([("radius", 8.into())]),
        );
        if let Some((blast, chance)) = *explosion {
            form.blast("fuel.explosion", blast, Some(chance));
        }
    }
    form.flag(("Is a flame", "ignites", "It sets fire to the fuel that it touches"), it.ignites);
    form.flag(
        ("Quenches", "quenches", "It puts out a fire beside or beneath it"),
        it.quenches.is_some(),
    );
    form.flag(
        ("Porous", "porous", "A fire breathes through it, and actors walk through it"),
        it.porous,
    );
}

fn strength(form: &mut Form<'_>, Material { chemistry: it, kind, .. }: &Material) {
    let hint = "Only a greater power breaks or digs it. 100 is indestructible";
    form.whole(
        ("Durability", "durability", hint),
        it.durability,
        0..=Chemistry::INDESTRUCTIBLE.into(),
        "",
    );
    let hint = "The health that it takes from an actor who is all in it";
    form.whole(("Corrodes", "corrodes", hint), it.corrodes, 0..=u16::MAX.into(), " a second");
    if kind.is_solid() {
        form.product(("Debris", "debris", "What it breaks into"), &it.debris);
        form.flag(
            ("Collapses", "collapses", "It falls as a body once it is cut loose"),
            it.collapses,
        );
    }
}

fn electricity(form: &mut Form<'_>, Material { chemistry: it, .. }: &Material) {
    let range = || 0..=u16::MAX.into();
    form.whole(
        ("Conducts for", "conducts", "How far a pulse travels in it"),
        it.conducts,
        range(),
        " cells",
    );
    form.whole(
        ("Pulses every", "pulses", "The time between the pulses that it sends, or 0 for none"),
        it.pulses,
        range(),
        " ticks",
    );
}
