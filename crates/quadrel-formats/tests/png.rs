//! The PNG writer, against an independent decoder.

use quadrel_formats::PngWriter;
use quadrel_paint::{Image, Pixel};

#[test]
fn any_picture_in_any_strips_decodes_to_the_same_pixels() {
    let mut random = fastrand::Rng::with_seed(1);
    for (round, [width, height]) in
        [[1, 1], [1, 900], [70_000, 5], [613, 700], [400, 400], [500, 333], [257, 800]].into_iter().enumerate()
    {
        // Each kind of content favours another predictor.
        let image = Image::from_fn(width, height, |x, y| match round % 4 {
            0 => Pixel::from_straight([(x * y) as u8, (x * x + y) as u8, (x + y) as u8, 255]),
            1 => Pixel::from_straight([(x * x / 7) as u8, (x * x * x) as u8, 0, 255]),
            2 => Pixel::from_straight([(x + y * y * 31) as u8, (3 * x + y * y) as u8, 0, 255]),
            _ => Pixel::from_straight(random.u32(..).to_le_bytes()),
        });
        let mut bytes = Vec::new();
        let mut writer = PngWriter::new(&mut bytes, image.size()).unwrap();
        for strip in image.pixels().chunks(width as usize * random.usize(1..400)) {
            writer.write_rows(strip).unwrap();
        }
        writer.finish().unwrap();
        let mut decoder = png::Decoder::new(std::io::Cursor::new(bytes));
        decoder.ignore_checksums(false);
        let mut decoded = vec![0; image.pixels().len() * 4];
        decoder.read_info().unwrap().next_frame(&mut decoded).unwrap();
        assert!(
            decoded.as_chunks().0.iter().map(|&pixel| Pixel::from_straight(pixel)).eq(image.pixels().iter().copied()),
            "{round}"
        );
    }
}

#[test]
fn a_picture_with_rows_missing_is_not_finished() {
    assert!(PngWriter::new(Vec::new(), [2, 2]).unwrap().finish().is_err());
}
