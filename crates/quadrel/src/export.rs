use std::path::Path;

use quadrel_formats::{AtomicWriteFile, PngWriter};
use quadrel_paint::Pixel;
use quadrel_scene::{Scene, View};

use crate::{Error, Renderer};

/// Pixels in a strip for each thread: enough that threads seldom wait for the last piece.
const STRIP_PIXELS: usize = 1 << 20;

impl Renderer {
    /// The longest side of a picture that [`Self::save_png`] writes, in pixels.
    pub const MAX_SIDE: u32 = 1 << 20;
    /// The most pixels that it writes: 131,072 square.
    pub const MAX_PIXELS: u64 = 1 << 34;

    /// Draws `view` to a PNG file a strip at a time, so that its size is not bound by memory.
    ///
    /// `progress` is told how many rows are done. On failure, a file already at `path` is left as it was.
    pub fn save_png(
        &mut self,
        scene: &mut Scene,
        view: &View,
        path: impl AsRef<Path>,
        mut progress: impl FnMut(u32),
    ) -> Result<(), Error> {
        let (path, [width, height]) = (path.as_ref(), view.size.to_array());
        if view.size.is_empty()
            || width.max(height) > Self::MAX_SIDE
            || u64::from(width) * u64::from(height) > Self::MAX_PIXELS
        {
            return Err(Error::Invalid(format!(
                "the picture would be {width}×{height}, and the limits are 1 to {} pixels a side and {} in all",
                Self::MAX_SIDE,
                Self::MAX_PIXELS
            )));
        }
        let failed = |cause| Error::Write { path: path.to_owned(), cause };
        // A link is written through, and a device is never replaced by a file.
        let target = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if target.exists() && !target.is_file() {
            return Err(failed(std::io::Error::other("it is not an ordinary file")));
        }
        let mut file = AtomicWriteFile::open(target).map_err(failed)?;
        let mut writer = PngWriter::new(&mut file, [width, height]).map_err(failed)?;
        let rows =
            (STRIP_PIXELS * rayon::current_num_threads().clamp(2, 32) / width as usize).clamp(1, height as usize);
        let mut strip = vec![Pixel::CLEAR; rows * width as usize];
        for top in (0..height).step_by(rows) {
            let rows = (height - top).min(rows as u32);
            let pixels = &mut strip[..rows as usize * width as usize];
            self.draw_rows(scene, view, top, pixels)?;
            writer.write_rows(pixels).map_err(failed)?;
            progress(top + rows);
        }
        writer.finish().and_then(|()| file.commit()).map_err(failed)
    }
}
