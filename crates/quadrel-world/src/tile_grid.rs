use foldhash::HashMap;

use crate::{CELL_LIMIT, Cell, CellRect, Tile};

const SHIFT: i32 = 5;
const SIDE: i32 = 1 << SHIFT;

type Chunk = Box<[[Tile; SIDE as usize]; SIDE as usize]>;

/// An endless grid of tiles. Only the 32×32 chunks that hold a tile take memory.
#[derive(Clone, Debug, Default)]
pub struct TileGrid {
    /// Keyed by row and then column, which is also the order of reading.
    chunks: HashMap<(i32, i32), Chunk>,
}

impl TileGrid {
    /// Every cell that can hold a tile.
    pub const EXTENT: CellRect = CellRect::new(Cell::new(-CELL_LIMIT, -CELL_LIMIT), Cell::new(CELL_LIMIT, CELL_LIMIT));

    /// The tile at `cell`.
    pub fn get(&self, cell: Cell) -> Tile {
        let chunk = self.chunks.get(&(cell.y >> SHIFT, cell.x >> SHIFT));
        chunk.map_or(Tile::EMPTY, |chunk| chunk[within_chunk(cell.y)][within_chunk(cell.x)])
    }

    /// Puts `tile` at `cell`.
    pub fn set(&mut self, cell: Cell, tile: Tile) {
        self.set_row(cell, &[tile]);
    }

    /// Puts `tiles` at `start` and the cells to its right. Cells outside [`Self::EXTENT`] stay empty.
    pub fn set_row(&mut self, start: Cell, mut tiles: &[Tile]) {
        let mut cell = start;
        while !tiles.is_empty() && cell.x < CELL_LIMIT {
            let column = within_chunk(cell.x);
            let (run, rest) = tiles.split_at(tiles.len().min(SIDE as usize - column));
            let key = (cell.y >> SHIFT, cell.x >> SHIFT);
            let chunk = if Self::EXTENT.contains(cell) && !all_empty(run) {
                Some(self.chunks.entry(key).or_default())
            } else {
                self.chunks.get_mut(&key)
            };
            if let Some(chunk) = chunk {
                chunk[within_chunk(cell.y)][column..][..run.len()].copy_from_slice(run);
            }
            cell.x += run.len() as i32;
            tiles = rest;
        }
    }

    /// Visits the tiles in `area` row by row, at a cost that follows the chunks in use and not the area.
    pub fn for_each_in(&self, area: CellRect, mut visit: impl FnMut(Cell, Tile)) {
        let Some(area) = area.intersection(&Self::EXTENT) else { return };
        let chunks = self.chunks_in(area);
        for row_of_chunks in chunks.chunk_by(|a, b| a.0.y == b.0.y) {
            let top = row_of_chunks[0].0.y;
            for y in top.max(area.min.y)..(top + SIDE).min(area.max.y) {
                for (corner, chunk) in row_of_chunks {
                    let row = &chunk[within_chunk(y)];
                    for x in corner.x.max(area.min.x)..(corner.x + SIDE).min(area.max.x) {
                        let tile = row[within_chunk(x)];
                        if !tile.is_empty() {
                            visit(Cell::new(x, y), tile);
                        }
                    }
                }
            }
        }
    }

    /// The chunks that meet `area`, each with its first cell, in reading order.
    fn chunks_in(&self, area: CellRect) -> Vec<(Cell, &Chunk)> {
        let rows = area.min.y >> SHIFT..=(area.max.y - 1) >> SHIFT;
        let columns = area.min.x >> SHIFT..=(area.max.x - 1) >> SHIFT;
        let mut keys: Vec<(i32, i32)> = Vec::new();
        if rows.size_hint().0.saturating_mul(columns.size_hint().0) <= self.chunks.len() {
            keys.extend(rows.flat_map(|y| columns.clone().map(move |x| (y, x))));
        } else {
            keys.extend(self.chunks.keys().filter(|(y, x)| rows.contains(y) && columns.contains(x)));
            keys.sort_unstable();
        }
        keys.iter().filter_map(|key| Some((chunk_corner(*key), self.chunks.get(key)?))).collect()
    }

    /// The smallest rectangle that holds every tile, if there is one.
    pub fn bounds(&self) -> Option<CellRect> {
        let mut bounds = CellRect::zero();
        for (&key, chunk) in &self.chunks {
            let corner = chunk_corner(key);
            if bounds.contains_box(&CellRect::new(corner, Cell::new(corner.x + SIDE, corner.y + SIDE))) {
                continue;
            }
            for (y, row) in (corner.y..).zip(chunk.iter()) {
                let filled = |tile: &Tile| !tile.is_empty();
                if let (Some(first), Some(last)) = (row.iter().position(filled), row.iter().rposition(filled)) {
                    let (left, right) = (corner.x + first as i32, corner.x + last as i32 + 1);
                    bounds = bounds.union(&CellRect::new(Cell::new(left, y), Cell::new(right, y + 1)));
                }
            }
        }
        bounds.to_non_empty()
    }

    /// How many cells hold a tile.
    pub fn count(&self) -> usize {
        self.chunks.values().map(|chunk| chunk.as_flattened().iter().filter(|tile| !tile.is_empty()).count()).sum()
    }

    /// The memory that the cells take, in bytes.
    pub fn bytes(&self) -> usize {
        self.chunks.len() * (SIDE * SIDE) as usize * size_of::<Tile>()
    }
}

impl PartialEq for TileGrid {
    fn eq(&self, other: &Self) -> bool {
        let mut same = self.count() == other.count();
        self.for_each_in(Self::EXTENT, |cell, tile| same &= other.get(cell) == tile);
        same
    }
}

fn within_chunk(coordinate: i32) -> usize {
    (coordinate & (SIDE - 1)) as usize
}

fn chunk_corner((row, column): (i32, i32)) -> Cell {
    Cell::new(column << SHIFT, row << SHIFT)
}

fn all_empty(tiles: &[Tile]) -> bool {
    Tile(tiles.iter().fold(0, |bits, tile| bits | tile.0)).is_empty()
}
