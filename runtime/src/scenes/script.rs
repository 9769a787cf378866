//! The `[[input]]` tables of a scene file.

use super::figure::Figure;
use crate::inputs::{Input, PaintMode, Shape, TimedInput};
use crate::materials::file::Names;
use crate::materials::{Blast, Chemistry};
use crate::matter::Velocity;
use crate::space::Tick;
use crate::text::value::{expected, flag, number, pair, whole};
use crate::text::{Mistake, Table, Value};

const DEEDS: [&str; 6] = ["paint", "dig", "explode", "heat", "spark", "throw"];
const OTHER_FIELDS: [&str; 8] =
    ["tick", "every", "until", "rect", "disc", "line", "radius", "into_empty"];
const MAX_INPUTS: u64 = 1_000_000;

/// With repeats spelled out, in the order of their ticks and then of the file.
pub(super) fn read(tables: &[Value<'_>], names: Names<'_>) -> Result<Vec<TimedInput>, Mistake> {
    let (mut script, fields) = (Vec::new(), [&OTHER_FIELDS[..], &DEEDS].concat());
    for table in tables {
        let table = Table::new(table, &fields)?;
        let Figure::Shapes(shapes) = Figure::read(&table)? else { unreachable!("it is no field") };
        let inputs = shapes.into_iter().map(|shape| input(&table, shape, names));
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

fn input(table: &Table<'_>, shape: Shape, names: Names<'_>) -> Result<Input, Mistake> {
    let deeds: Vec<_> = table.fields.iter().filter(|(field, _)| DEEDS.contains(field)).collect();
    let [&(deed, value)] = deeds[..] else {
        let message = format!("an input needs exactly one of `{}`", DEEDS.join("`, `"));
        return Err(Mistake::new(table.span.clone(), message));
    };
    let power = || whole(value, 0..=Chemistry::INDESTRUCTIBLE);
    Ok(match (deed, shape) {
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
        ("spark", _) if value.get_ref().as_bool() == Some(true) => Input::Spark { shape },
        ("spark", _) => return Err(expected("true", value)),
        _ => {
            let limit = Velocity::MAX_CELLS as f32;
            let speeds = pair(value, "[2, -5]", |speed| number(speed, -limit..=limit))?;
            let [x, y] = speeds.map(|speed| (speed * Velocity::CELL as f32) as i32);
            Input::Throw { shape, velocity: Velocity::new(x, y) }
        }
    })
}
