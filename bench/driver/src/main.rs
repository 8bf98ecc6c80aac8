//! Runs Quadrel and its peers side by side, in interleaved rounds, and prints the ratios. `bench/run` starts it.

mod export;
mod frames;
mod ground;
mod maps;
mod ours;

use std::path::PathBuf;

use clap::Parser;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Settings {
    /// The folder of the peers' programs
    #[arg(long)]
    peers: PathBuf,
    /// A folder for the maps and pictures
    #[arg(long)]
    scratch: PathBuf,
    /// How often each contender runs
    #[arg(long, default_value_t = 5)]
    rounds: usize,
    /// Runs only this workload
    #[arg(long, value_parser = ["scroll", "hills", "ground", "export"])]
    only: Option<String>,
    /// More maps to export
    maps: Vec<PathBuf>,
}

fn main() -> Result<()> {
    // The driver starts itself again as a contender, so that ours are timed just as the peers are.
    if let [_, role, backend, map, ..] = &std::env::args().collect::<Vec<_>>()[..]
        && role == "contend"
    {
        return ours::contend(backend, map);
    }
    let settings = Settings::parse();
    std::fs::create_dir_all(&settings.scratch)?;
    let wanted = |workload: &str| settings.only.as_ref().is_none_or(|only| only == workload);
    println!("{} cores; medians of {} interleaved rounds", std::thread::available_parallelism()?, settings.rounds);
    if wanted("scroll") {
        frames::scroll(&settings)?;
    }
    if wanted("hills") {
        frames::hills(&settings)?;
    }
    if wanted("ground") {
        ground::run(&settings)?;
    }
    if wanted("export") {
        export::run(&settings)?;
    }
    Ok(())
}

/// The value below which `share` of `values` lie.
fn percentile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get((values.len() as f64 * share) as usize).copied().unwrap_or(f64::NAN)
}

/// The share of two RGBA pictures' pixels whose colours are within a few levels. A ratio means nothing if it is low.
fn likeness(a: &[u8], b: &[u8]) -> f64 {
    let pixels = a.chunks(4).zip(b.chunks(4));
    let alike = pixels.filter(|(a, b)| (0..3).all(|channel| a[channel].abs_diff(b[channel]) <= 4)).count();
    alike as f64 / (a.len().max(b.len()) / 4) as f64
}

/// Runs a program to its end and returns what it printed.
fn output(command: &mut std::process::Command) -> Result<String> {
    let name = command.get_program().to_string_lossy().into_owned();
    let output = command.output().map_err(|error| format!("{name}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name} failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
