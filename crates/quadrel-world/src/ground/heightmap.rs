use super::{Corner, Ground};
use crate::{CellRect, Map, WorldRect};

/// A grid of 16-bit heights, row by row. An 8-bit sample is held as 257 times its value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heightmap {
    size: [u32; 2],
    samples: Vec<u16>,
}

impl Heightmap {
    /// Gives `None` unless there are width × height samples, and at least one.
    pub fn new(size: [u32; 2], samples: Vec<u16>) -> Option<Self> {
        (!samples.is_empty() && samples.len() as u64 == u64::from(size[0]) * u64::from(size[1]))
            .then_some(Self { size, samples })
    }

    /// Its width and height in samples.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Its samples.
    pub fn samples(&self) -> &[u16] {
        &self.samples
    }

    /// Its samples, to change.
    pub fn samples_mut(&mut self) -> &mut [u16] {
        &mut self.samples
    }

    /// Ground for `map`, rising `scale` pixels for each 8-bit step, and 1/257 of that for each 16-bit one.
    ///
    /// One sample for each corner of the grid, or for each hexagon, is used as it is. Any other size, and any
    /// staggered map, is resampled over the map's bounds. One that fits an infinite map's stated size starts at
    /// cell 0, 0, wherever its tiles are.
    pub fn to_ground(&self, map: &Map, scale: f64) -> Ground {
        let level = Ground::level(map);
        let stated = [map.grid.spec().columns, map.grid.spec().rows];
        let fits = self.size == stated || self.size == stated.map(|side| side + 1);
        let cells = if fits { CellRect::from_size(stated.map(|side| side as i32).into()) } else { level.cells() };
        let last = self.size.map(|side| f64::from(side - 1));
        let bounds = map.grid.bounds(cells);
        let one_each = level.sites().sides() == 6 && cells.size().to_u32().to_array() == self.size;
        let share = |at: [f64; 2], area: WorldRect| {
            [0, 1].map(|a| (at[a] - area.min.to_array()[a]) * last[a] / area.size().to_array()[a])
        };
        Ground::from_fn(map, scale / 257.0, |corner: Corner| match () {
            () if one_each => self.sample((corner - cells.min.cast_unit()).to_f64().to_array()),
            () if level.sites().are_cells() => {
                self.sample(share(corner.to_f64().to_array(), cells.to_f64().cast_unit()))
            }
            () => self.sample(share(level.position_of(corner).to_array(), bounds)),
        })
    }

    /// Bilinear, at a position in samples. Past an edge, that edge counts.
    fn sample(&self, position: [f64; 2]) -> u16 {
        let [x, y] = position.map(|at| at.max(0.0));
        let [width, height] = self.size.map(|side| side as usize);
        let at =
            |column: usize, row: usize| f64::from(self.samples[row.min(height - 1) * width + column.min(width - 1)]);
        let (column, row) = (x as usize, y as usize);
        let across = |row: usize| at(column, row) + (at(column + 1, row) - at(column, row)) * (x - column as f64);
        (across(row) + (across(row + 1) - across(row)) * (y - row as f64) + 0.5) as u16
    }
}
