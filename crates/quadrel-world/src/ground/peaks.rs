//! The highest height in each block of cells, each 2×2 of blocks, and so on up. Culling and picking skip by it.

use foldhash::HashMap;

use super::field::{Field, block_of};
use crate::{Cell, CellRect};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Peaks {
    /// Nodes are counted from this block, so that the top level has only one.
    first: Cell,
    last: Cell,
    levels: Vec<HashMap<Cell, u16>>,
}

impl Peaks {
    pub fn new(area: CellRect, heights: &Field<u16>) -> Self {
        let (first, last) = (block_of(area.min), block_of(area.max));
        let span = (last.x - first.x).max(last.y - first.y).max(1);
        let mut peaks = Self { first, last, levels: vec![HashMap::default(); span.ilog2() as usize + 2] };
        heights.blocks().for_each(|block| peaks.update(block, heights));
        peaks
    }

    pub fn update(&mut self, block: Cell, heights: &Field<u16>) {
        let (mut node, mut peak) = ((block - self.first).to_point(), heights.values_in(block).max().unwrap_or(0));
        for level in &mut self.levels {
            if level.insert(node, peak) == Some(peak) {
                return;
            }
            let siblings = [(0, 0), (1, 0), (0, 1), (1, 1)].map(|(x, y)| Cell::new(node.x ^ x, node.y ^ y));
            peak = siblings.iter().filter_map(|sibling| level.get(sibling).copied()).max().unwrap_or(0);
            node = node.map(|index| index >> 1);
        }
    }

    pub fn highest(&self) -> u16 {
        self.levels.last().and_then(|top| top.get(&Cell::zero()).copied()).unwrap_or(0)
    }

    /// No value stored for the cells from `min` to `max`, both included, is higher than this.
    #[inline]
    pub fn over(&self, min: Cell, max: Cell) -> u16 {
        let [min, max] = [min, max].map(|cell| block_of(cell).clamp(self.first, self.last) - self.first);
        // The lowest level at which the area is at most two nodes across.
        let level = (u32::BITS - (((max.x - min.x).max(max.y - min.y).max(1) - 1) as u32).leading_zeros()) as usize;
        let Some(nodes) = self.levels.get(level) else { return self.highest() };
        let mut peak = 0;
        for y in min.y >> level..=max.y >> level {
            for x in min.x >> level..=max.x >> level {
                peak = nodes.get(&Cell::new(x, y)).map_or(peak, |&node| peak.max(node));
            }
        }
        peak
    }
}
