use clap::Args;
use clap::builder::PossibleValuesParser;
use quadrel::formats::{Loader, MemoryFiles};
use quadrel_samples::SAMPLES;

use crate::Failure;
use crate::view::Options;

#[derive(Args)]
pub struct Demo {
    /// Which world
    #[arg(default_value = SAMPLES[0].name, value_parser = PossibleValuesParser::new(SAMPLES.map(|sample| sample.name)))]
    name: String,
    #[command(flatten)]
    options: Options,
}

impl Demo {
    pub fn run(self) -> Result<(), Failure> {
        let sample = SAMPLES.iter().find(|sample| sample.name == self.name).ok_or("there is no such demo")?;
        let files: MemoryFiles = (sample.generate)()?.into_iter().collect();
        let mut document = Loader::new(&files).load(format!("{}.tmx", sample.name))?;
        document.world.maps.iter_mut().filter_map(|placed| placed.map.ground.as_mut()).for_each(sample.sculpt);
        let (mut app, mut viewer) = self.options.app(sample.name, document)?;
        match app.run(|game| viewer.step(game)) {
            Err(quadrel::Error::NoDisplay(_)) => {
                app.screenshot("demo.png", 1, |game| viewer.step(game))?;
                println!("There is no display, so the demo was drawn to demo.png.");
                Ok(())
            }
            other => Ok(other?),
        }
    }
}
