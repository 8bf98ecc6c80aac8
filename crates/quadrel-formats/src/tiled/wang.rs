//! Wang sets, and the two older forms that they replace.

use quadrel_world::{WangColor, WangKind, WangSet};

use super::Reader;
use super::element::{Attribute, Element, Result, quoted};

impl Reader<'_, '_> {
    pub(super) fn wang_set(&mut self, mut element: Element<'_>) -> Result<WangSet> {
        let mut set = WangSet {
            name: element.label("name"),
            class: element.label("class"),
            kind: element.keyword("type")?,
            icon: icon(&mut element)?,
            properties: self.properties(&mut element),
            ..WangSet::default()
        };
        // Before Tiled 1.5, edges and corners each numbered colours of their own.
        let mut renumbered: [Vec<u8>; 2] = Default::default();
        for color in element.children(&["wangcolor", "wangedgecolor", "wangcornercolor"]) {
            let old_part = ["wangedgecolor", "wangcornercolor"].iter().position(|name| color.name == *name);
            set.colors.push(self.wang_color(color)?);
            old_part.into_iter().for_each(|part| renumbered[part].push(set.colors.len() as u8));
        }
        match renumbered.each_ref().map(Vec::is_empty) {
            [false, true] => set.kind = WangKind::Edge,
            [true, false] => set.kind = WangKind::Corner,
            _ => {}
        }
        for mut tile in element.children(&["wangtile"]) {
            let text = tile.label("wangid");
            let colors = wang_id(&text).map(|colors| {
                std::array::from_fn(|place| {
                    let index = usize::from(colors[place]).checked_sub(1);
                    index.and_then(|index| renumbered[place % 2].get(index).copied()).unwrap_or(colors[place])
                })
            });
            let known = |colors: &[u8; 8]| colors.iter().all(|&color| usize::from(color) <= set.colors.len());
            let wrong = || {
                tile.fault(format!("wangid {} is not eight of the set's {} colours", quoted(&text), set.colors.len()))
            };
            let colors = colors.filter(known).ok_or_else(wrong)?;
            set.tiles.insert(tile.require("tileid")?, colors);
        }
        set.extra = element.into_extra();
        Ok(set)
    }

    /// The terrain types of Tiled 1.4 and before, as the corner set that Tiled makes of them.
    pub(super) fn old_terrains(&mut self, mut element: Element<'_>) -> Result<WangSet> {
        let colors = element.children(&["terrain"]).into_iter().map(|it| self.wang_color(it)).collect::<Result<_>>()?;
        Ok(WangSet { name: "Terrains".into(), kind: WangKind::Corner, colors, ..WangSet::default() })
    }

    fn wang_color(&mut self, mut element: Element<'_>) -> Result<WangColor> {
        Ok(WangColor {
            name: element.label("name"),
            class: element.label("class"),
            color: self.color(&mut element, "color"),
            icon: icon(&mut element)?,
            probability: element.take_or("probability", 1.0)?,
            properties: self.properties(&mut element),
            extra: element.into_extra(),
        })
    }
}

fn icon(element: &mut Element<'_>) -> Result<Option<u32>> {
    Ok(element.take::<i64>("tile")?.and_then(|id| id.try_into().ok()))
}

/// Eight numbers with commas between them or, in old files, eight hexadecimal digits from last to first.
fn wang_id(text: &str) -> Option<[u8; 8]> {
    if text.contains(',') {
        return text
            .split(',')
            .map(|color| u32::parse(color.trim())?.try_into().ok())
            .collect::<Option<Vec<u8>>>()?
            .try_into()
            .ok();
    }
    let digits = u32::from_str_radix(text.trim_start_matches("0x"), 16).ok()?;
    Some(std::array::from_fn(|place| (digits >> (4 * place) & 15) as u8))
}

/// An old tile's terrains: top left, top right, bottom left and bottom right, from 0, with none left empty or -1.
pub(super) fn old_corners(text: &str, terrains: usize) -> std::result::Result<[u8; 8], String> {
    let color = |number: &str| match number.trim() {
        "" => Some(0),
        number => u8::try_from(i32::parse(number)?.checked_add(1)?).ok().filter(|&it| usize::from(it) <= terrains),
    };
    match text.split(',').map(color).collect::<Option<Vec<u8>>>().as_deref() {
        Some(&[top_left, top_right, bottom_left, bottom_right]) => {
            Ok([0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left])
        }
        _ => Err(format!("terrain {} is not four of the tileset's {terrains} terrains", quoted(text))),
    }
}
