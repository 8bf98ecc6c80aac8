//! A value at each corner of each cell, stored once where neighbours agree.

use foldhash::HashMap;

use crate::{Cell, CellRect};

pub(super) const SHIFT: u32 = 4;
const SIDE: i32 = 1 << SHIFT;

#[derive(Clone, Debug, PartialEq)]
struct Block<T> {
    /// Each cell's corner 0.
    shared: [T; (SIDE * SIDE) as usize],
    /// The cells whose corners are not all the shared ones, by rising index.
    split: Vec<(u8, [T; 4])>,
}

/// Only the blocks that differ from `plain` take memory.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Field<T> {
    blocks: HashMap<Cell, Box<Block<T>>>,
    plain: T,
}

pub(super) fn block_of(cell: Cell) -> Cell {
    Cell::new(cell.x >> SHIFT, cell.y >> SHIFT)
}

fn index_of(cell: Cell) -> u8 {
    ((cell.y & (SIDE - 1)) * SIDE + (cell.x & (SIDE - 1))) as u8
}

impl<T: Copy + PartialEq> Field<T> {
    pub fn new(plain: T) -> Self {
        Self { blocks: HashMap::default(), plain }
    }

    /// With `value` at corner 0 of each cell in `area`, and no splits.
    pub fn from_fn(plain: T, area: CellRect, mut value: impl FnMut(Cell) -> T) -> Self {
        let (mut field, first, last) = (Self::new(plain), block_of(area.min), block_of(area.max));
        for key in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| Cell::new(x, y))) {
            let shared = std::array::from_fn(|index| {
                let cell = key * SIDE + euclid::vec2(index as i32 % SIDE, index as i32 / SIDE);
                if area.contains(cell) { value(cell) } else { plain }
            });
            if shared.iter().any(|value| *value != plain) {
                field.blocks.insert(key, Box::new(Block { shared, split: Vec::new() }));
            }
        }
        field
    }

    pub fn shared(&self, cell: Cell) -> T {
        self.blocks.get(&block_of(cell)).map_or(self.plain, |block| block.shared[usize::from(index_of(cell))])
    }

    /// The values of the cell whose corners are corner 0 of each of `owners`. It is the first of them.
    #[inline]
    pub fn get(&self, owners: [Cell; 4]) -> [T; 4] {
        let (key, index) = (block_of(owners[0]), index_of(owners[0]));
        let block = self.blocks.get(&key);
        if let Some(Block { split, .. }) = block.map(Box::as_ref)
            && let Ok(found) = split.binary_search_by_key(&index, |(index, _)| *index)
        {
            return split[found].1;
        }
        let value = |owner: Cell| match block {
            _ if block_of(owner) != key => self.shared(owner),
            Some(block) => block.shared[usize::from(index_of(owner))],
            None => self.plain,
        };
        [value(owners[0]), value(owners[1]), value(owners[2]), value(owners[3])]
    }

    fn block_mut(&mut self, cell: Cell) -> &mut Block<T> {
        let plain = || Box::new(Block { shared: [self.plain; (SIDE * SIDE) as usize], split: Vec::new() });
        self.blocks.entry(block_of(cell)).or_insert_with(plain)
    }

    /// Changes what every cell at these corners reads, unless it is split.
    pub fn share(&mut self, owners: [Cell; 4], values: [T; 4]) {
        for (owner, value) in owners.into_iter().zip(values) {
            self.block_mut(owner).shared[usize::from(index_of(owner))] = value;
        }
    }

    /// Makes one cell read `values`, splitting it from its neighbours only if it must.
    pub fn keep(&mut self, owners: [Cell; 4], values: [T; 4]) {
        let (differs, index) = (owners.map(|owner| self.shared(owner)) != values, index_of(owners[0]));
        if differs || self.blocks.contains_key(&block_of(owners[0])) {
            let split = &mut self.block_mut(owners[0]).split;
            let place = split.partition_point(|(other, _)| *other < index);
            let end = place + usize::from(split.get(place).is_some_and(|(other, _)| *other == index));
            split.splice(place..end, differs.then_some((index, values)));
        }
    }

    pub fn blocks(&self) -> impl Iterator<Item = Cell> {
        self.blocks.keys().copied()
    }

    /// Every value that a block stores.
    pub fn values_in(&self, block: Cell) -> impl Iterator<Item = T> {
        let block = self.blocks.get(&block).into_iter();
        block.flat_map(|block| block.shared.iter().chain(block.split.iter().flat_map(|(_, values)| values))).copied()
    }
}
