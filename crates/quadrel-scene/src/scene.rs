use std::time::Duration;

use quadrel_paint::{Draw, Frame, Pixel, Store};
use quadrel_world::{Cell, ScreenPos, World, WorldRect};

use crate::overlay::Highlight;
use crate::pictures::{Images, Pictures};
use crate::stage::Stage;
use crate::{Style, View, premultiplied};

/// What is under a point of the picture.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pick {
    /// The map's index in [`World::maps`].
    pub map: usize,
    /// The cell.
    pub cell: Cell,
}

/// A world and its images, ready to be drawn.
pub struct Scene {
    /// How it is drawn.
    pub style: Style,
    /// How far its tile animations have played.
    pub time: Duration,
    /// A cell to mark, by its true shape.
    pub highlight: Option<Pick>,
    world: World,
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

    /// The area of its whole picture, in world pixels.
    pub fn bounds(&self) -> WorldRect {
        self.world.bounds()
    }

    /// The cell at `position` in the picture of `view`, if there is one. Where maps overlap, the upper one wins.
    pub fn pick(&mut self, view: &View, position: ScreenPos) -> Option<Pick> {
        self.stage();
        self.world.maps.iter().zip(&self.stages).enumerate().rev().find_map(|(index, (placed, stage))| {
            let cell = placed.map.grid.cell_at(view.to_world(position) - placed.offset);
            stage.cells.contains(cell).then_some(Pick { map: index, cell })
        })
    }

    /// The frame that shows `view`, for a back end to draw.
    pub fn frame(&mut self, view: &View) -> Frame<'_> {
        self.stage();
        if self.pictures.play(&mut self.store, self.time.as_millis() as u64) {
            self.release();
        }
        let Self { world, stages, style, pictures, store, draws, .. } = self;
        draws.clear();
        for (placed, stage) in world.maps.iter().zip(stages) {
            stage.draw(&placed.map, &view.relative_to(placed.offset), style, pictures, store, draws);
        }
        if let Some(pick) = self.highlight
            && let Some(placed) = world.maps.get(pick.map)
        {
            draws.extend(self.marker.draws(
                store,
                &view.relative_to(placed.offset),
                &placed.map.grid.outline(pick.cell),
            ));
        }
        Frame {
            size: view.size.to_array(),
            clear: self.background(),
            draws: &self.draws,
            depth_reach: 1.0,
            store: &self.store,
        }
    }

    fn background(&self) -> Pixel {
        let Some(base) = self.style.background else { return Pixel::CLEAR };
        let own = self.world.maps.iter().find_map(|placed| placed.map.background);
        own.map_or(Pixel::CLEAR, premultiplied).over(premultiplied(base))
    }

    /// Makes the stages, if there are none or the style now shows other layers.
    fn stage(&mut self) {
        let (now, before) = (&self.style, &self.staged_style);
        if self.stages.is_empty() || now.shapes != before.shapes || now.visibility != before.visibility {
            self.release();
            self.stages = self.world.maps.iter().map(|placed| Stage::new(&placed.map, &self.style)).collect();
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
