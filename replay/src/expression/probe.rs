//! An expression tied to a running world.

use std::cmp::Ordering;

use siltworks::{CellPos, CellRect, MaterialId, Materials, Species, Tally, World};

use super::{Expression, ExpressionError, Node, Quantity, Test};
use crate::recording::{TimedInput, last_materials};

/// Evaluates an expression on every tick in turn, at a cost that follows what changed.
pub(crate) struct Probe {
    tree: Node<Sensor>,
    /// Whether it mentions `broken`.
    pub(crate) needs_checks: bool,
}

enum Sensor {
    Broken,
    CellIs(CellPos, MaterialId),
    Compare(Gauge, &'static [Ordering], u64),
}

enum Gauge {
    Count(Tally),
    Other(fn(&World) -> u64),
    /// A comparison with it is false while there is no character.
    Health,
    /// The same while the field is missing, or is no number and no flag.
    Game(String),
}

impl Probe {
    /// It may name the materials that the inputs to come will add.
    pub(crate) fn new(
        expression: &Expression,
        world: &World,
        inputs: &[TimedInput],
    ) -> Result<Self, ExpressionError> {
        let materials = last_materials(inputs).unwrap_or(world.materials());
        let mut needs_checks = false;
        let tree = expression.tree.try_map(&mut |test| {
            needs_checks |= *test == Test::Broken;
            Sensor::new(test, world, materials)
        })?;
        Ok(Self { tree, needs_checks })
    }

    /// To be asked once a tick, after its inputs.
    pub(crate) fn holds(&mut self, world: &World, is_broken: bool) -> bool {
        self.tree.holds(&mut |sensor| match sensor {
            Sensor::Broken => is_broken,
            Sensor::CellIs(pos, material) => {
                world.cell(*pos).is_some_and(|cell| cell.material == *material)
            }
            Sensor::Compare(Gauge::Other(read), relation, number) => {
                relation.contains(&read(world).cmp(number))
            }
            Sensor::Compare(Gauge::Health, relation, number) => world
                .character()
                .is_some_and(|it| relation.contains(&u64::from(it.health()).cmp(number))),
            Sensor::Compare(Gauge::Game(name), relation, number) => {
                let ordering =
                    game_number(world, name).and_then(|it| it.partial_cmp(&(*number as f64)));
                ordering.is_some_and(|it| relation.contains(&it))
            }
            Sensor::Compare(Gauge::Count(tally), relation, number) => {
                tally.update(world);
                relation.contains(&tally.cells().cmp(number))
            }
        })
    }
}

impl Sensor {
    fn new(test: &Test, world: &World, materials: &Materials) -> Result<Self, ExpressionError> {
        let plane = CellRect::default().grown(World::MAX_COORDINATE);
        let bounds = if world.focus().is_some() { plane } else { world.bounds() };
        let outside = |what| ExpressionError::Outside { what, bounds };
        Ok(match test {
            Test::Broken => Self::Broken,
            Test::CellIs(pos, _) if !bounds.contains(*pos) => {
                return Err(outside(format!("cell {pos}")));
            }
            Test::CellIs(pos, name) => Self::CellIs(*pos, materials.id(name)?),
            Test::Compare(quantity, relation, number) => {
                let gauge = match quantity {
                    Quantity::Count(_, Some(area)) if !area.meets(bounds) => {
                        return Err(outside(format!("the area {area}")));
                    }
                    Quantity::Count(name, area) => {
                        Gauge::Count(Tally::new(world, materials.id(name)?, area.unwrap_or(bounds)))
                    }
                    Quantity::Health => Gauge::Health,
                    Quantity::Game(name) => Gauge::Game(name.clone()),
                    Quantity::Creatures => Gauge::Other(|world| {
                        world
                            .actors()
                            .iter()
                            .filter(|it| it.species() != Species::Character && it.health() > 0)
                            .count() as u64
                    }),
                    Quantity::Tick => Gauge::Other(|world| world.tick().0),
                    Quantity::AwakeChunks => {
                        Gauge::Other(|world| world.awake_chunks().count() as u64)
                    }
                    Quantity::Particles => Gauge::Other(|world| world.particles().len() as u64),
                    Quantity::Bodies => Gauge::Other(|world| world.bodies().len() as u64),
                    Quantity::Joints => Gauge::Other(|world| world.joints().len() as u64),
                    Quantity::MaxBodySpeed => {
                        Gauge::Other(|world| world.max_body_speed().round() as u64)
                    }
                };
                Self::Compare(gauge, relation, *number)
            }
        })
    }
}

fn game_number(world: &World, name: &str) -> Option<f64> {
    let (_, text) = world.game_state().fields().find(|(field, _)| field.to_lowercase() == name)?;
    text.parse().ok().or(text.parse::<bool>().ok().map(f64::from))
}

impl<T> Node<T> {
    fn try_map<U, E>(&self, convert: &mut impl FnMut(&T) -> Result<U, E>) -> Result<Node<U>, E> {
        let mut all = |nodes: &[Self]| {
            nodes.iter().map(|node| node.try_map(convert)).collect::<Result<_, E>>()
        };
        Ok(match self {
            Self::Any(nodes) => Node::Any(all(nodes)?),
            Self::All(nodes) => Node::All(all(nodes)?),
            Self::Not(node) => Node::Not(Box::new(node.try_map(convert)?)),
            Self::Leaf(leaf) => Node::Leaf(convert(leaf)?),
        })
    }

    /// Reads every leaf, even when the answer is known: a tally must not miss a tick.
    fn holds(&mut self, read: &mut impl FnMut(&mut T) -> bool) -> bool {
        match self {
            Self::Any(nodes) => nodes.iter_mut().fold(false, |any, node| node.holds(read) | any),
            Self::All(nodes) => nodes.iter_mut().fold(true, |all, node| node.holds(read) & all),
            Self::Not(node) => !node.holds(read),
            Self::Leaf(leaf) => read(leaf),
        }
    }
}
