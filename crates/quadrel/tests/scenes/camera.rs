use quadrel::{Camera, CameraBounds, ScreenPos, ScreenVec, WorldPos, WorldRect};

#[test]
fn zooming_keeps_the_point_under_the_pointer() {
    let (mut camera, pointer) =
        (Camera::new(WorldPos::new(1e8, 500.0), [801, 600].into()), ScreenPos::new(33.0, 555.0));
    let point = camera.view().to_world(pointer);
    for zoom in [0.1, 0.77, 1.0, 3.0, 1.01] {
        camera.zoom_about(pointer, zoom);
        assert!((camera.view().to_screen(point) - pointer).abs().lower_than(ScreenVec::splat(0.51 + zoom / 2.0)).all());
    }
}

#[test]
fn bounds_hold_the_view_and_centre_a_small_map() {
    let mut camera = Camera::new(WorldPos::zero(), [800, 600].into());
    camera.set_bounds(CameraBounds::View(WorldRect::from_size([2000.0, 100.0].into())));
    camera.scroll(ScreenVec::splat(1e9));
    assert_eq!(camera.view().area(), WorldRect::new(WorldPos::new(1200.0, -250.0), WorldPos::new(2000.0, 350.0)));
}

#[test]
fn a_denser_screen_shows_the_same_area_in_more_pixels() {
    let mut camera = Camera::new(WorldPos::zero(), [800, 600].into());
    let area = camera.view().area();
    camera.resize([1200, 900].into(), 1.5);
    assert_eq!((camera.view().area(), camera.view().scale), (area, [1.5; 2]));
}

#[test]
fn numbers_that_are_not_finite_leave_it_where_it_was() {
    let mut camera = Camera::new(WorldPos::zero(), [800, 600].into());
    let view = camera.view();
    camera.scroll(ScreenVec::new(f64::NAN, f64::INFINITY));
    camera.set_zoom(f64::NAN);
    assert_eq!(camera.view(), view);
}
