//! Ground, against arithmetic and a plain model of four heights for each cell.

use std::collections::HashMap;

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use quadrel_world::Orientation::*;
use quadrel_world::*;

/// Wide enough to span blocks of storage.
const SIDE: i32 = 20;

fn map(orientation: Orientation, columns_shift: bool, even: bool) -> Map {
    let stagger_axis = if columns_shift { StaggerAxis::X } else { StaggerAxis::Y };
    let stagger_index = if even { StaggerIndex::Even } else { StaggerIndex::Odd };
    let (columns, rows, cell_size) = (SIDE as u32, SIDE as u32, [64, 32].into());
    let spec = GridSpec {
        orientation,
        columns,
        rows,
        cell_size,
        stagger_axis,
        stagger_index,
        hex_side: 12,
        skew: [9, -4],
        ..GridSpec::default()
    };
    Map::new(Grid::new(spec).unwrap())
}

fn maps() -> impl Strategy<Value = Map> {
    (select(vec![Orthogonal, Isometric, Staggered, Hexagonal, Oblique]), any::<[bool; 2]>())
        .prop_map(|(it, [x, even])| map(it, x, even))
}

fn cells() -> impl Iterator<Item = Cell> {
    (0..SIDE * SIDE).map(|index| Cell::new(index % SIDE, index / SIDE))
}

fn areas() -> impl Strategy<Value = Area> {
    (0..3, prop::collection::vec(([12..22, 12..22], 0..4usize), 1..5)).prop_map(|(kind, places)| match kind {
        0 => Area::Corners(places.iter().map(|(at, _)| Corner::from(*at)).collect()),
        1 => Area::Cells(places.iter().map(|(at, _)| Cell::from(*at)).collect()),
        _ => Area::CellCorners(places.iter().map(|(at, index)| (Cell::from(*at), *index)).collect()),
    })
}

fn sculpts() -> impl Strategy<Value = Sculpt> {
    (0..4, 0..60).prop_map(|(kind, pixels)| {
        [Sculpt::Raise, Sculpt::Lower, Sculpt::Flatten, |it| Sculpt::Smooth(it / 60.0)][kind as usize](f64::from(
            pixels,
        ))
    })
}

fn snapshot(ground: &Ground) -> Vec<([f64; 4], [Color; 4])> {
    cells().map(|cell| (ground.heights(cell).unwrap(), ground.colors(cell).unwrap())).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn sites_name_the_same_cells_and_their_neighbours_share_corners(map in maps(), cell in [-999..999, -999..999]) {
        let (sites, cell) = (Sites::new(map.grid), Cell::from(cell));
        let (site, corner) = (sites.site(cell), |site: Site, index: usize| sites.position(site) + sites.shape()[index]);
        prop_assert_eq!(sites.cell(site), cell);
        for index in 0..sites.sides() {
            prop_assert!(map.grid.outline(cell).contains(&corner(site, index)));
            prop_assert!(sites.sharing(index).iter().all(|&(step, theirs)| corner(site + step, theirs) == corner(site, index)));
            let (step, [_, second]) = sites.across(index);
            prop_assert_eq!(corner(site + step, second), corner(site, (index + 1) % sites.sides()));
        }
    }

    #[test]
    fn an_edit_changes_just_what_it_names(map in maps(), edits in prop::collection::vec((areas(), 1..50u8), 1..9)) {
        let (mut ground, mut model) = (Ground::level(&map), HashMap::<(Cell, usize), f64>::new());
        for (area, pixels) in edits {
            for (cell, index) in cells().flat_map(|cell| [0, 1, 2, 3].map(|index| (cell, index))) {
                let named = match &area {
                    Area::Corners(corners) => corners.contains(&ground.corners_of(cell)[index]),
                    Area::Cells(cells) => cells.contains(&cell),
                    Area::CellCorners(slots) => slots.iter().any(|&(other, theirs)| other == cell && (theirs == index || ground.sites().sides() == 6)),
                };
                *model.entry((cell, index)).or_default() += if named { f64::from(pixels) } else { 0.0 };
            }
            ground.apply(&ground.sculpt(&area, Sculpt::Raise(pixels.into()), None));
        }
        for (&(cell, index), &height) in &model {
            prop_assert_eq!(ground.heights(cell).unwrap()[index], height);
            let site = ground.sites().site(cell);
            prop_assert!(ground.ceiling(SiteRect::new(site, site + SiteStep::one())) >= height);
        }
        prop_assert_eq!(ground.highest(), model.values().copied().fold(0.0, f64::max));
    }

    #[test]
    fn any_edits_undo_to_the_start_and_redo_to_the_end(map in maps(), edits in prop::collection::vec((areas(), sculpts(), prop::option::of(1.0..9.0), any::<u8>()), 1..9)) {
        let mut ground = Ground::from_fn(&map, 0.5, |corner| ((corner.x * 7 + corner.y * corner.y) & 31) as u16);
        let (start, highest, mut history) = (snapshot(&ground), ground.highest(), History::default());
        for (area, change, limit, red) in edits {
            for edit in [ground.sculpt(&area, change, limit), ground.paint(&area, Color::rgb(red, 0, 0))] {
                ground.apply(&edit);
                history.record((), edit);
            }
        }
        let end = snapshot(&ground);
        std::iter::from_fn(|| history.undo()).for_each(|((), edit)| ground.apply(&edit));
        prop_assert!(snapshot(&ground) == start && ground.highest() == highest);
        std::iter::from_fn(|| history.redo()).for_each(|((), edit)| ground.apply(&edit));
        prop_assert!(snapshot(&ground) == end);
    }

    #[test]
    fn a_slope_limit_leaves_no_steep_edge_and_no_cliff(map in maps(), edits in prop::collection::vec((areas(), 0..90u8), 1..6)) {
        let mut ground = Ground::level(&map);
        for (area, height) in edits {
            ground.apply(&ground.sculpt(&area, Sculpt::Flatten(height.into()), Some(6.0)));
        }
        let sites = ground.sites();
        for (site, side) in cells().flat_map(|cell| (0..sites.sides()).map(move |side| (sites.site(cell), side))) {
            let (own, (step, [theirs, _])) = (ground.facet(site, 1).unwrap().heights, sites.across(side));
            prop_assert!((own[side] - own[(side + 1) % sites.sides()]).abs() <= 6.0);
            let step_up = ground.facet(site + step, 1).map_or(0.0, |other| (other.heights[theirs] - own[side]).abs());
            let allowed = if sites.sides() == 6 { 6.0 } else { 0.0 };
            prop_assert!(step_up <= allowed);
        }
    }
}

#[test]
fn every_slope_shape_has_the_heights_and_normals_of_its_two_triangles() {
    for (map, shape) in [
        map(Orthogonal, false, false),
        map(Isometric, false, false),
        map(Oblique, false, false),
        map(Staggered, true, true),
    ]
    .iter()
    .flat_map(|map| (0..256).map(move |shape| (map, shape)))
    {
        let (mut ground, cell) = (Ground::level(map), Cell::new(15, 16));
        let heights @ [a, b, c, d] = [0, 2, 4, 6].map(|bits| f64::from(shape >> bits & 3) * 8.0);
        for (index, height) in heights.into_iter().enumerate() {
            ground.apply(&ground.sculpt(&Area::CellCorners(vec![(cell, index)]), Sculpt::Flatten(height), None));
        }
        let [first, second, _, last] = ground.corners_of(cell).map(|corner| ground.position_of(corner));
        for (u, v) in [(0.1, 0.3), (0.3, 0.1), (0.8, 0.1), (0.9, 0.7), (0.6, 0.9), (0.2, 0.7)] {
            let expected = match ((a - c).abs() <= (b - d).abs(), u > v, u + v < 1.0) {
                (true, true, _) => a + (b - a) * u + (c - b) * v,
                (true, false, _) => a + (c - d) * u + (d - a) * v,
                (false, _, true) => a + (b - a) * u + (d - a) * v,
                (false, _, false) => c + (d - c) * (1.0 - u) + (b - c) * (1.0 - v),
            };
            let at = first + (second - first) * u + (last - first) * v;
            assert!((ground.height_at(at).unwrap() - expected).abs() < 1e-9, "{heights:?}");
            let [x, y, z] = ground.normal_at(at).unwrap();
            for step in [WorldVec::new(0.1, 0.0), WorldVec::new(0.0, 0.1)] {
                let (along, rise) = (ground.unsquashed(step), ground.height_at(at + step).unwrap() - expected);
                assert!(
                    (x * along.x + y * along.y + z * rise).abs() < 1e-9
                        && z > 0.0
                        && (x * x + y * y + z * z - 1.0).abs() < 1e-9
                );
            }
        }
    }
}

#[test]
fn smoothing_moves_a_corner_to_the_mean_of_its_neighbours_and_lowering_stops_at_zero() {
    let mut ground =
        Ground::from_fn(&map(Isometric, false, false), 1.0, |corner| if corner == Corner::new(5, 5) { 40 } else { 8 });
    ground.apply(&ground.sculpt(&Area::Corners(vec![Corner::new(6, 5)]), Sculpt::Smooth(1.0), None));
    ground.apply(&ground.sculpt(&Area::Corners(vec![Corner::new(6, 6)]), Sculpt::Lower(99.0), None));
    assert_eq!(ground.heights(Cell::new(5, 5)), Some([40.0, 16.0, 0.0, 8.0]));
}

#[test]
fn a_round_brush_is_round_on_the_ground_and_not_in_the_picture() {
    let ground = Ground::level(&map(Isometric, false, false));
    // A cell's side is 45 pixels along the ground, and both its diagonals are 64.
    let count = |radius| ground.corners_within(ground.position_of(Corner::new(9, 9)), radius).len();
    assert_eq!([40.0, 50.0, 65.0].map(count), [1, 5, 9]);
}

#[test]
fn a_heightmap_of_another_size_is_stretched_over_the_map() {
    let ramp = Heightmap::new([2, 1], vec![0, 200 * 257]).unwrap();
    assert_eq!(
        ramp.to_ground(&map(Isometric, false, false), 0.5).heights(Cell::new(4, 9)).unwrap().map(f64::round),
        [20.0, 25.0, 25.0, 20.0]
    );
    for map in [map(Staggered, false, false), map(Staggered, true, true), map(Hexagonal, false, true)] {
        let (at, ground) = (map.grid.center(Cell::new(7, 7)), ramp.to_ground(&map, 1.0));
        assert!((ground.height_at(at).unwrap() - 200.0 * at.x / map.bounds().width()).abs() < 0.01);
    }
}
