/// What a cell or a tile object shows: a global tile id, and how the tile is flipped.
///
/// The bits are those of Tiled's files.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Tile(pub u32);

impl Tile {
    /// No tile.
    pub const EMPTY: Self = Self(0);
    /// Mirrors left and right.
    pub const FLIP_X: u32 = 1 << 31;
    /// Mirrors top and bottom.
    pub const FLIP_Y: u32 = 1 << 30;
    /// Swaps x and y before the other flips. On a hexagonal map, turns by 60° instead.
    pub const FLIP_DIAGONAL: u32 = 1 << 29;
    /// Turns by 120° on a hexagonal map.
    pub const TURN_120: u32 = 1 << 28;
    /// The largest global id.
    pub const MAX_GID: u32 = Self::TURN_120 - 1;

    /// The global id: a tileset's first id plus the tile's id within it. 0 is no tile.
    pub const fn gid(self) -> u32 {
        self.0 & Self::MAX_GID
    }

    /// Whether there is no tile.
    pub const fn is_empty(self) -> bool {
        self.gid() == 0
    }

    /// Whether `flag`, one of this type's constants, is set.
    pub const fn has(self, flag: u32) -> bool {
        self.0 & flag != 0
    }

    /// Another tile with the same flips.
    pub const fn with_gid(self, gid: u32) -> Self {
        Self(self.0 & !Self::MAX_GID | gid & Self::MAX_GID)
    }
}
