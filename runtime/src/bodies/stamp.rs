use super::{Block, Placement};
use crate::cells::Grid;
use crate::geometry::Mask;
use crate::space::{CellPos, CellRect};

/// A body as the grid shows it.
///
/// Each cell of the grid shows the body's cell that covers its middle, so there is no gap at any
/// angle. At a slant some of the body's cells are shown twice, and as many not at all.
#[derive(Clone, Debug)]
#[derive(rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Stamp {
    pub(crate) placement: Placement,
    /// The footprint, less what terrain and other bodies hide.
    pub(crate) shown: Mask,
    /// All that the body covers.
    #[rkyv(with = rkyv::with::Skip)]
    pub(crate) footprint: Mask,
    /// What the footprint holds as a cup does. Stale while the body is damaged, until it is refreshed.
    #[rkyv(with = rkyv::with::Skip)]
    pub(crate) hollow: Option<Mask>,
}

/// Leaves out what follows from the rest, as a snapshot does.
impl PartialEq for Stamp {
    fn eq(&self, other: &Self) -> bool {
        (self.placement, &self.shown) == (other.placement, &other.shown)
    }
}

impl Stamp {
    /// With all of the footprint shown.
    pub(crate) fn new(block: &Block, placement: Placement) -> Self {
        let homes = block.rect();
        let footprint = Mask::from_words(placement.bounds(homes), |start| {
            let walk = placement.along_row(start, homes);
            let lanes = walk.inside(homes.height());
            if block.is_full() && !lanes.is_empty() {
                return u64::MAX >> (64 - lanes.len()) << lanes.start;
            }
            let is_matter = |lane| u64::from(block.codes()[walk.index(lane)].0 != 0);
            lanes.fold(0, |word, lane| word | is_matter(lane) << lane)
        });
        Self { placement, shown: footprint.clone(), hollow: footprint.hollow(), footprint }
    }

    /// The 64 cells from a place that are in the hollow.
    #[inline]
    pub(crate) fn held(&self, start: CellPos) -> u64 {
        self.hollow.as_ref().map_or(0, |hollow| hollow.word(start))
    }

    /// Those that are in the footprint or the hollow.
    #[inline]
    pub(crate) fn hull(&self, start: CellPos) -> u64 {
        self.footprint.word(start) | self.held(start)
    }

    /// Whether another body lies against either side. Liquid gets through the crack between two, though
    /// no cell shows one.
    pub(crate) fn is_in_crowd(&self, grid: &Grid) -> bool {
        self.flanks().flatten().any(|pos| grid.is_stamped(pos))
    }

    /// The cells just left and right of each row.
    #[inline]
    pub(crate) fn flanks(&self) -> impl Iterator<Item = [CellPos; 2]> {
        let rows = self.footprint.rect().min.y..self.footprint.rect().end.y;
        rows.filter_map(|y| {
            self.footprint.span(y).map(|it| [it.start - 1, it.end].map(|x| CellPos::new(x, y)))
        })
    }

    /// The cells of the footprint that cover a home: none, one or two.
    pub(crate) fn covering(&self, home: CellPos) -> impl Iterator<Item = CellPos> + use<> {
        let (placement, near) = (self.placement, self.placement.place(home));
        CellRect::at(near, 1, 1).grown(1).cells().filter(move |&pos| placement.home(pos) == home)
    }
}
