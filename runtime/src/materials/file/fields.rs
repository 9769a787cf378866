//! What each field of a `[[material]]` table means.

use super::Names;
use crate::materials::{
    Blast, Chance, Chemistry, Fuel, Kind, Lifetime, Material, Outcome, Product, Rgb, Temperature,
    Texture, Threshold,
};
use crate::text::value::{choice, expected, flag, number, share, unless_false, whole};
use crate::text::{Mistake, Table, Value};

#[rustfmt::skip]
pub(super) const MATERIAL: &[&str] = &[
    "name", "inherits", "kind", "key", "tags", "density", "friction", "viscosity",
    "color", "fades_to", "grain", "texture", "opacity", "glow",
    "durability", "debris", "collapses", "temperature", "conductivity", "recovery", "heated", "cooled",
    "lifetime", "fuel", "ignites", "quenches", "porous", "conducts", "pulses", "corrodes",
];

/// Sets one field. A table's fields are laid over those that the material has already.
pub(super) fn set(
    material: &mut Material,
    field: &str,
    value: &Value<'_>,
    names: Names<'_>,
) -> Result<(), Mistake> {
    let Material { look, chemistry: it, .. } = material;
    match field {
        "density" => material.density = number(value, 0.001..=1e6)?,
        "friction" => material.friction = share(value)?,
        "viscosity" => material.viscosity = share(value)?,
        "color" => look.color = color(value)?,
        "fades_to" => look.fades_to = Some(color(value)?),
        "grain" => look.grain = share(value)?,
        "texture" => look.texture = choice(value, field, &Texture::ALL, Texture::name)?,
        "opacity" => look.opacity = share(value)?,
        "glow" => look.glow = share(value)?,
        "durability" => it.durability = whole(value, 0..=Chemistry::INDESTRUCTIBLE)?,
        "debris" => it.debris = names.product(value)?,
        "collapses" => it.collapses = flag(value)?,
        "temperature" => it.temperature = celsius(value)?,
        "conductivity" => it.conductivity = share(value)?,
        "recovery" => it.recovery = Some(share(value)?),
        "heated" => it.heated = threshold(value, "above", it.heated.take(), names)?,
        "cooled" => it.cooled = threshold(value, "below", it.cooled.take(), names)?,
        "lifetime" => {
            let table = || Table::new(value, &["ticks", "into"]);
            it.lifetime = unless_false(value, || lifetime(&table()?, it.lifetime.take(), names))?;
        }
        "fuel" => it.fuel = unless_false(value, || fuel(value, it.fuel.take(), names))?,
        "ignites" => it.ignites = flag(value)?,
        "quenches" => {
            it.quenches = match value.get_ref().as_bool() {
                Some(quenches) => quenches.then(|| Outcome::Same.into()),
                None => Some(names.product(value)?),
            }
        }
        "porous" => it.porous = flag(value)?,
        "conducts" => it.conducts = whole(value, 0..=u16::MAX)?,
        "corrodes" => it.corrodes = whole(value, 0..=u16::MAX)?,
        "pulses" => it.pulses = whole(value, 0..=u16::MAX)?,
        // The draft reads those that say what the material is.
        _ => {}
    }
    Ok(())
}

pub(super) fn kind(value: &Value<'_>) -> Result<Kind, Mistake> {
    choice(value, "kind", &Kind::ALL, Kind::name)
}

pub(crate) fn color(value: &Value<'_>) -> Result<Rgb, Mistake> {
    let color = value.get_ref().as_str().and_then(Rgb::parse);
    color.ok_or_else(|| expected("a colour of six hex digits, such as \"#c2a35d\"", value))
}

pub(super) fn celsius(value: &Value<'_>) -> Result<Temperature, Mistake> {
    whole(value, Temperature::CELSIUS).map(Temperature::from_celsius)
}

pub(super) fn chance(value: &Value<'_>) -> Result<Chance, Mistake> {
    share(value).map(Chance::new)
}

/// The `radius` and `power` of a table.
pub(super) fn blast(table: &Table<'_>) -> Result<Blast, Mistake> {
    Ok(Blast {
        radius: table.required("radius", |radius| whole(radius, 0..=Blast::MAX_RADIUS))?,
        power: table.or("power", Some(60), |power| whole(power, 0..=Chemistry::INDESTRUCTIBLE))?,
    })
}

fn threshold(
    value: &Value<'_>,
    side: &'static str,
    old: Option<Threshold>,
    names: Names<'_>,
) -> Result<Option<Threshold>, Mistake> {
    unless_false(value, || {
        let table = Table::new(value, &[side, "into"])?;
        let (limit, into) = old.map(|old| (old.limit, old.into)).unzip();
        Ok(Threshold {
            limit: table.or(side, limit, celsius)?,
            into: table.or("into", into, |into| names.product(into))?,
        })
    })
}

fn lifetime(
    table: &Table<'_>,
    old: Option<Lifetime>,
    names: Names<'_>,
) -> Result<Lifetime, Mistake> {
    let (ticks, into) = old.map(|old| (old.ticks, old.into)).unzip();
    Ok(Lifetime {
        ticks: table.or("ticks", ticks, |ticks| whole(ticks, 1..=Lifetime::MAX_TICKS))?,
        into: table.or("into", Some(into.unwrap_or_default()), |into| names.product(into))?,
    })
}

fn fuel(value: &Value<'_>, old: Option<Fuel>, names: Names<'_>) -> Result<Fuel, Mistake> {
    #[rustfmt::skip]
    const FUEL: &[&str] = &[
        "ticks", "into", "catches", "ignites_above", "temperature", "flames", "embers",
        "needs_air", "explosion",
    ];
    let table = Table::new(value, FUEL)?;
    let burn = lifetime(&table, old.as_ref().map(|old| old.burn.clone()), names)?;
    let fire = names.0.get("fire").map(|&fire| (Outcome::Into(fire), Chance::new(0.4)));
    let old = old.unwrap_or_else(|| Fuel {
        catches: Chance::new(0.05),
        ignites_above: Temperature::from_celsius(400),
        burn: burn.clone(),
        temperature: Temperature::from_celsius(650),
        flames: Product(fire.into_iter().collect()),
        embers: Product::default(),
        needs_air: true,
        explosion: None,
    });
    let explosion = |value| {
        unless_false(value, || {
            let table = Table::new(value, &["radius", "power", "chance"])?;
            Ok((blast(&table)?, table.or("chance", Some(Chance::ALWAYS), chance)?))
        })
    };
    Ok(Fuel {
        catches: table.or("catches", Some(old.catches), chance)?,
        ignites_above: table.or("ignites_above", Some(old.ignites_above), celsius)?,
        burn,
        temperature: table.or("temperature", Some(old.temperature), celsius)?,
        flames: table.or("flames", Some(old.flames), |flames| names.product(flames))?,
        embers: table.or("embers", Some(old.embers), |embers| names.product(embers))?,
        needs_air: table.or("needs_air", Some(old.needs_air), flag)?,
        explosion: table.or("explosion", Some(old.explosion), explosion)?,
    })
}
