//! Makes a chunk's triangles: tops, blended edges and cliffs.

use quadrel_paint::{Mapping, Mesh, Pixel, TextureId, Vertex};
use quadrel_world::{Color, WorldVec};

use super::FINEST_FACET;
use super::drape::{Lying, Skin};
use super::light::{Light, Rgb, lit, times};
use super::survey::{Plot, SIDE, Survey};

/// A cliff repeats its texture at most this often, and stretches it beyond that.
const MOST_BANDS: f64 = 32.0;
/// A cliff that shows its cell's own texture is this much darker.
const BARE_CLIFF: f32 = 0.72;

/// A mesh, and which of the chunk's 17×17 corners each vertex belongs to.
#[derive(Default)]
pub(super) struct Built {
    pub mesh: Mesh,
    pub corners: Vec<u16>,
}

impl Built {
    /// Adds a convex polygon of the plot at `index`. Each vertex comes with the plot's corner that it is over.
    #[inline]
    pub fn add(&mut self, index: usize, plot: &Plot, polygon: impl IntoIterator<Item = (usize, Vertex, Pixel)>) {
        let place = Survey::place(index);
        let first = place.y * (SIDE + 1) + place.x;
        self.mesh.add_fan(polygon.into_iter().map(|(corner, vertex, color)| {
            self.corners
                .push((first + if plot.facet.sides == 4 { [0, 1, SIDE + 2, SIDE + 1][corner] } else { 0 }) as u16);
            (vertex, color)
        }));
    }

    /// Drops the triangles that face away, which at a ridge would fight with those in front.
    ///
    /// One that is nearly edge on stays, because snapping its corners on screen can turn it round.
    pub fn drop_hidden(&mut self, survey: &Survey<'_>) {
        let area = survey.land.ground.sites().cell_area();
        let least_scale = (FINEST_FACET / area.abs()).sqrt() / f64::from(survey.stride);
        let (winding, snap) = (area.signum() as f32, (2.0 * least_scale).recip() as f32 / Mapping::SUBPIXELS);
        let Mesh { vertices, triangles, .. } = &mut self.mesh;
        triangles.retain(|triangle| {
            let [a, b, c] = triangle.map(|corner| euclid::default::Point2D::from(vertices[corner as usize].position));
            let twice_area = (b - a).cross(c - a) * winding;
            twice_area >= 0.0 || -twice_area < 4.0 * snap * ((b - a).length() + (c - a).length())
        });
    }
}

impl Skin {
    #[inline]
    fn vertex(&self, plot: &Plot, corner: usize) -> Vertex {
        plot.vertex(corner, plot.facet.heights[corner], self.uv[corner], self.texture)
    }
}

pub(super) struct Mesher<'a> {
    survey: &'a Survey<'a>,
    light: &'a Light,
    /// The cliff texture, and its height as a share of its width.
    cliff: Option<(TextureId, f64)>,
    /// Whether the map has no tiles, and is coloured by height.
    bare: bool,
    /// For each plot, its corners' own colours, and those colours in the light.
    colors: Vec<([Color; 4], [Pixel; 6])>,
}

impl<'a> Mesher<'a> {
    pub fn new(survey: &'a Survey<'a>, light: &'a Light, cliff: Option<(TextureId, f64)>, bare: bool) -> Self {
        let colors = vec![([Color::WHITE; 4], [Pixel::WHITE; 6]); survey.plots.len()];
        let mut mesher = Self { survey, light, cliff, bare, colors };
        for (index, plot) in survey.inner() {
            let own = survey.land.ground.facet_colors(survey.site(index), survey.stride);
            let mut shaded = [Pixel::WHITE; 6];
            for (corner, shaded) in shaded.iter_mut().enumerate().take(plot.facet.sides) {
                let mut slope = WorldVec::zero();
                if bare || light.needs_normals() {
                    // The mean of the cells around makes shading smooth, and stops at cliffs.
                    let (sum, count) = survey
                        .joined_at(index, corner)
                        .fold((slope, 0.0), |(sum, count), other| (sum + survey.plots[other].slope, count + 1.0));
                    slope = sum / count;
                }
                *shaded = lit(own[corner % 4], mesher.light_on(slope, plot.facet.heights[corner]));
            }
            mesher.colors[index] = (own, shaded);
        }
        mesher
    }

    #[inline]
    fn light_on(&self, slope: WorldVec, height: f64) -> Rgb {
        let normal = if slope == WorldVec::zero() { [0.0, 0.0, 1.0] } else { self.survey.land.ground.normal(slope) };
        let light = self.light.on(normal, height);
        if self.bare { times(light, self.light.relief(normal, height)) } else { light }
    }

    #[inline]
    fn top(&self, built: &mut Built, index: usize, skin: &Skin, color: impl Fn(usize, Pixel) -> Pixel) {
        let plot = &self.survey.plots[index];
        built.add(
            index,
            plot,
            plot.fan().map(|corner| (corner, skin.vertex(plot, corner), color(corner, self.colors[index].1[corner]))),
        );
    }

    /// One draped layer. It also has the cliffs of the cells whose lowest ground it is.
    pub fn layer(&self, layer: usize) -> Built {
        let (mut built, layers) = (Built::default(), &self.survey.layers);
        let spills = self.survey.stride == 1 && layers[layer].iter().flatten().any(|lying| lying.spills.is_some());
        for (index, _) in self.survey.inner() {
            let (own, ground) = (layers[layer][index].as_ref(), |layer: &[Option<Lying>]| {
                layer[index].as_ref().is_some_and(|it| it.covers)
            });
            if let Some(own) = own.filter(|own| own.covers && !layers[..layer].iter().any(|lower| ground(lower))) {
                // Ground that is drawn sunken relies on its neighbours to fill its cell, and at an edge there are none.
                if own.spills.is_some() && !own.opaque {
                    self.top(&mut built, index, &Skin::PLAIN, |_, color| color.tinted(own.mean));
                    self.cliffs(&mut built, index, &Skin::PLAIN, own.mean);
                } else {
                    self.cliffs(&mut built, index, &own.skin, Pixel::WHITE);
                }
            }
            if spills && self.survey.plots[index].solid {
                self.with_spills(&mut built, index, &layers[layer]);
            } else if let Some(own) = own {
                self.top(&mut built, index, &own.skin, |_, color| color);
            }
        }
        built
    }

    /// The plot's own tile, and what the tiles around spill onto it, in the order in which Tiled draws them.
    fn with_spills(&self, built: &mut Built, index: usize, layer: &[Option<Lying>]) {
        let (survey, mut around) = (self.survey, Vec::with_capacity(16));
        around.extend((0..4).flat_map(|corner| survey.joined_at(index, corner)));
        around.sort_unstable_by_key(|&other| {
            survey.land.ground.sites().grid().draw_order(survey.plots[other].facet.cell)
        });
        around.dedup();
        let hidden =
            around.iter().position(|&other| other == index && layer[index].as_ref().is_some_and(|own| own.opaque));
        for (other, lying) in
            around[hidden.unwrap_or(0)..].iter().filter_map(|&other| Some((other, layer[other].as_ref()?)))
        {
            let step = Survey::place(index) - Survey::place(other);
            let spill =
                lying.spills.iter().flat_map(|spills| spills.iter()).find(|(to, _)| *to == step).map(|(_, skin)| skin);
            spill
                .into_iter()
                .chain((other == index).then_some(&lying.skin))
                .for_each(|skin| self.top(built, index, skin, |_, color| color));
        }
    }

    /// The soft edges between one layer's kinds of ground.
    pub fn blends(&self, layer: usize) -> Built {
        let (mut built, layer) = (Built::default(), &self.survey.layers[layer]);
        for (index, _) in self.survey.inner() {
            if let Some(own) = layer[index].as_ref().filter(|own| own.covers) {
                self.blend_in(&mut built, index, layer, own.kind);
            }
        }
        built
    }

    /// Lays each higher kind of ground that touches the plot over it, fading from the corners where it touches.
    fn blend_in(&self, built: &mut Built, index: usize, layer: &[Option<Lying>], mut above: u32) {
        let sides = self.survey.plots[index].facet.sides;
        let at = |corner: usize| {
            self.survey.joined_at(index, corner).filter_map(|other| layer[other].as_ref()).filter(|it| it.covers)
        };
        while let Some(next) = (0..sides).flat_map(at).filter(|other| other.kind > above).min_by_key(|other| other.kind)
        {
            let touches = |corner: usize| at(corner).any(|other| other.kind == next.kind);
            // Such a side is the way along a narrow strip, which fading from both its ends would cover.
            let is_passage = |side: usize| {
                let across = self.survey.across(index, side);
                let joined = |corner: usize| self.survey.joined_at(index, corner).any(|other| other == across);
                let ends = [side, (side + 1) % sides];
                let is_higher = layer[across].as_ref().is_some_and(|other| other.covers && other.kind >= next.kind);
                ends.into_iter().all(touches) && !(is_higher && ends.into_iter().all(joined))
            };
            let color = |corner: usize, color: Pixel| if touches(corner) { color } else { Pixel::CLEAR };
            if (0..sides).all(touches) || (0..sides).any(is_passage) {
                self.rim(built, index, &next.skin, color, is_passage);
            } else {
                self.top(built, index, &next.skin, color);
            }
            above = next.kind;
        }
    }

    /// Like [`Self::top`], but fading to nothing in the middle of the plot, and of each side that `is_open`.
    fn rim(
        &self,
        built: &mut Built,
        index: usize,
        skin: &Skin,
        color: impl Fn(usize, Pixel) -> Pixel,
        is_open: impl Fn(usize) -> bool,
    ) {
        let plot = &self.survey.plots[index];
        let own = |corner: usize| (corner, skin.vertex(plot, corner), color(corner, self.colors[index].1[corner]));
        let between = |first: usize, second: usize| {
            let (a, b) = (skin.vertex(plot, first), skin.vertex(plot, second));
            let mean = |a: [f32; 2], b: [f32; 2]| [0, 1].map(|axis| a[axis].midpoint(b[axis]));
            let (position, uv) = (mean(a.position, b.position), mean(a.uv, b.uv));
            (first, Vertex { position, uv, depth: a.depth.midpoint(b.depth), ..a }, Pixel::CLEAR)
        };
        let (hub, sides) = (plot.facet.hub(), plot.facet.sides);
        let ring = (0..sides).flat_map(|side| [Some(own(side)), is_open(side).then(|| between(side, plot.next(side)))]);
        built.add(
            index,
            plot,
            [between(hub, (hub + sides / 2) % sides)].into_iter().chain(ring.flatten()).chain([own(0)]),
        );
    }

    /// Ground with no textures: smooth if it is bare, or else each triangle in one colour.
    pub fn untextured(&self, faceted: bool) -> Built {
        let mut built = Built::default();
        for (index, plot) in self.survey.inner().filter(|(_, plot)| plot.solid) {
            let ground =
                self.survey.layers.iter().rev().find_map(|layer| layer[index].as_ref().filter(|lying| lying.covers));
            let mean = ground.map_or(Pixel::WHITE, |lying| lying.mean);
            self.cliffs(&mut built, index, &Skin::PLAIN, mean);
            if !faceted {
                self.top(&mut built, index, &Skin::PLAIN, |_, color| color);
                continue;
            }
            for triangle in plot.facet.triangles() {
                let light = self.light_on(
                    plot.facet.slope(triangle),
                    triangle.iter().map(|&it| plot.facet.heights[it] / 3.0).sum(),
                );
                let vertex =
                    |corner: usize| plot.vertex(corner, plot.facet.heights[corner], [0.0; 2], TextureId::WHITE);
                built.add(
                    index,
                    plot,
                    triangle.map(|it| (it, vertex(it), lit(self.colors[index].0[it % 4], light).tinted(mean))),
                );
            }
        }
        built
    }

    fn cliffs(&self, built: &mut Built, index: usize, own: &Skin, tint: Pixel) {
        let (plot, ground) = (&self.survey.plots[index], self.survey.land.ground);
        for ends @ [a, b] in self.survey.front_sides(plot) {
            let (tops, feet) =
                (ends.map(|end| plot.facet.heights[end]), self.survey.beyond(index, a).unwrap_or([0.0; 2]));
            let drops = [0, 1].map(|end| (tops[end] - feet[end]).max(0.0));
            if drops == [0.0; 2] {
                continue;
            }
            let outward =
                |along: WorldVec| WorldVec::new(along.y, -along.x).normalize() * ground.sites().cell_area().signum();
            let along = ground.unsquashed(plot.facet.corners[b] - plot.facet.corners[a]);
            let mut light =
                self.light.on_cliff(outward(along), outward(ground.unsquashed(plot.shown[b] - plot.shown[a])), tops[0]);
            // The corners of the texture: top right, top left, bottom left and bottom right, as the cliff is seen.
            let (texture, aspect, uv) = match self.cliff {
                Some((texture, aspect)) => (texture, aspect, [[1.0, 0.0], [0.0, 0.0], [0.0, 1.0], [1.0, 1.0]]),
                None => {
                    light = times(light, if self.bare { [0.62, 0.54, 0.46] } else { [BARE_CLIFF; 3] });
                    (
                        own.texture,
                        1.0,
                        if plot.facet.sides == 4 { [1, 0, 3, 2] } else { [1, 5, 4, 2] }.map(|it| own.uv[it]),
                    )
                }
            };
            let longest = drops[0].max(drops[1]);
            let band =
                if texture == TextureId::WHITE { longest } else { (along.length() * aspect).max(longest / MOST_BANDS) };
            // Bands hang from the top edge, and every vertex is on one of the two upright ones, so none can leave a crack.
            for from in (0..(longest / band).ceil() as u32).map(|count| f64::from(count) * band) {
                let polygon = [(1, 0.0), (0, 0.0), (0, band), (1, band)].map(|(end, down): (usize, f64)| {
                    let drop = (from + down).min(drops[end]);
                    let share = ((drop - from) / band).max(0.0) as f32;
                    let uv = [0, 1].map(|axis| uv[end][axis] + (uv[3 - end][axis] - uv[end][axis]) * share);
                    let height = if drop == drops[end] { feet[end].min(tops[end]) } else { tops[end] - drop };
                    (
                        ends[end],
                        plot.vertex(ends[end], height, uv, texture),
                        lit(self.colors[index].0[ends[end] % 4], light).tinted(tint),
                    )
                });
                built.add(index, plot, polygon);
            }
        }
    }
}
