use foldhash::HashSet;

use super::field::{Field, block_of};
use super::{Ground, Site};
use crate::{Cell, Color};

/// A cell's four values, before and after.
pub(super) type Change<T> = (Cell, [[T; 4]; 2]);

/// A change that can be undone. It is made by [`Ground::sculpt`] or [`Ground::paint`], and does nothing until applied.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Edit {
    pub(super) heights: Vec<Change<u16>>,
    pub(super) colors: Vec<Change<Color>>,
}

impl Edit {
    /// The edit that undoes this one.
    pub fn reversed(&self) -> Self {
        fn reverse<T: Copy>(changes: &[Change<T>]) -> Vec<Change<T>> {
            changes.iter().map(|&(cell, [before, after])| (cell, [after, before])).collect()
        }
        Self { heights: reverse(&self.heights), colors: reverse(&self.colors) }
    }

    /// The cells whose heights it changes.
    pub fn reshaped(&self) -> impl Iterator<Item = Cell> + Clone {
        self.heights.iter().map(|(cell, _)| *cell)
    }

    /// The cells whose heights or colours it changes.
    pub fn cells(&self) -> impl Iterator<Item = Cell> {
        self.reshaped().chain(self.colors.iter().map(|(cell, _)| *cell))
    }

    /// Whether it changes nothing.
    pub fn is_empty(&self) -> bool {
        self.cells().next().is_none()
    }
}

impl Ground {
    /// Makes the change.
    pub fn apply(&mut self, edit: &Edit) {
        let (mut heights, mut colors) = (
            std::mem::replace(&mut self.heights, Field::new(0)),
            std::mem::replace(&mut self.colors, Field::new(Color::WHITE)),
        );
        for block in self.write(&mut heights, &edit.heights) {
            self.peaks.update(block, &heights);
        }
        self.write(&mut colors, &edit.colors);
        (self.heights, self.colors) = (heights, colors);
    }

    /// Returns the blocks that it wrote to.
    fn write<T: Copy + PartialEq>(&self, field: &mut Field<T>, changes: &[Change<T>]) -> HashSet<Cell> {
        let inside = changes.iter().filter(|(cell, _)| self.cells.contains(*cell));
        let changed: Vec<(Site, [T; 4])> = inside.map(|&(cell, [_, after])| (self.sites.site(cell), after)).collect();
        // Neighbours that share a corner must keep what they had.
        let mut seen: HashSet<Site> = changed.iter().map(|(site, _)| *site).collect();
        let around = changed
            .iter()
            .flat_map(|(site, _)| (0..9).map(move |index| *site + euclid::vec2(index % 3 - 1, index / 3 - 1)));
        let others = around.filter(|&site| self.cells.contains(self.sites.cell(site)) && seen.insert(site));
        let others: Vec<_> = others.map(|site| (site, field.get(self.owners(site)))).collect();
        changed.iter().for_each(|&(site, values)| field.share(self.owners(site), values));
        changed.iter().chain(&others).for_each(|&(site, values)| field.keep(self.owners(site), values));
        seen.iter().flat_map(|&site| self.owners(site)).map(block_of).collect()
    }
}

/// Edits that have been made, each with a note of the caller's, such as which map it was made to.
#[derive(Clone, Debug)]
pub struct History<T> {
    done: Vec<(T, Edit)>,
    undone: Vec<(T, Edit)>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { done: Vec::new(), undone: Vec::new() }
    }
}

impl<T: Copy> History<T> {
    /// Notes an edit that has just been applied. What had been undone can no longer be redone.
    pub fn record(&mut self, note: T, edit: Edit) {
        if !edit.is_empty() {
            self.done.push((note, edit));
            self.undone.clear();
        }
    }

    /// The edit to apply to go back a step.
    pub fn undo(&mut self) -> Option<(T, Edit)> {
        self.undone.push(self.done.pop()?);
        self.undone.last().map(|(note, edit)| (*note, edit.reversed()))
    }

    /// The edit to apply to go forward a step.
    pub fn redo(&mut self) -> Option<(T, Edit)> {
        self.done.push(self.undone.pop()?);
        self.done.last().cloned()
    }
}
