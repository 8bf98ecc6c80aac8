//! Plans edits.

use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::edit::Change;
use super::field::Field;
use super::{Corner, Edit, Ground};
use crate::{Cell, Color};

/// What an edit acts on. Whatever is outside the ground is ignored.
#[derive(Clone, Debug, PartialEq)]
pub enum Area {
    /// These corners, in every cell that meets there. The ground stays joined.
    Corners(Vec<Corner>),
    /// These cells alone. They part from their neighbours with a cliff, or a hard edge of colour.
    Cells(Vec<Cell>),
    /// One corner of each of these cells alone, by its index in [`Ground::corners_of`].
    CellCorners(Vec<(Cell, usize)>),
}

/// A change of height.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sculpt {
    /// Up by this many pixels.
    Raise(f64),
    /// Down by this many pixels, but not below 0.
    Lower(f64),
    /// To this height in pixels.
    Flatten(f64),
    /// Towards the mean of the neighbouring corners, by this share from 0 to 1.
    Smooth(f64),
}

/// A cell, and the index of one of its corners.
type Slot = (Cell, usize);
/// A corner and its height before the edit. Cells that agree there move together; across a cliff they do not.
type Knot = ([i32; 2], u16);

impl Ground {
    /// Plans a change of height.
    ///
    /// With a `slope_limit`, neighbours are pulled along until no edge next to a moved corner climbs more than that
    /// many pixels, and no new cliff is made. Cliffs that were there stay.
    pub fn sculpt(&self, area: &Area, change: Sculpt, slope_limit: Option<f64>) -> Edit {
        let mut slots = self.slots(area);
        let mut moved: HashMap<Knot, u16> =
            slots.iter().map(|&slot| self.knot(slot)).map(|knot| (knot, self.target(knot, change))).collect();
        if let Some(limit) = slope_limit {
            [1, -1].into_iter().for_each(|sign| self.pull(&mut moved, (limit / self.step) as u16, sign));
            slots = self.slots(&Area::Corners(moved.keys().map(|&(corner, _)| corner.into()).collect()));
        }
        Edit {
            heights: self.changes(&self.heights, slots, |slot| moved.get(&self.knot(slot)).copied()),
            ..Edit::default()
        }
    }

    /// Plans a change of colour. Its alpha fades the ground.
    pub fn paint(&self, area: &Area, color: Color) -> Edit {
        Edit { colors: self.changes(&self.colors, self.slots(area), |_| Some(color)), ..Edit::default() }
    }

    fn slots(&self, area: &Area) -> Vec<Slot> {
        let all_of = |cell: Cell| [0, 1, 2, 3].map(|index| (cell, index));
        let near = |corner: &&Corner| self.cells.inflate(2, 2).contains(corner.cast_unit());
        let mut slots: Vec<Slot> = match area {
            Area::Corners(corners) => corners.iter().filter(near).flat_map(|&corner| self.cells_at(corner)).collect(),
            Area::Cells(cells) => cells.iter().copied().flat_map(all_of).collect(),
            Area::CellCorners(slots) => slots.clone(),
        };
        slots.retain(|&(cell, index)| self.cells.contains(cell) && index < 4);
        if self.sites.sides() == 6 { slots.into_iter().flat_map(|(cell, _)| all_of(cell)).collect() } else { slots }
    }

    fn knot(&self, (cell, index): Slot) -> Knot {
        (self.corners_of(cell)[index].to_array(), self.read(&self.heights, cell)[index])
    }

    /// By row and then column.
    fn changes<T: Copy + PartialEq>(
        &self,
        field: &Field<T>,
        mut slots: Vec<Slot>,
        value: impl Fn(Slot) -> Option<T>,
    ) -> Vec<Change<T>> {
        slots.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        let each = slots.chunk_by(|a, b| a.0 == b.0).map(|slots| {
            let (cell, before) = (slots[0].0, self.read(field, slots[0].0));
            let mut after = before;
            slots.iter().for_each(|&slot| after[slot.1] = value(slot).unwrap_or(before[slot.1]));
            (cell, [before, after])
        });
        each.filter(|(_, [before, after])| before != after).collect()
    }

    fn target(&self, knot: Knot, change: Sculpt) -> u16 {
        let before = f64::from(knot.1);
        let steps = match change {
            Sculpt::Raise(pixels) => before + pixels / self.step,
            Sculpt::Lower(pixels) => before - pixels / self.step,
            Sculpt::Flatten(pixels) => pixels / self.step,
            Sculpt::Smooth(share) => {
                let neighbours = self.neighbours(knot);
                let mean =
                    neighbours.iter().map(|(_, height)| f64::from(*height)).sum::<f64>() / neighbours.len() as f64;
                before + (mean - before) * share.clamp(0.0, 1.0)
            }
        };
        if steps.is_nan() { knot.1 } else { steps.round() as u16 }
    }

    /// The knots at the other end of each edge that leaves `knot`. A hexagon's are the cells around it.
    fn neighbours(&self, (corner, height): Knot) -> Vec<Knot> {
        let mut found = Vec::with_capacity(8);
        if self.sites.sides() == 6 {
            let around = (0..6).map(|side| self.sites.cell(self.sites.site(corner.into()) + self.sites.across(side).0));
            found.extend(
                around
                    .filter(|cell| self.cells.contains(*cell))
                    .map(|cell| (cell.to_array(), self.heights.shared(cell))),
            );
            return found;
        }
        for (cell, index) in self.cells_at(corner.into()) {
            let (corners, heights) = (self.corners_of(cell), self.read(&self.heights, cell));
            if heights[index] == height {
                found.extend([(index + 1) % 4, (index + 3) % 4].map(|end| (corners[end].to_array(), heights[end])));
            }
        }
        found.sort_unstable();
        found.dedup();
        found
    }

    /// Pulls neighbours up after what rose, with a `sign` of 1, or down after what fell. What has moved already stays.
    fn pull(&self, moved: &mut HashMap<Knot, u16>, limit: u16, sign: i32) {
        let signed = |height: u16| sign * i32::from(height);
        let leaders = moved.iter().filter(|(knot, after)| signed(**after) > signed(knot.1));
        // The highest goes first, so a knot is pulled once, as far as it ever need be.
        let mut queue: BinaryHeap<(i32, Knot)> = leaders.map(|(&knot, &after)| (signed(after), knot)).collect();
        while let Some((height, knot)) = queue.pop() {
            let needed = height - i32::from(limit);
            for neighbour in self.neighbours(knot) {
                if signed(neighbour.1) < needed && !moved.contains_key(&neighbour) {
                    moved.insert(neighbour, (sign * needed) as u16);
                    queue.push((needed, neighbour));
                }
            }
        }
    }
}
