//! The `[[input]]` tables of a scene file.

use super::figure::Figure;
use crate::actors::Species;
use crate::bodies::JointKind;
use crate::inputs::{Focus, Input, PaintMode, Shape, TimedInput};
use crate::materials::{Blast, Chemistry, Materials};
use crate::matter::Velocity;
use crate::space::Tick;
use crate::text::value::{choice, expected, flag, number, pair, whole};
use crate::text::{Mistake, Table, Value};

const DEEDS: [&str; 12] = [
    "paint", "dig", "explode", "heat", "spark", "throw", "spawn", "loosen", "join", "unjoin",
    "focus", "summon",
];
const OTHER_FIELDS: [&str; 9] =
    ["tick", "every", "until", "rect", "disc", "line", "radius", "into_empty", "velocity"];
const MAX_INPUTS: u64 = 1_000_000;

/// With repeats spelled out, in the order of their ticks and then of the file.
pub(super) fn read(
    tables: &[Value<'_>],
    materials: &Materials,
) -> Result<Vec<TimedInput>, Mistake> {
    let (mut script, fields) = (Vec::new(), [&OTHER_FIELDS[..], &DEEDS].concat());
    for table in tables {
        let table = Table::new(table, &fields)?;
        let Figure::Shapes(shapes) = Figure::read(&table)? else { unreachable!("it is no field") };
        let inputs = shapes.into_iter().map(|shape| input(&table, shape, materials));
        let inputs: Vec<_> = inputs.collect::<Result<_, _>>()?;

        let tick_from = |least| move |tick| whole(tick, least..=u64::from(u32::MAX));
        let first = table.required("tick", tick_from(0))?;
        let (every, last) = match table.get("every").or(table.get("until")) {
            Some(_) => {
                (table.required("every", tick_from(1))?, table.required("until", tick_from(first))?)
            }
            None => (1, first),
        };
        if script.len() as u64 + ((last - first) / every + 1) * inputs.len() as u64 > MAX_INPUTS {
            return Err(Mistake::new(table.span, format!("more than {MAX_INPUTS} inputs in all")));
        }
        for tick in (first..=last).step_by(every as usize).map(Tick) {
            script.extend(inputs.iter().cloned().map(|input| TimedInput { tick, input }));
        }
    }
    script.sort_by_key(|timed| timed.tick);
    Ok(script)
}

fn input(table: &Table<'_>, shape: Shape, materials: &Materials) -> Result<Input, Mistake> {
    let deeds: Vec<_> = table.fields.iter().filter(|(field, _)| DEEDS.contains(field)).collect();
    let [&(deed, value)] = deeds[..] else {
        let message = format!("an input needs exactly one of `{}`", DEEDS.join("`, `"));
        return Err(Mistake::new(table.span.clone(), message));
    };
    let power = || whole(value, 0..=Chemistry::INDESTRUCTIBLE);
    let stray =
        [("into_empty", "paint"), ("velocity", "spawn")].into_iter().filter(|(_, of)| *of != deed);
    if let Some((value, field, of)) =
        stray.filter_map(|(field, of)| Some((table.get(field)?, field, of))).next()
    {
        return Err(Mistake::new(value.span(), format!("`{field}` is only for `{of}`; remove it")));
    }
    let names = materials.names();
    let input = match (deed, shape) {
        ("paint", _) => {
            let into_empty = table.or("into_empty", Some(false), flag)?;
            let mode = if into_empty { PaintMode::IntoEmpty } else { PaintMode::Replace };
            Input::Paint { shape, material: names.material(value)?, mode }
        }
        ("dig", _) => Input::Dig { shape, power: power()? },
        ("explode", Shape::Stroke { from, to, radius })
            if from == to && radius <= Blast::MAX_RADIUS =>
        {
            Input::Explode { center: from, blast: Blast { radius, power: power()? } }
        }
        ("explode", _) => {
            return Err(expected(
                &format!("a `disc` with it, of radius {} at most", Blast::MAX_RADIUS),
                value,
            ));
        }
        ("heat", _) => Input::Heat { shape, degrees: whole(value, -2000..=2000)? },
        ("throw", _) => Input::Throw { shape, velocity: velocity(value)? },
        ("spawn", _) => {
            let velocity = table.or("velocity", Some(Velocity::default()), velocity)?;
            Input::Spawn { shape, material: names.material(value)?, velocity }
        }
        ("join", Shape::Stroke { from, to, .. }) => {
            let kinds = [JointKind::Pin, JointKind::Hinge, JointKind::Rope];
            Input::Join { kind: choice(value, "joint", &kinds, JointKind::name)?, from, to }
        }
        ("join", _) => return Err(expected("a `line` with it, from one end to the other", value)),
        ("summon", Shape::Stroke { from, to, .. }) if from == to => Input::Summon {
            species: choice(value, "species", &Species::ALL, Species::name)?,
            foot: to,
        },
        ("summon", _) => {
            return Err(expected("a `disc` with it, whose middle is the place", value));
        }
        _ if value.get_ref().as_bool() != Some(true) => return Err(expected("true", value)),
        ("focus", Shape::Stroke { from, to, .. }) if from == to => Input::Focus(Focus::on(to)),
        ("focus", _) => return Err(expected("a `disc` with it, whose middle is the point", value)),
        ("spark", _) => Input::Spark { shape },
        ("loosen", _) => Input::Loosen { shape },
        _ => Input::Unjoin { shape },
    };
    input.check(materials).map_err(|error| Mistake::new(value.span(), error.to_string()))?;
    Ok(input)
}

fn velocity(value: &Value<'_>) -> Result<Velocity, Mistake> {
    let limit = Velocity::MAX_CELLS as f32;
    let speeds = pair(value, "[2, -5]", |speed| number(speed, -limit..=limit))?;
    let [x, y] = speeds.map(|speed| (speed * Velocity::CELL as f32) as i32);
    Ok(Velocity::new(x, y))
}
