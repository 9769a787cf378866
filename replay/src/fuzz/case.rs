use proptest::prelude::*;
use proptest::sample::select;
use siltworks::{
    CellPos, CellRect, Input, Kind, Material, MaterialId, Materials, PaintMode, Rgb, Shape, World,
};
use twox_hash::XxHash3_64;

/// Enough to cross three chunk borders.
const MAX_SIDE: u32 = 200;
const INVENTED_MATERIALS: usize = 4;

/// A random session: a small world, and what is done to it.
#[derive(Clone, Debug)]
pub struct Case {
    bounds: CellRect,
    seed: u64,
    /// Added to the built-in materials.
    invented: Vec<Invented>,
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

#[derive(Clone, Debug)]
struct Invented {
    kind: Kind,
    density: u16,
    /// Both its friction and its viscosity.
    percent: u8,
}

impl Case {
    /// Any session, with worlds at any offset against the chunk grid, and inputs of every kind.
    pub fn strategy() -> impl Strategy<Value = Self> {
        let origin = prop_oneof![4 => -100..100, 1 => -1_000_000_000..1_000_000_000];
        let bounds = (origin.clone(), origin, 1..=MAX_SIDE, 1..=MAX_SIDE);
        bounds.prop_flat_map(|(x, y, width, height)| {
            let bounds = CellRect::at(CellPos::new(x, y), width, height);
            let beat = (input(bounds), 0..40_u64).prop_map(|(input, ticks)| Beat { input, ticks });
            let patch = (rect(bounds), prop::collection::vec(material(), 1..5))
                .prop_map(|(rect, blend)| Patch { rect, blend });
            (
                any::<u64>(),
                prop::collection::vec(invented(), INVENTED_MATERIALS),
                prop::collection::vec(patch, 0..6),
                prop::collection::vec(beat, 1..12),
            )
                .prop_map(move |(seed, invented, patches, script)| Self {
                    bounds,
                    seed,
                    invented,
                    patches,
                    script,
                })
        })
    }

    /// The world before the script.
    pub fn world(&self) -> World {
        let builder = World::builder(self.bounds).seed(self.seed).materials(self.materials());
        let material_at = |pos: CellPos| {
            let patch = self.patches.iter().rfind(|patch| patch.rect.contains(pos));
            let place = [pos.x, pos.y].map(i32::to_le_bytes);
            let roll = XxHash3_64::oneshot_with_seed(self.seed, place.as_flattened());
            patch.map_or(MaterialId::EMPTY, |patch| {
                patch.blend[roll as u8 as usize % patch.blend.len()]
            })
        };
        builder.build_with(material_at).expect("a case is within the limits")
    }

    fn materials(&self) -> Materials {
        let invented = (1..).zip(&self.invented).map(|(number, invented)| {
            let (key, share) = (Rgb([number, 0, u8::MAX]), f32::from(invented.percent) / 100.0);
            Material {
                name: format!("invented_{number}"),
                kind: invented.kind,
                key,
                color: key,
                grain: 0.1,
                density: invented.density.into(),
                friction: share,
                viscosity: share,
                tags: Vec::new(),
            }
        });
        let list = Materials::builtin().list().iter().cloned().chain(invented).collect();
        Materials::new(list).expect("invented materials are well-formed")
    }
}

fn invented() -> impl Strategy<Value = Invented> {
    let kind = select(&[Kind::Powder, Kind::Liquid, Kind::Gas][..]);
    let density = prop_oneof![Just(1000), 1..3000_u16];
    (kind, density, 0..=100_u8).prop_map(|(kind, density, percent)| Invented {
        kind,
        density,
        percent,
    })
}

/// Mostly the few materials that meet in every level, so that they meet here too.
fn material() -> impl Strategy<Value = MaterialId> {
    let builtin = Materials::builtin();
    let common = ["empty", "empty", "stone", "sand", "water", "water", "oil", "smoke"];
    let common: Vec<_> = common.iter().filter_map(|name| builtin.id(name).ok()).collect();
    let any = (0..(builtin.list().len() + INVENTED_MATERIALS) as u16).prop_map(MaterialId);
    prop_oneof![3 => select(common), 2 => any]
}

/// In the bounds or a little outside.
fn pos(bounds: CellRect) -> impl Strategy<Value = CellPos> {
    let near = bounds.grown(8);
    (near.min.x..near.end.x, near.min.y..near.end.y).prop_map(|(x, y)| CellPos::new(x, y))
}

fn rect(bounds: CellRect) -> impl Strategy<Value = CellRect> {
    (pos(bounds), pos(bounds)).prop_map(|(a, b)| CellRect::spanning(a, b))
}

fn input(bounds: CellRect) -> impl Strategy<Value = Input> {
    let shape = prop_oneof![
        rect(bounds).prop_map(Shape::Rect),
        (pos(bounds), 0..20_u16).prop_map(|(center, radius)| Shape::disc(center, radius)),
        (pos(bounds), pos(bounds), 0..4_u16).prop_map(|(from, to, radius)| Shape::Stroke {
            from,
            to,
            radius
        }),
    ];
    let mode = select(&[PaintMode::Replace, PaintMode::IntoEmpty][..]);
    (shape, material(), mode).prop_map(|(shape, material, mode)| Input::Paint {
        shape,
        material,
        mode,
    })
}
