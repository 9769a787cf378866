//! What has left the live area, and the bytes that it is kept as.

use rkyv::rancor::Failure;
use rkyv::util::AlignedVec;
use twox_hash::XxHash3_64;

use super::{Bundle, BundleId};
use crate::bodies::Group;
use crate::cells::{Area, PackedCells};
use crate::materials::Materials;
use crate::matter::{LooseEnds, Region};
use crate::space::{CellRect, RegionPos};

const FITS: &str = "what is within the limits fits in an archive";

/// In the order in which they were stored.
#[derive(Clone, Debug, Default, PartialEq)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Store {
    regions: Vec<(RegionPos, Bundle)>,
    /// A group is listed under each region that it has a body in, and comes back with the first.
    groups: Vec<(RegionPos, Bundle)>,
}

impl Store {
    pub(crate) fn regions(&self) -> impl ExactSizeIterator<Item = RegionPos> {
        self.regions.iter().map(|(pos, _)| *pos)
    }

    pub(crate) fn bundles(&self) -> impl Iterator<Item = &(RegionPos, Bundle)> {
        self.regions.iter().chain(&self.groups)
    }

    /// Gives each bundle the contents that `find` has for it, or none.
    pub(crate) fn refill(&mut self, find: impl Fn(RegionPos, &Bundle) -> Option<Bundle>) {
        for (pos, bundle) in self.regions.iter_mut().chain(&mut self.groups) {
            *bundle = find(*pos, bundle).unwrap_or_else(|| Bundle::absent(bundle.id()));
        }
    }

    /// The memory that the list takes.
    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.regions[..]) + size_of_val(&self.groups[..])
    }

    pub(super) fn region(&self, pos: RegionPos) -> Option<&Bundle> {
        self.regions.iter().rfind(|it| it.0 == pos).map(|(_, bundle)| bundle)
    }

    /// Only its id is worked out now.
    pub(super) fn add_region(
        &mut self,
        pos: RegionPos,
        Region { chunks, loose_ends }: Region,
    ) -> Bundle {
        let mut telling = rkyv::to_bytes::<Failure>(&loose_ends).expect(FITS).into_vec();
        telling.extend([pos.x, pos.y].map(i32::to_le_bytes).as_flattened());
        telling.extend(chunks.iter().flat_map(|chunk| chunk.hash().to_le_bytes()));
        let bundle = Bundle::lazy(BundleId(XxHash3_64::oneshot(&telling)), move || {
            puffin::profile_scope!("pack region");
            let cells: Vec<_> = chunks.iter().map(PackedCells::new).collect();
            rkyv::to_bytes::<Failure>(&(cells, loose_ends)).expect(FITS).into_vec()
        });
        self.regions.push((pos, bundle.clone()));
        bundle
    }

    pub(super) fn remove_regions(&mut self, regions: &[RegionPos]) {
        self.regions.retain(|(pos, _)| !regions.contains(pos));
    }

    pub(super) fn add_group(&mut self, group: &Group) -> Bundle {
        let bytes = rkyv::to_bytes::<Failure>(group).expect(FITS).into_vec();
        let bundle = Bundle::new(BundleId(XxHash3_64::oneshot(&bytes)), bytes);
        let regions = Area(group.places().collect()).regions();
        self.groups.extend(regions.into_iter().map(|pos| (pos, bundle.clone())));
        bundle
    }

    pub(super) fn groups_in(&self, regions: &[RegionPos]) -> Vec<Bundle> {
        let listed = self.groups.iter().filter(|(pos, _)| regions.contains(pos));
        let mut groups: Vec<_> = listed.map(|(_, bundle)| bundle.clone()).collect();
        groups.dedup();
        groups
    }

    pub(super) fn remove_group(&mut self, group: &Bundle) {
        self.groups.retain(|(_, bundle)| bundle != group);
    }
}

fn aligned(bundle: &Bundle) -> Option<AlignedVec> {
    let mut bytes = AlignedVec::new();
    bytes.extend_from_slice(&bundle.bytes()?);
    Some(bytes)
}

/// Nothing in it is taken on trust, and its materials may have been redefined since.
pub(super) fn unpack_region(
    bundle: &Bundle,
    pos: RegionPos,
    materials: &Materials,
) -> Option<Region> {
    puffin::profile_scope!("unpack region");
    let (cells, LooseEnds { particles, undermined }): (Vec<PackedCells>, _) =
        rkyv::from_bytes::<_, Failure>(&aligned(bundle)?).ok()?;
    let mut places = particles.iter().map(|it| it.pos()).chain(undermined.iter().copied());
    (cells.len() == pos.rect().chunks().count() && places.all(|it| it.region() == pos))
        .then_some(())?;
    let particles = particles.iter().map(|it| it.suited(materials)).collect::<Option<_>>()?;
    let chunks = cells.iter().map(|it| it.unpack_suited(materials)).collect::<Option<_>>()?;
    Some(Region { chunks, loose_ends: LooseEnds { particles, undermined } })
}

/// As [`unpack_region`].
pub(super) fn unpack_group(
    bundle: &Bundle,
    near: CellRect,
    materials: &Materials,
) -> Option<Group> {
    rkyv::from_bytes::<Group, Failure>(&aligned(bundle)?).ok()?.derived(near, materials)
}
