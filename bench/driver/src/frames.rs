//! The workloads that time frames.

use std::path::Path;
use std::process::Command;

use bench_workloads::SCROLL_CELLS;
use quadrel::gpu::Gpu;

use crate::{Result, Settings, likeness, maps, output, percentile};

const FRAMES: u32 = 200;

struct Contender {
    name: &'static str,
    command: Command,
    /// Milliseconds for each frame: whole, own and API.
    times: Vec<[f64; 3]>,
}

impl Contender {
    fn peer(name: &'static str, program: &Path) -> Self {
        Self { name, command: Command::new(program), times: Vec::new() }
    }

    fn ours(name: &'static str, backend: &str, threads: u32, map: &Path) -> Result<Self> {
        let mut contender = Self::peer(name, &std::env::current_exe()?);
        contender.command.args(["contend", backend]).arg(map).env("RAYON_NUM_THREADS", threads.to_string());
        Ok(contender)
    }

    fn column(&self, index: usize) -> impl Iterator<Item = f64> {
        self.times.iter().map(move |times| times[index])
    }

    fn median(&self) -> f64 {
        percentile(self.column(0), 0.5)
    }

    /// The mean, so that the frames which rebuild something count.
    fn own(&self) -> f64 {
        self.column(1).sum::<f64>() / self.times.len() as f64
    }
}

/// Runs the contenders in turn, round after round, and prints a row for each. The first one's picture is the reference.
fn race(settings: &Settings, workload: &str, contenders: &mut [Contender]) -> Result<()> {
    let picture = |index: usize| settings.scratch.join(format!("{workload}-{index}.rgba"));
    for (index, contender) in contenders.iter_mut().enumerate() {
        contender.command.args([workload, &FRAMES.to_string()]).arg(picture(index));
    }
    for contender in (0..settings.rounds * contenders.len()).map(|turn| turn % contenders.len()).collect::<Vec<_>>() {
        let Contender { command, times, .. } = &mut contenders[contender];
        let numbers =
            output(command)?.split_whitespace().map(str::parse).collect::<std::result::Result<Vec<f64>, _>>()?;
        times.extend(numbers.as_chunks::<3>().0);
    }
    println!(
        "\n{:<30}{:>10}{:>10}{:>10}{:>10}{:>10}",
        format!("{workload}, ms"),
        "frame",
        "99th",
        "own CPU",
        "API",
        "alike"
    );
    let reference = std::fs::read(picture(0))?;
    for (index, contender) in contenders.iter().enumerate() {
        let alike = likeness(&reference, &std::fs::read(picture(index))?);
        let [own, api] = [contender.own(), percentile(contender.column(2), 0.5)]
            .map(|time| if time > 0.0 { format!("{time:.4}") } else { String::new() });
        let (name, median, worst) = (contender.name, contender.median(), percentile(contender.column(0), 0.99));
        println!("{name:<30}{median:>10.3}{worst:>10.3}{own:>10}{api:>10}{:>9.2}%", alike * 100.0);
        if alike < 0.98 {
            return Err(format!("{name} did not draw the same frame").into());
        }
    }
    Ok(())
}

/// Races our back ends against SDL's way of drawing the workload, and against macroquad.
fn run(settings: &Settings, workload: &str, map: &Path, mut peers: Vec<Contender>) -> Result<()> {
    let mut contenders = vec![
        Contender::ours("Quadrel CPU", "cpu", 0, map)?,
        Contender::ours("Quadrel CPU, one thread", "cpu", 1, map)?,
        Contender::ours("Quadrel GPU", "gpu", 0, map)?,
        Contender::peer("macroquad", &settings.peers.join("macroquad")),
    ];
    contenders.append(&mut peers);
    race(settings, workload, &mut contenders)?;
    let ([cpu, one_thread, gpu], peers @ [macroquad, ..]) = contenders.split_at(3) else { return Ok(()) };
    let fastest = peers.iter().min_by(|a, b| a.median().total_cmp(&b.median())).unwrap_or(macroquad);
    let [all, one] = [cpu, one_thread].map(|ours| fastest.median() / ours.median());
    println!("CPU back end: {all:.1}× the fastest peer, {} ({one:.1}× on one thread)", fastest.name);
    println!("GPU back end, own CPU time: {:.1}× macroquad", macroquad.own() / gpu.own());
    let (ratio, adapter) = (macroquad.median() / gpu.median(), Gpu::headless()?.device.adapter_info());
    println!("GPU back end, whole frame: {ratio:.2}× macroquad, on {} ({:?})", adapter.name, adapter.device_type);
    Ok(())
}

pub fn scroll(settings: &Settings) -> Result<()> {
    let peers = vec![Contender::peer("SDL3 blits", &settings.peers.join("sdl-blits"))];
    run(settings, "scroll", &maps::flat(&settings.scratch, SCROLL_CELLS)?, peers)
}

pub fn hills(settings: &Settings) -> Result<()> {
    let peers = [("SDL3 GL renderer", "opengl"), ("SDL3 software renderer", "software")].map(|(name, driver)| {
        let mut peer = Contender::peer(name, &settings.peers.join("sdl-geometry"));
        peer.command.arg(driver);
        peer
    });
    run(settings, "hills", &maps::hills(&settings.scratch, SCROLL_CELLS)?, peers.into())
}
