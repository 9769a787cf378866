use proptest::prelude::*;
use proptest::sample::select;
use siltworks::{
    Blast, CellPos, CellRect, Chemistry, Controls, Deed, Focus, GameInput, Input, JointKind, Kind,
    Map, MaterialId, Materials, PaintMode, RegionPos, Run, Scene, Shape, Species, Tick, Tolerance,
    Velocity, Walk, World,
};
use twox_hash::XxHash3_64;

use super::invented;

/// Enough to cross three chunk borders.
const MAX_SIDE: u32 = 200;

/// A random session: a small world, and what is done to it.
#[derive(Clone, Debug)]
pub struct Case {
    /// In an endless world, those of the patches.
    bounds: CellRect,
    is_endless: bool,
    seed: u64,
    /// A material file.
    invented: String,
    /// Later ones cover earlier ones.
    patches: Vec<Patch>,
    /// What happens, in order.
    pub script: Vec<Beat>,
}

/// An input, and the steps that follow it.
#[derive(Clone, Debug)]
pub struct Beat {
    /// What is done.
    pub input: Input,
    /// Steps before the next input.
    pub ticks: u64,
}

/// A rectangle in which each cell is one of a few materials, at random.
#[derive(Clone, Debug)]
struct Patch {
    rect: CellRect,
    blend: Vec<MaterialId>,
}

impl Case {
    /// Any session, with worlds at any offset against the chunk grid, and inputs of every kind.
    pub fn strategy() -> impl Strategy<Value = Self> {
        let origin = prop_oneof![4 => -100..100, 1 => -1_000_000_000..1_000_000_000];
        let bounds = (origin.clone(), origin, 1..=MAX_SIDE, 1..=MAX_SIDE);
        bounds.prop_flat_map(|(x, y, width, height)| {
            Self::within(CellRect::at(CellPos::new(x, y), width, height), false)
        })
    }

    /// The same where four regions of an endless world meet, with a focus that makes them come and go.
    pub fn endless_strategy() -> impl Strategy<Value = Self> {
        let across = prop_oneof![4 => -3..9, 1 => -2_000_000..2_000_000];
        (across, -1..10, 30..MAX_SIDE as i32 / 2).prop_flat_map(|(x, y, reach)| {
            Self::within(CellRect::at(RegionPos { x, y }.rect().min, 0, 0).grown(reach), true)
        })
    }

    fn within(bounds: CellRect, is_endless: bool) -> impl Strategy<Value = Self> {
        let beats = prop_oneof![
            16 => (input(bounds), 0..40_u64).prop_map(|(input, ticks)| vec![Beat { input, ticks }]),
            4 => body(bounds),
            3 => play(bounds),
            1 => redefinition(),
            12 * u32::from(is_endless) => (focus(bounds.middle()), 0..12_u64).prop_map(|(input, ticks)| vec![Beat { input, ticks }]),
        ];
        let patch = (rect(bounds), prop::collection::vec(material(), 1..5))
            .prop_map(|(rect, blend)| Patch { rect, blend });
        (
            any::<u64>(),
            invented::material_file(),
            prop::collection::vec(patch, 0..6),
            prop::collection::vec(beats, 1..12).prop_map(|beats| beats.concat()),
        )
            .prop_map(move |(seed, invented, patches, script)| Self {
                bounds,
                seed,
                invented,
                patches,
                script,
                is_endless,
            })
    }

    /// The world before the script.
    pub fn world(&self) -> World {
        self.world_of(&Materials::from_toml(&self.invented).expect("it is well-formed"))
    }

    /// The same cells, of materials that only move.
    pub fn inert_world(&self) -> World {
        self.world_of(&self.world().materials().inert())
    }

    fn world_of(&self, materials: &Materials) -> World {
        let builder = World::builder(self.bounds).seed(self.seed).materials(materials.clone());
        // Cell by cell, a blend would be thousands of bodies, and one case would take minutes.
        let is_coarse =
            |patch: &Patch| patch.blend.iter().any(|&it| materials[it].kind == Kind::Rigid);
        let material_at = |pos: CellPos| {
            let patch = self.patches.iter().rfind(|patch| patch.rect.contains(pos));
            let grain = if patch.is_some_and(is_coarse) { 3 } else { 0 };
            let place = [pos.x, pos.y].map(|at| (at >> grain).to_le_bytes());
            let roll = XxHash3_64::oneshot_with_seed(self.seed, place.as_flattened());
            patch.map_or(MaterialId::EMPTY, |patch| {
                patch.blend[roll as u8 as usize % patch.blend.len()]
            })
        };
        if !self.is_endless {
            return builder.build_with(material_at).expect("a case is within the limits");
        }
        let landscape = Scene::depths(materials).expect("they are the built-in materials and more");
        let focus = Focus { points: vec![self.bounds.middle()], regions: [2, 2] };
        let mut world =
            World::endless(landscape, self.seed, focus).expect("a case is within the limits");
        world
            .apply(&Input::paste(Map::from_fn(self.bounds, material_at).runs(), PaintMode::Replace))
            .expect("they are its materials");
        world.restarted_at(Tick(0))
    }
}

/// Often the few materials that meet in every level, or those of its fires and wires, so that they
/// meet here too.
fn material() -> impl Strategy<Value = MaterialId> {
    let builtin = Materials::builtin();
    let among = |names: &str| {
        select(names.split(' ').filter_map(|name| builtin.id(name).ok()).collect::<Vec<_>>())
    };
    let count = builtin.list().len() as u16;
    prop_oneof![
        4 => among("empty empty stone sand water water oil smoke"),
        2 => among("fire wood lava metal ice acid gunpowder methane spark grass soil"),
        1 => among("timber masonry timber masonry plank ingot"),
        1 => (0..count).prop_map(MaterialId),
        1 => (count..count + invented::COUNT as u16).prop_map(MaterialId),
    ]
}

/// In the bounds or a little outside.
fn pos(bounds: CellRect) -> impl Strategy<Value = CellPos> + Clone {
    let near = bounds.grown(8);
    (near.min.x..near.end.x, near.min.y..near.end.y).prop_map(|(x, y)| CellPos::new(x, y))
}

fn rect(bounds: CellRect) -> impl Strategy<Value = CellRect> + Clone {
    (pos(bounds), pos(bounds)).prop_map(|(a, b)| CellRect::spanning(a, b))
}

fn shape(bounds: CellRect) -> impl Strategy<Value = Shape> + Clone {
    prop_oneof![
        rect(bounds).prop_map(Shape::Rect),
        (pos(bounds), 0..20_u16).prop_map(|(center, radius)| Shape::disc(center, radius)),
        (pos(bounds), pos(bounds), 0..4_u16).prop_map(|(from, to, radius)| Shape::Stroke {
            from,
            to,
            radius
        }),
    ]
}

fn input(bounds: CellRect) -> impl Strategy<Value = Input> {
    let power = 0..=Chemistry::INDESTRUCTIBLE;
    let runs = (rect(bounds), material())
        .prop_map(|(rect, it)| Run::covering(rect, it).step_by(2).collect::<Vec<_>>());
    let radius = prop_oneof![9 => 0..40_u16, 1 => 0..=Blast::MAX_RADIUS];
    let degrees = prop_oneof![-300..1500_i16, any::<i16>()];
    prop_oneof![
        10 => (shape(bounds), material(), mode()).prop_map(|(shape, material, mode)| Input::Paint { shape, material, mode }),
        1 => (prop::collection::vec(runs, 0..3), mode()).prop_map(|(runs, mode)| Input::paste(runs.concat(), mode)),
        1 => (shape(bounds), power.clone()).prop_map(|(shape, power)| Input::Dig { shape, power }),
        1 => (pos(bounds), radius, power).prop_map(|(center, radius, power)| Input::Explode { center, blast: Blast { radius, power } }),
        1 => (shape(bounds), degrees).prop_map(|(shape, degrees)| Input::Heat { shape, degrees }),
        1 => shape(bounds).prop_map(|shape| Input::Spark { shape }),
        1 => (shape(bounds), velocity()).prop_map(|(shape, velocity)| Input::Throw { shape, velocity }),
        1 => (pos(bounds), 0..12_u16).prop_map(|(center, radius)| Input::Loosen { shape: Shape::disc(center, radius) }),
        1 => prop_oneof![
            shape(bounds).prop_map(|shape| Input::Unjoin { shape }),
            pos(bounds).prop_map(|to| Input::Pull { to }),
            Just(Input::LetGo),
            Just(Input::Dismiss),
            ("[a-c]", prop::option::of("[0-9]{1,3}")).prop_map(|(name, value)| Input::Game(GameInput::Set { name, value })),
            "[a-z]{0,4}".prop_map(|text| Input::Game(GameInput::Command(text))),
            (0.0..Tolerance::MAX_CELLS).prop_map(|cells| Input::Simplify(Tolerance::from_cells(cells))),
        ],
    ]
}

/// Mostly on some of the regions around a corner, and at times far away.
fn focus(corner: CellPos) -> impl Strategy<Value = Input> {
    let near = || prop_oneof![9 => -400..400, 1 => -1200..1200];
    let points = prop::collection::vec((near(), near()), 1..3);
    (
        points,
        prop_oneof![9 => Just(0), 1 => 5000..40_000],
        select(&[[1, 1], [1, 1], [2, 1], [1, 2]][..]),
    )
        .prop_map(move |(points, away, regions)| {
            let points = points.into_iter().map(|(right, down)| corner.offset(right + away, down));
            Input::Focus(Focus { points: points.collect(), regions })
        })
}

fn mode() -> impl Strategy<Value = PaintMode> {
    prop_oneof![
        4 => select(&[PaintMode::Replace, PaintMode::IntoEmpty][..]),
        1 => Just(PaintMode::OverMatter),
        1 => material().prop_map(PaintMode::Over),
    ]
}

/// Common materials become something else for a while. Then they are as they were, so that the inputs
/// that follow fit them, and only the invented ones stay changed.
fn redefinition() -> impl Strategy<Value = Vec<Beat>> {
    (invented::material_file(), invented::upheaval(), [0..30_u64, 0..30]).prop_map(
        |(file, upheaval, ticks)| {
            let beat = |(text, ticks): (String, _)| Beat {
                input: Input::Redefine(Materials::from_toml(&text).expect("it is well-formed")),
                ticks,
            };
            [upheaval + &file, file].into_iter().zip(ticks).map(beat).collect()
        },
    )
}

fn velocity() -> impl Strategy<Value = Velocity> + Clone {
    (any::<[i16; 2]>(), 0..8)
        .prop_map(|([x, y], slowing)| Velocity { x: x >> slowing, y: y >> slowing })
}

/// A new body, and things that are done right where it is: a random place would mostly miss it.
fn body(bounds: CellRect) -> impl Strategy<Value = Vec<Beat>> {
    (pos(bounds), 1..16).prop_flat_map(move |(middle, reach)| {
        let near = CellRect::at(middle, 1, 1).grown(reach - 8);
        let stuff = select(&["plank", "plank", "ingot", "ice", "stone", "tnt"][..]);
        let spawn = (shape(near), stuff, velocity()).prop_map(|(shape, name, velocity)| {
            let material = Materials::builtin().id(name).expect("it is built in");
            Input::Spawn { shape, material, velocity }
        });
        let kinds = [JointKind::Pin, JointKind::Hinge, JointKind::Rope, JointKind::Grip];
        let join = (select(kinds.to_vec()), pos(near), prop_oneof![pos(near), pos(bounds)])
            .prop_map(|(kind, from, to)| Input::Join { kind, from, to });
        let next = prop_oneof![spawn.clone(), join, input(near)];
        (spawn, prop::collection::vec(next, 0..4), 0..60_u64).prop_map(|(spawn, rest, ticks)| {
            let inputs = [spawn].into_iter().chain(rest);
            let mut beats: Vec<_> = inputs.map(|input| Beat { input, ticks: 0 }).collect();
            beats.last_mut().into_iter().for_each(|last| last.ticks = ticks);
            beats
        })
    })
}

/// Some actors, mostly with a character among them, and what that is told.
fn play(bounds: CellRect) -> impl Strategy<Value = Vec<Beat>> {
    let species = prop_oneof![Just(Species::Character), select(&Species::ALL[..])];
    let summons = (species, pos(bounds))
        .prop_map(|(species, foot)| Beat { input: Input::Summon { species, foot }, ticks: 0 });
    let deed = prop_oneof![2 => select(&[Deed::Dig, Deed::Bomb, Deed::Kick][..]), 1 => material().prop_map(Deed::Spray)];
    let walk = prop::option::of(select(&[Walk::Left, Walk::Right][..]));
    let orders = (walk, any::<[bool; 2]>(), prop::option::of(deed), any::<[i16; 2]>(), 0..50_u64)
        .prop_map(|(walk, [rise, sink], deed, aim, ticks)| Beat {
            input: Input::Control(Controls { walk, rise, sink, deed, aim }),
            ticks,
        });
    (prop::collection::vec(summons, 1..4), prop::collection::vec(orders, 1..5))
        .prop_map(|(summons, orders)| [summons, orders].concat())
}
