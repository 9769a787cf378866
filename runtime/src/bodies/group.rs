//! Bodies that are joined freeze as one at the edge of the live area, and are stored as one beyond it.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::saved::{derived, is_possible_joint};
use super::{Anchor, Bodies, Body, BodyId, Joint, JointId, JointKind, Stamp};
use crate::cells::{Area, CellCode, Parcel, Vitals};
use crate::materials::{MaterialId, Materials};
use crate::space::{CellPos, CellRect};

/// The origin for poses lies on a lattice of this step, and moves when the live area is this far from it.
const ORIGIN_STEP: i32 = 4096;

/// Bodies with the joints between them, outside a world.
#[derive(Default, rkyv::Archive, rkyv::Serialize, rkyv::Deserialize)]
pub(crate) struct Group {
    bodies: Vec<Body>,
    joints: Vec<(JointId, Joint)>,
    damaged: Vec<BodyId>,
}

impl Group {
    /// The bounds of each body. Valid only until it is packed.
    pub(crate) fn places(&self) -> impl Iterator<Item = CellRect> {
        self.bodies.iter().map(Body::bounds)
    }

    /// That of each of its cells.
    pub(crate) fn materials(&self) -> impl Iterator<Item = MaterialId> {
        self.bodies.iter().flat_map(|body| body.block.cells()).map(|(_, material)| material)
    }

    /// After unpacking: with all that follows from the rest, unless no world near these bounds could have held it.
    pub(crate) fn derived(self, bounds: CellRect, materials: &Materials) -> Option<Self> {
        let derived = |mut body: Body| {
            Arc::make_mut(&mut body.block).suit(materials).then_some(())?;
            derived(body, bounds).filter(|body| body.stamp.shown.is_empty())
        };
        let bodies = self.bodies.into_iter().map(derived).collect::<Option<Vec<_>>>()?;
        let is_possible = bodies.is_sorted_by(|a, b| a.id < b.id)
            && self.joints.iter().all(|(_, it)| is_possible_joint(it));
        is_possible.then_some(Self { bodies, ..self })
    }

    /// Takes out the cells that are no longer solid. Gives each with its body, its home and its place.
    pub(crate) fn suit(
        &mut self,
        materials: &Materials,
    ) -> Vec<(BodyId, CellPos, Parcel, CellPos)> {
        let mut lost = Vec::new();
        for Body { id, block, stamp, .. } in &mut self.bodies {
            let loose = block.cells().filter(|&(_, material)| !materials[material].kind.is_solid());
            for (home, _) in loose.collect::<Vec<_>>() {
                lost.push((*id, home, block.parcel(materials, home), stamp.placement.place(home)));
                Arc::make_mut(block).set(home, CellCode::default(), Vitals::default());
                self.damaged.push(*id);
            }
        }
        self.bodies.retain(|body| body.cell_count() > 0);
        lost
    }
}

impl Bodies {
    /// The ids of each group, in order.
    fn groups(&self) -> Vec<Vec<BodyId>> {
        let mut links = BTreeMap::<_, Vec<_>>::new();
        for joint in self.joints.values() {
            if let [Some(first), Some(second)] = joint.bodies() {
                links.entry(first).or_default().push(second);
                links.entry(second).or_default().push(first);
            }
        }
        let mut seen = BTreeSet::new();
        let group_of = |&first: &BodyId| {
            let (mut group, mut pending) = (Vec::new(), vec![first]);
            while let Some(id) = pending.pop() {
                if self.get(id).is_some() && seen.insert(id) {
                    group.push(id);
                    pending.extend(links.get(&id).into_iter().flatten());
                }
            }
            group.sort_unstable();
            group
        };
        self.all.ids().iter().map(group_of).filter(|group| !group.is_empty()).collect()
    }

    /// Their stamps must be out of the grid.
    pub(crate) fn take_groups_outside(&mut self, area: &Area) -> Vec<Group> {
        let mut leaving = self.groups();
        leaving.retain(|ids| ids.iter().all(|&id| !area.meets(self[id].bounds())));
        let (mut groups, mut owners) = (Vec::new(), BTreeMap::new());
        for ids in leaving {
            owners.extend(ids.iter().map(|&id| (id, groups.len())));
            let damaged =
                ids.iter().copied().filter(|id| self.pending.damaged.contains(id)).collect();
            groups.push(Group {
                bodies: ids.into_iter().map(|id| self.remove(id)).collect(),
                joints: Vec::new(),
                damaged,
            });
        }
        let owner =
            |joint: &Joint| joint.bodies().into_iter().find_map(|id| owners.get(&id?).copied());
        for (id, joint) in self.joints.extract_if(.., |_, joint| owner(joint).is_some()) {
            self.pending.are_joints_unsolved = true;
            // The hand lets go of what is left behind.
            let group = owner(&joint).filter(|_| joint.kind != JointKind::Grip);
            group.into_iter().for_each(|nth| groups[nth].joints.push((id, joint)));
        }
        groups
    }

    /// Whether a group is within the limits beside those that are here.
    pub(crate) fn have_room_for_all(&self, group: &Group) -> bool {
        self.iter().len() + group.bodies.len() <= Body::MAX_COUNT
            && self.joints.len() + group.joints.len() <= Joint::MAX_COUNT
            && self.area + group.bodies.iter().map(|it| it.homes().area()).sum::<u64>()
                <= Body::MAX_TOTAL_AREA
            && group.bodies.iter().all(|body| self.get(body.id).is_none())
    }

    pub(crate) fn insert_group(
        &mut self,
        Group { bodies, joints, damaged }: Group,
        materials: &Materials,
    ) {
        for mut body in bodies {
            if damaged.contains(&body.id) {
                body.stamp = Stamp {
                    shown: body.stamp.shown,
                    ..Stamp::new(&body.block, body.stamp.placement)
                };
                self.pending.damaged.insert(body.id);
            }
            // Its materials may have been given other densities.
            body.weigh_anew(materials);
            body.measure_from(self.origin);
            let id = body.id;
            self.insert(body);
            self.rouse(id);
        }
        self.pending.are_joints_unsolved |= !joints.is_empty();
        self.joints.extend(joints);
    }

    /// Freezes each group that has a body or an anchor outside an area, and thaws the others.
    pub(crate) fn freeze_outside(&mut self, area: &Area) {
        let is_outside = |anchor: &Anchor| anchor.body().is_none() && !area.contains(anchor.cell());
        let tethers = self
            .joints
            .values()
            .filter(|it| it.kind != JointKind::Grip && it.anchors.iter().any(is_outside));
        let tethered: BTreeSet<_> = tethers.flat_map(|joint| joint.bodies()).flatten().collect();
        for ids in self.groups() {
            let freezes =
                ids.iter().any(|id| tethered.contains(id) || !area.covers(self[*id].bounds()));
            for id in ids {
                if self[id].is_frozen != freezes {
                    self.edit(id).is_frozen = freezes;
                    self.rouse(id);
                }
            }
        }
    }

    /// Keeps the origin near a place, and says whether it moved. The solver must then be made anew.
    pub(crate) fn keep_origin_near(&mut self, place: CellPos) -> bool {
        let is_far = place.x.abs_diff(self.origin.x).max(place.y.abs_diff(self.origin.y))
            > ORIGIN_STEP as u32;
        if is_far {
            let [x, y] = [place.x, place.y]
                .map(|at| (at + ORIGIN_STEP / 2).div_euclid(ORIGIN_STEP) * ORIGIN_STEP);
            self.origin = CellPos::new(x, y);
            self.all
                .ids()
                .to_vec()
                .into_iter()
                .for_each(|id| self.edit(id).measure_from(CellPos::new(x, y)));
        }
        is_far
    }
}
