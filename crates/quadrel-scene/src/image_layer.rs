use quadrel_paint::{Image, Pixel, Store};
use quadrel_world::{ImageLayer, ImageRect, TileImage, WorldPos, WorldRect, WorldVec};

use crate::View;
use crate::looks::to_world;
use crate::patch::{Sink, Slab};
use crate::pictures::{Cut, Picture, Pictures};

/// A small pattern is first repeated to at least this many pixels, so that it does not take a quad for every few.
const SHORTEST_PERIOD: u32 = 128;

pub(crate) fn extent(layer: &ImageLayer) -> WorldRect {
    let size = layer.image.as_ref().map_or(WorldVec::zero(), |image| to_world(image.size)).to_array();
    let [min, max] = [(-f64::MAX, [0.0; 2]), (f64::MAX, size)]
        .map(|(endless, own)| WorldPos::from([0, 1].map(|axis| if layer.repeat[axis] { endless } else { own[axis] })));
    WorldRect::new(min, max)
}

pub(crate) fn picture(layer: &ImageLayer, pictures: &mut Pictures, store: &mut Store) -> Option<Picture> {
    let source = layer.image.as_ref().filter(|image| !image.size.is_empty())?;
    let size = source.size.to_array();
    let [width, height] =
        [0, 1].map(|a| if layer.repeat[a] { SHORTEST_PERIOD.next_multiple_of(size[a]) } else { size[a] });
    let region = ImageRect::from_size([width, height].into());
    if [width, height] == size {
        return pictures.still(store, TileImage { image: source, region }, Cut::Plain);
    }
    let image = pictures.image(source)?;
    Some(Picture::cut(store, &Image::from_fn(width, height, |x, y| image.get(x % size[0], y % size[1])), region, false))
}

/// How much the pattern is enlarged. Once a repeat is under two screen pixels, only its mean colour shows anyway.
pub(crate) fn stretch(view: &View) -> f64 {
    (2.0 / (f64::from(SHORTEST_PERIOD) * view.scale[0].min(view.scale[1]))).log2().ceil().max(0.0).exp2()
}

pub(crate) fn build(layer: &ImageLayer, picture: &Picture, stretch: f64, sink: &mut Sink) {
    let period =
        [0, 1].map(|axis| to_world(picture.size).to_array()[axis] * if layer.repeat[axis] { stretch } else { 1.0 });
    let [columns, rows] = [0, 1].map(|axis| {
        let (min, max) = (sink.area.min.to_array()[axis], sink.area.max.to_array()[axis]);
        (min / period[axis]).floor() as i64..(max / period[axis]).ceil() as i64
    });
    for (x, y) in rows.flat_map(|y| columns.clone().map(move |x| (x, y))) {
        let slab = Slab::rect(WorldPos::new(x as f64 * period[0], y as f64 * period[1]), period.into());
        sink.quads.extend(picture.quads(slab, sink.origin, Pixel::WHITE));
    }
}
