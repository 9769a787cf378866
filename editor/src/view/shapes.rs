//! Joints, and the overlays that show what the solver sees.

use std::collections::BTreeMap;

use egui::{Color32, Painter, Shape, Stroke};
use siltworks::{Body, BodyId, CellRect, JointKind, Mesh, Point, Rgb, Tolerance, World};

use super::camera::Lens;
use crate::theme;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layer {
    Contours,
    Triangles,
    Parts,
    Outlines,
    Terrain,
    Contacts,
    Sleep,
}

impl Layer {
    /// In the order in which they are drawn, each with its label and what it counts.
    pub(crate) const ALL: [(Self, &str, &str); 7] = [
        (Self::Contours, "Raw contours", "vertices"),
        (Self::Triangles, "Triangles", "count"),
        (Self::Parts, "Convex parts", "count"),
        (Self::Outlines, "Simplified outlines", "vertices"),
        (Self::Terrain, "Terrain colliders", "edges"),
        (Self::Contacts, "Contacts", "count"),
        (Self::Sleep, "Sleeping bodies", "count"),
    ];

    pub(crate) fn color(self) -> Color32 {
        match self {
            Self::Contours => Color32::WHITE,
            Self::Triangles => theme::SERIES[4],
            Self::Parts => theme::SERIES[0],
            Self::Outlines => theme::DIFFERENT,
            Self::Terrain => theme::SERIES[3],
            Self::Contacts => Color32::from_rgb(255, 60, 50),
            Self::Sleep => Color32::from_rgb(110, 130, 220),
        }
    }
}

/// What a mesh was made from, as far as that can be told without reading the cells.
type Likeness = (CellRect, usize, f32, Tolerance);

#[derive(Default)]
pub(crate) struct ShapeOverlays {
    /// By [`Layer`]: if it is on, how much of it was in view on the last frame.
    pub(crate) counts: [Option<usize>; Layer::ALL.len()],
    /// Of the bodies in view.
    meshes: BTreeMap<BodyId, (Likeness, Mesh)>,
}

impl ShapeOverlays {
    pub(crate) fn draw(&mut self, painter: &Painter, lens: Lens, world: &World) {
        draw_joints(painter, lens, world);
        if self.counts.iter().all(Option::is_none) {
            return self.meshes.clear();
        }
        let visible = lens.visible(world.bounds());
        let bodies = world.bodies().filter(|body| body.bounds().meets(visible));
        let mut old = std::mem::take(&mut self.meshes);
        for body in bodies.clone() {
            let likeness = (body.homes(), body.cell_count(), body.mass(), world.tolerance());
            let kept = old.remove(&body.id()).filter(|(old, _)| *old == likeness);
            self.meshes.insert(
                body.id(),
                kept.unwrap_or_else(|| (likeness, body.mesh(world.tolerance()))),
            );
        }
        let meshes: Vec<_> = bodies.zip(self.meshes.values().map(|(_, mesh)| mesh)).collect();
        let before = self.counts;
        for ((layer, ..), count) in Layer::ALL.into_iter().zip(&mut self.counts) {
            *count = count.map(|_| draw_layer(layer, painter, lens, world, &meshes));
        }
        // The panel that shows them has been drawn already.
        if self.counts != before {
            painter.ctx().request_repaint();
        }
    }
}

/// Gives the number of things drawn.
fn draw_layer(
    layer: Layer,
    painter: &Painter,
    lens: Lens,
    world: &World,
    meshes: &[(&Body, &Mesh)],
) -> usize {
    let (stroke, mut count) = (Stroke::new(1.0, layer.color()), 0);
    let placed =
        |body: &Body, ring: &[Point]| ring.iter().map(|&it| lens.pos_of(body.locate(it))).collect();
    let mut ring = |body, ring: &[Point], counted: usize| {
        // As one path, a sliver's corners would be drawn as long spikes.
        let corners: Vec<_> = placed(body, ring);
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        painter.extend(edges.map(|(&from, &to)| Shape::line_segment([from, to], stroke)));
        count += counted;
    };
    for &(body, mesh) in meshes {
        match layer {
            Layer::Contours => mesh.contours.iter().for_each(|it| ring(body, it, it.len())),
            Layer::Outlines => mesh.outlines.iter().for_each(|it| ring(body, it, it.len())),
            Layer::Triangles => mesh.triangles.iter().for_each(|it| ring(body, it, 1)),
            Layer::Parts => mesh.parts.iter().for_each(|it| ring(body, it, 1)),
            Layer::Sleep if !body.is_awake() => {
                let fill = |part: &Vec<_>| {
                    Shape::convex_polygon(
                        placed(body, part),
                        layer.color().gamma_multiply(0.6),
                        Stroke::NONE,
                    )
                };
                painter.extend(mesh.parts.iter().map(fill));
                (0..)
                    .zip(&mesh.outlines)
                    .for_each(|(nth, it)| ring(body, it, usize::from(nth == 0)));
            }
            _ => {}
        }
    }
    if layer == Layer::Terrain {
        let edges = world.terrain_edges().map(|ends| ends.map(|end| lens.pos_of(end)));
        for ends in edges.filter(|ends| lens.view.intersects(egui::Rect::from_points(ends))) {
            painter.line_segment(ends, (1.5, layer.color()));
            count += 1;
        }
    }
    if layer == Layer::Contacts {
        for contact in world.contacts().filter(|it| lens.view.contains(lens.pos_of(it.point))) {
            let (at, normal) = (lens.pos_of(contact.point), egui::Vec2::from(contact.normal) * 6.0);
            painter.line_segment([at - normal, at + normal], stroke);
            painter.rect_filled(
                egui::Rect::from_center_size(at, egui::Vec2::splat(4.0)),
                0.0,
                layer.color(),
            );
            count += 1;
        }
    }
    count
}

fn draw_joints(painter: &Painter, lens: Lens, world: &World) {
    let color = theme::color(Rgb(siltworks::Painter::JOINT_COLOR));
    for (joint, ends) in world.joints() {
        let ([from, to], rim) = (ends.map(|end| lens.pos_of(end)), (1.0, Color32::BLACK));
        painter.line_segment(
            [from, to],
            (1.5, if joint.kind == JointKind::Grip { Color32::WHITE } else { color }),
        );
        match joint.kind {
            JointKind::Pin => {
                let head = egui::Rect::from_center_size(to, egui::Vec2::splat(6.0));
                painter.rect(head, 0.0, color, rim, egui::StrokeKind::Outside)
            }
            JointKind::Hinge => painter.circle(to, 3.5, color, rim),
            JointKind::Rope | JointKind::Grip => painter.circle(from, 2.0, color, rim),
        };
    }
}
