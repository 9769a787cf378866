use std::collections::BTreeMap;

use super::{Tile, TilePlan};
use crate::materials::Rgb;
use crate::space::{CellPos, CellRect};

pub(super) const BLANK: Rgb = Rgb([u8::MAX; 3]);
/// The marks of a slot's colours, on a frame.
const MARKS: [[u8; 3]; 8] = [
    [230, 60, 60],
    [40, 180, 70],
    [50, 110, 240],
    [240, 190, 30],
    [200, 70, 220],
    [30, 200, 210],
    [250, 130, 30],
    [150, 150, 150],
];

/// A picture that holds every tile of a set, and says in a header how they are laid out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    plan: TilePlan,
    bounds: CellRect,
    pixels: Vec<Rgb>,
}

/// Why a picture is not a sheet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says what its variant and fields are")]
pub enum SheetError {
    #[error("the canvas was widened, so the header is no longer in the top right corner; crop it to {} pixels across, or restate the header: {}", .0.sheet_bounds().width(), .0)]
    Widened(TilePlan),
    #[error("it is {}x{} pixels, and was probably cropped: {plan} needs {}x{}; enlarge the canvas downward", .found.width(), .found.height(), .plan.sheet_bounds().width(), .plan.sheet_bounds().height())]
    Cropped { plan: TilePlan, found: CellRect },
    #[error(
        "the header in its top right three pixels fits no tileset of its size: it is not a sheet, or an image editor converted its colour profile or painted over them; restate the header"
    )]
    NoHeader,
    #[error(
        "{0} lacks tiles that it has, which would be lost; keep the mode and the side, and lower no count"
    )]
    WouldLoseTiles(TilePlan),
}

impl Sheet {
    /// White tiles, in frames that mark their colours.
    pub fn blank(plan: TilePlan) -> Self {
        let bounds = plan.sheet_bounds();
        let mut sheet = Self { plan, bounds, pixels: vec![BLANK; bounds.area() as usize] };
        plan.all_tiles().for_each(|tile| sheet.draw_frame(tile));
        sheet.write_header();
        sheet
    }

    /// From a picture's pixels, row by row. It may be larger than its tiles need.
    pub fn read(width: u32, pixels: Vec<Rgb>) -> Result<Self, SheetError> {
        let (bounds, top_row) =
            (bounds_of(width, &pixels), pixels.get(..width as usize).unwrap_or_default());
        let plan_ending_at =
            |end: u32| TilePlan::from_header(top_row.get(..end as usize)?.last_chunk()?).ok();
        if let Some(plan) = plan_ending_at(width).filter(|it| it.fits_in(bounds)) {
            return Ok(Self { plan, bounds, pixels });
        }
        // A header that was written here has just the width that its tiles need.
        let original = (0..=width)
            .rev()
            .find_map(|end| plan_ending_at(end).filter(|it| it.sheet_bounds().width() == end));
        Err(match original {
            Some(plan) if plan.fits_in(bounds) => SheetError::Widened(plan),
            Some(plan) => SheetError::Cropped { plan, found: bounds },
            None => SheetError::NoHeader,
        })
    }

    /// As [`Self::read`], with a new header in place of whatever is there.
    pub fn restated(width: u32, pixels: Vec<Rgb>, plan: TilePlan) -> Result<Self, SheetError> {
        let bounds = bounds_of(width, &pixels);
        if !plan.fits_in(bounds) {
            return Err(SheetError::Cropped { plan, found: bounds });
        }
        let mut sheet = Self { plan, bounds, pixels };
        sheet.write_header();
        Ok(sheet)
    }

    /// With more colours or variants. Every tile stays as it was painted, a new variant is a copy
    /// of an old one, and a tile with a new colour is blank.
    pub fn grown(&self, plan: TilePlan) -> Result<Self, SheetError> {
        if !plan.includes(&self.plan) {
            return Err(SheetError::WouldLoseTiles(plan));
        }
        let mut sheet = Self::blank(plan);
        let model = |tile: Tile| Tile {
            variant: [0, 1].map(|nth| tile.variant[nth] % self.plan.variants()[nth]),
            ..tile
        };
        for tile in plan.all_tiles().filter(|&tile| self.plan.has(model(tile))) {
            let cells = plan.area_of(tile).cells().zip(self.rows_of(model(tile)).flatten());
            cells.for_each(|(pos, &color)| sheet.set(pos, color));
        }
        Ok(sheet)
    }

    /// The colour that marks a slot's colour on a frame.
    pub fn mark(color: u8) -> Rgb {
        Rgb(MARKS[usize::from(color) % MARKS.len()])
    }

    /// Its shape.
    pub fn plan(&self) -> &TilePlan {
        &self.plan
    }

    /// Of the whole picture.
    pub fn bounds(&self) -> CellRect {
        self.bounds
    }

    /// The whole picture, row by row.
    pub fn pixels(&self) -> &[Rgb] {
        &self.pixels
    }

    /// One pixel within its bounds.
    pub fn pixel(&self, pos: CellPos) -> Rgb {
        self.pixels[self.bounds.index_of(pos)]
    }

    /// One of its tiles, from the top.
    pub fn rows_of(&self, tile: Tile) -> impl Iterator<Item = &[Rgb]> {
        let area = self.plan.area_of(tile);
        let rows =
            self.pixels[self.bounds.index_of(area.min)..].chunks(self.bounds.width() as usize);
        rows.take(area.height() as usize).map(move |row| &row[..area.width() as usize])
    }

    /// Each colour in its tiles that is wanted, with its first pixel.
    pub fn find_colors(&self, is_wanted: impl Fn(Rgb) -> bool) -> BTreeMap<Rgb, CellPos> {
        let (mut colors, mut is_wanted) = (BTreeMap::new(), Rgb::remembering(is_wanted));
        for tile in self.plan.all_tiles() {
            let pixels = self.plan.area_of(tile).cells().zip(self.rows_of(tile).flatten());
            for (pos, &color) in pixels.filter(|(_, color)| is_wanted(**color)) {
                colors.entry(color).or_insert(pos);
            }
        }
        colors
    }

    fn set(&mut self, pos: CellPos, color: Rgb) {
        self.pixels[self.bounds.index_of(pos)] = color;
    }

    fn write_header(&mut self) {
        let width = self.bounds.width() as usize;
        self.pixels[width - 3..width].copy_from_slice(&self.plan.header());
    }

    fn draw_frame(&mut self, tile: Tile) {
        let (area, side) = (self.plan.area_of(tile), i32::from(self.plan.short_side()));
        let on_frame = |part: CellRect| {
            part.intersection(area.grown(1)).cells().filter(move |&pos| !area.contains(pos))
        };
        on_frame(area.grown(1)).for_each(|pos| self.set(pos, Rgb::default()));
        for ([right, down], color) in
            self.plan.slot_places(tile.orientation).into_iter().zip(tile.colors)
        {
            let mark = CellRect::at(area.min.offset(right, down), 0, 0).grown(1 + side / 6);
            on_frame(mark).for_each(|pos| self.set(pos, Self::mark(color)));
        }
    }
}

fn bounds_of(width: u32, pixels: &[Rgb]) -> CellRect {
    CellRect::sized(width, pixels.len().checked_div(width as usize).unwrap_or(0) as u32)
}
