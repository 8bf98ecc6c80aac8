//! The whole process, from a map's file to a PNG.

use std::path::Path;
use std::process::Command;
use std::time::Instant;

use crate::{Result, Settings, likeness, maps, output, percentile};

/// Seconds, megabytes of memory at the peak, and megabytes written.
type Cost = [f64; 3];

fn measure(program: &[&Path], map: &Path, picture: &Path) -> Result<Cost> {
    let report = picture.with_extension("memory");
    let mut command = Command::new("time");
    command
        .args(["-f", "%M", "-o"])
        .arg(&report)
        .args(program)
        .args([map, picture])
        .env("QT_QPA_PLATFORM", "offscreen");
    let start = Instant::now();
    output(&mut command)?;
    let seconds = start.elapsed().as_secs_f64();
    let kilobytes: f64 = std::fs::read_to_string(report)?.trim().parse()?;
    Ok([seconds, kilobytes / 1024.0, picture.metadata()?.len() as f64 / 1e6])
}

fn pixels(picture: &Path) -> Result<Vec<u8>> {
    let mut reader = image::ImageReader::open(picture)?;
    reader.no_limits();
    Ok(reader.decode()?.into_rgba8().into_raw())
}

pub fn run(settings: &Settings) -> Result<()> {
    let quadrel = std::env::current_exe()?.with_file_name("quadrel");
    // tmxrasterizer always outlines shape objects.
    let programs: [&[&Path]; 2] = [&[&quadrel, "render".as_ref(), "--shapes".as_ref()], &["tmxrasterizer".as_ref()]];
    let pictures = ["ours.png", "theirs.png"].map(|name| settings.scratch.join(name));
    println!("\n{:<24}{:^26}{:^22}{:^22}{:>8}", "export: ours, theirs", "seconds", "memory, MB", "file, MB", "alike");
    for map in [maps::flat(&settings.scratch, 256)?, maps::flat(&settings.scratch, 20)?].iter().chain(&settings.maps) {
        let mut costs = [Vec::new(), Vec::new()];
        for side in (0..settings.rounds).flat_map(|_| [0, 1]) {
            costs[side].push(measure(programs[side], map, &pictures[side])?);
        }
        let [ours, theirs] = costs.map(|all| [0, 1, 2].map(|part| percentile(all.iter().map(|cost| cost[part]), 0.5)));
        let [time, memory, file] = [(0, 3), (1, 0), (2, 2)].map(|(part, digits)| {
            format!("{:.digits$} {:.digits$} {:>5.1}×", ours[part], theirs[part], theirs[part] / ours[part])
        });
        let (name, alike) =
            (map.file_name().unwrap_or_default(), likeness(&pixels(&pictures[0])?, &pixels(&pictures[1])?));
        println!("{:<24}{time:>22}{memory:>22}{file:>22}{:>11.2}%", name.to_string_lossy(), alike * 100.0);
    }
    Ok(())
}
