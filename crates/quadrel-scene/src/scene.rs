use std::time::Duration;

use quadrel_paint::{Draw, Frame, Pixel, Store};
use quadrel_world::{
    Area, Color, Corner, Edit, Ground, History, Hit, ScreenPos, Sculpt, World, WorldPos, WorldRect, WorldVec,
};

use crate::overlay::Highlight;
use crate::pictures::{Images, Pictures};
use crate::stage::Stage;
use crate::terrain::{Terrain, Workshop};
use crate::{Camera, CameraBounds, Style, View, extent, premultiplied};

/// The ground under a point of the picture. It has all the fields of a [`Hit`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    /// The map's index in [`World::maps`].
    pub map: usize,
    /// The point, in that map's own coordinates.
    pub hit: Hit,
}

impl std::ops::Deref for Pick {
    type Target = Hit;

    fn deref(&self) -> &Hit {
        &self.hit
    }
}

/// A world and its images, ready to be drawn.
///
/// Where a method takes a `map`, that is an index in [`World::maps`]: 0 for a single map.
pub struct Scene {
    /// How it is drawn.
    pub style: Style,
    /// How far its tile animations have played.
    pub time: Duration,
    /// A cell to mark, by its true shape.
    pub highlight: Option<Pick>,
    world: World,
    history: History<usize>,
    pictures: Pictures,
    store: Store,
    /// One for each map, once a frame or a pick has needed them.
    stages: Vec<Stage>,
    /// The style that the stages were made for.
    staged_style: Style,
    marker: Highlight,
    draws: Vec<Draw>,
}

impl Scene {
    /// A scene of a map or a world. Nothing is built until a frame shows it.
    pub fn new(world: impl Into<World>, images: Images) -> Self {
        let mut store = Store::default();
        Self {
            style: Style::default(),
            time: Duration::ZERO,
            highlight: None,
            world: world.into(),
            history: History::default(),
            pictures: Pictures::new(images),
            marker: Highlight::new(&mut store),
            store,
            stages: Vec::new(),
            staged_style: Style::default(),
            draws: Vec::new(),
        }
    }

    /// Its maps.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Its maps, to change in any way. What is on screen is built again for the next frame.
    pub fn world_mut(&mut self) -> &mut World {
        self.release();
        self.stages.clear();
        &mut self.world
    }

    /// A map's heights and corner colours, if it has any.
    pub fn ground(&self, map: usize) -> Option<&Ground> {
        self.world.maps.get(map)?.map.ground.as_ref()
    }

    /// The area of its whole picture as it is turned, in world pixels. Where there is height, that holds the ground
    /// and what stands on it, and finding it looks at every tile.
    pub fn bounds(&self) -> WorldRect {
        extent::bounds(&self.world, &self.style)
    }

    /// The nearest ground at `position` in the picture of `view`. Where maps overlap, the nearest wins, then the upper.
    ///
    /// It sees through water, and through cells with no tile unless there is nothing behind them.
    pub fn pick(&mut self, view: &View, position: ScreenPos) -> Option<Pick> {
        self.stage();
        let Self { world, stages, pictures, store, .. } = self;
        let each = world.maps.iter().zip(stages).enumerate().filter_map(|(map, (placed, stage))| {
            let hit = stage
                .pick(&mut Workshop { map: &placed.map, pictures, store }, view.to_world(position) - placed.offset)?;
            Some(Pick { map, hit })
        });
        each.max_by(|a, b| a.height.total_cmp(&b.height))
    }

    /// Where a point shows, in world pixels, given its place on a flat, unturned map and its height in pixels.
    pub fn project(&mut self, map: usize, position: WorldPos, height: f64) -> Option<WorldPos> {
        self.stage();
        let placed = self.world.maps.get(map)?;
        Some(
            self.stages[map].land(&placed.map).projection.transform_point(position)
                + placed.offset
                + self.stages[map].offset
                - WorldVec::new(0.0, height),
        )
    }

    /// Turns the view clockwise by `quarters` more, keeping the ground in the middle of the camera's picture there.
    pub fn turn(&mut self, camera: &mut Camera, quarters: i32) {
        let view = camera.view();
        let middle = self.pick(&view, view.to_screen(camera.center()));
        self.style.turn = (i32::from(self.style.turn) + quarters % 4).rem_euclid(4) as u8;
        let bounds = self.bounds();
        camera.set_bounds(match camera.bounds() {
            CameraBounds::None => CameraBounds::None,
            CameraBounds::Center(_) => CameraBounds::Center(bounds),
            CameraBounds::View(_) => CameraBounds::View(bounds),
        });
        camera.look_at(
            middle.and_then(|pick| self.project(pick.map, pick.position, pick.height)).unwrap_or(bounds.center()),
        );
    }

    /// Changes heights, as [`Ground::sculpt`] describes. A map that is flat first gets [`Ground::level`].
    pub fn sculpt(&mut self, map: usize, area: &Area, change: Sculpt, slope_limit: Option<f64>) {
        self.edit(map, |ground| ground.sculpt(area, change, slope_limit));
    }

    /// Changes corner colours. A map that is flat first gets [`Ground::level`].
    pub fn paint(&mut self, map: usize, area: &Area, color: Color) {
        self.edit(map, |ground| ground.paint(area, color));
    }

    fn edit(&mut self, map: usize, plan: impl FnOnce(&Ground) -> Edit) {
        if self.ground(map).is_none()
            && let Some(placed) = self.world_mut().maps.get_mut(map)
        {
            placed.map.ground = Some(Ground::level(&placed.map));
        }
        if let Some(edit) = self.ground(map).map(plan) {
            self.apply(map, &edit);
            self.history.record(map, edit);
        }
    }

    /// Takes back the last sculpt or paint. Returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.history.undo().map(|(map, edit)| self.apply(map, &edit)).is_some()
    }

    /// Makes again what was last undone. Returns whether there was anything.
    pub fn redo(&mut self) -> bool {
        self.history.redo().map(|(map, edit)| self.apply(map, &edit)).is_some()
    }

    /// Makes a change that [`Self::undo`] will not know of. Only what it touches is built again.
    pub fn apply(&mut self, map: usize, edit: &Edit) {
        let Self { world, stages, pictures, store, staged_style, .. } = self;
        let Some(placed) = world.maps.get_mut(map) else { return };
        placed.map.ground.iter_mut().for_each(|ground| ground.apply(edit));
        if let Some(stage) = stages.get_mut(map) {
            stage.forget(&mut Workshop { map: &placed.map, pictures, store }, staged_style, edit);
        }
    }

    /// Multiplies the colour of each corner of a map's [`Ground`] that `view` shows by what `tint` gives for it.
    ///
    /// No mesh is built again and there is nothing to undo, so it suits fog or a range marker. Call it for each frame:
    /// ground that comes into view or is edited has no tint until the next call. White removes it.
    pub fn recolor(&mut self, map: usize, view: &View, mut tint: impl FnMut(Corner) -> Color) {
        self.stage();
        let Self { world, stages, pictures, store, style, .. } = self;
        if let (Some(placed), Some(stage)) = (world.maps.get(map), stages.get_mut(map)) {
            let shop = &mut Workshop { map: &placed.map, pictures, store };
            stage.recolor(shop, &view.relative_to(placed.offset), style, |corner| premultiplied(tint(corner)));
        }
    }

    /// The frame that shows `view`, for a back end to draw.
    pub fn frame(&mut self, view: &View) -> Frame<'_> {
        self.stage();
        if self.pictures.play(&mut self.store, self.time.as_millis() as u64) {
            self.release();
        }
        let Self { world, stages, style, pictures, store, draws, .. } = self;
        draws.clear();
        let mut depth_reach = 1.0;
        for (placed, stage) in world.maps.iter().zip(stages.iter_mut()) {
            stage.draw(
                &mut Workshop { map: &placed.map, pictures, store },
                &view.relative_to(placed.offset),
                style,
                draws,
            );
            depth_reach = Terrain::depth_reach(stage.land(&placed.map), view).max(depth_reach);
        }
        if let Some(pick) = self.highlight
            && let (Some(placed), Some(stage)) = (world.maps.get(pick.map), stages.get(pick.map))
        {
            let (view, map) = (view.relative_to(placed.offset + stage.offset), &placed.map);
            draws.extend(
                self.marker
                    .draws(store, &view, stage.land(map), pick.cell, stage.bias(map, &view))
                    .into_iter()
                    .flatten(),
            );
        }
        let (size, clear) = (view.size.to_array(), self.background());
        Frame { size, clear, draws: &self.draws, depth_reach: depth_reach as f32, store: &self.store }
    }

    fn background(&self) -> Pixel {
        let Some(base) = self.style.background else { return Pixel::CLEAR };
        let own = self.world.maps.iter().find_map(|placed| placed.map.background);
        own.map_or(Pixel::CLEAR, premultiplied).over(premultiplied(base))
    }

    /// Makes the stages, if there are none or the style now calls for others.
    fn stage(&mut self) {
        let (now, before) = (&self.style, &self.staged_style);
        if self.stages.is_empty()
            || (now.shapes, now.fill, now.turn) != (before.shapes, before.fill, before.turn)
            || now.visibility != before.visibility
        {
            self.release();
            let each = self.world.maps.iter().zip(extent::projections(&self.world, self.style.turn));
            self.stages = each.map(|(placed, projection)| Stage::new(&placed.map, &self.style, projection)).collect();
            self.staged_style = self.style.clone();
        }
    }

    fn release(&mut self) {
        self.world
            .maps
            .iter()
            .zip(&mut self.stages)
            .for_each(|(placed, stage)| stage.release(&placed.map, &mut self.store));
    }
}
