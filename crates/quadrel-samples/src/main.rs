//! Writes the samples to the folder that the command line names.

use std::path::PathBuf;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name the folder to write the samples to")?);
    std::fs::create_dir_all(&folder)?;
    for sample in quadrel_samples::SAMPLES {
        for (name, bytes) in (sample.generate)()? {
            std::fs::write(folder.join(name), bytes)?;
        }
    }
    Ok(())
}
