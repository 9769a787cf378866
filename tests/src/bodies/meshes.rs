//! From cells to shapes, on random masks.

use proptest::prelude::*;
use siltworks::{CellPos, CellRect, Mesh, Point, Tolerance};

use crate::properties::config;

/// Noise of any density, in blocks of any size, with discs cut out of it or added.
fn masks() -> impl Strategy<Value = (CellRect, Vec<bool>)> {
    (1..40_u32, 1..40_u32, 0.0..=1.0, 1..5_i32).prop_flat_map(|(width, height, share, block)| {
        let rect = CellRect::at(CellPos::new(-7, 1_000_000), width, height);
        let noise = prop::collection::vec(prop::bool::weighted(share), rect.area() as usize);
        let discs = prop::collection::vec((0..40_i32, 0..40_i32, 1..200_i32, any::<bool>()), 0..4);
        (noise, discs).prop_map(move |(noise, discs)| {
            let local = CellRect::sized(width, height);
            let cells = local.cells().map(|CellPos { x, y }| {
                let disc =
                    discs.iter().find(|(a, b, reach, _)| (x - a).pow(2) + (y - b).pow(2) < *reach);
                disc.map_or(noise[local.index_of(CellPos::new(x / block, y / block))], |disc| {
                    disc.3
                })
            });
            (rect, cells.collect())
        })
    })
}

fn edges(ring: &[Point]) -> impl Iterator<Item = [Point; 2]> + Clone {
    ring.iter().zip(ring.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// Positive if the point is on the edge's right. It is exact, as all points are quarters.
fn side([from, to]: [Point; 2], point: Point) -> f64 {
    (to.x - from.x) * (point.y - from.y) - (to.y - from.y) * (point.x - from.x)
}

fn area(ring: &[Point]) -> f64 {
    edges(ring).map(|edge| side(edge, ring[0])).sum::<f64>() / 2.0
}

fn distance([from, to]: [Point; 2], point: Point) -> f64 {
    let ([x, y], [right, down]) =
        ([point.x - from.x, point.y - from.y], [to.x - from.x, to.y - from.y]);
    let along = ((x * right + y * down) / (right * right + down * down)).clamp(0.0, 1.0);
    (x - along * right).hypot(y - along * down)
}

fn meet(a: [Point; 2], b: [Point; 2]) -> bool {
    let parts = |a, b: [Point; 2]| side(a, b[0]) * side(a, b[1]) < 0.0;
    let ends_on = |a, b: [Point; 2]| b.iter().any(|&end| distance(a, end) < 1e-9);
    parts(a, b) && parts(b, a) || ends_on(a, b) || ends_on(b, a)
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_mesh_is_valid_and_covers_its_cells_within_its_tolerance((rect, cells) in masks(), quarters in 0..=16_u8) {
        let tolerance = Tolerance::from_cells(f32::from(quarters) / 4.0);
        let is_matter = |pos| rect.contains(pos) && cells[rect.index_of(pos)];
        let Mesh { contours, outlines, triangles, parts } = Mesh::new(rect, is_matter, tolerance);
        let within = f64::from(tolerance.cells());

        // Every island stays an island and every hole a hole, and no two edges meet but in a corner.
        assert_eq!(contours.len(), outlines.len());
        for (contour, outline) in contours.iter().zip(&outlines) {
            assert!(area(contour) * area(outline) > 0.0);
            assert!(contour.iter().all(|&it| edges(outline).any(|edge| distance(edge, it) <= within)));
        }
        let all: Vec<_> = outlines.iter().flat_map(|outline| edges(outline)).collect();
        for (nth, &a) in all.iter().enumerate() {
            for &b in &all[..nth] {
                assert!(a[0] == b[1] || a[1] == b[0] || !meet(a, b), "{a:?} meets {b:?}");
            }
        }

        let enclosed: f64 = outlines.iter().map(|it| area(it)).sum();
        assert!(triangles.iter().all(|it| area(it) > 0.0));
        assert_eq!(triangles.iter().map(|it| area(it)).sum::<f64>(), enclosed);
        assert_eq!(parts.iter().map(|it| area(it)).sum::<f64>(), enclosed);
        assert!(parts.iter().all(|part| edges(part).all(|edge| part.iter().all(|&it| side(edge, it) >= 0.0))));

        for pos in rect.grown(2).cells() {
            let middle = Point::middle_of(pos);
            let is_covered = parts.iter().any(|part| edges(part).all(|edge| side(edge, middle) >= 0.0));
            let is_near_outline = || all.iter().any(|&edge| distance(edge, middle) < within - 0.25);
            assert!(is_covered == is_matter(pos) || is_near_outline(), "at {pos}");
        }
    }
}

#[test]
fn a_box_keeps_its_four_corners_however_thin() {
    for (width, height) in [(1, 1), (200, 1), (2, 90), (12, 12)] {
        let mesh = Mesh::new(CellRect::sized(width, height), |_| true, Tolerance::from_cells(4.0));
        assert_eq!((mesh.outlines[0].len(), area(&mesh.parts[0])), (4, f64::from(width * height)));
    }
}

#[test]
fn a_slope_is_one_edge_and_not_a_staircase() {
    for run in (3..50).step_by(4) {
        let rect = CellRect::sized(10 * run as u32, 100);
        let mesh = Mesh::new(rect, |pos| pos.x * 10 / run <= pos.y, Tolerance::default());
        let is_long = |[from, to]: [Point; 2]| to.y - from.y > 80.0 && to.x > from.x;
        assert!(
            mesh.contours[0].len() > 50 && edges(&mesh.outlines[0]).any(is_long),
            "{:?}",
            mesh.outlines
        );
    }
}
