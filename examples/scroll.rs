//! Shows a map. The arrow keys or a drag scroll it.

use quadrel::{App, Key, MouseButton};

fn main() -> Result<(), quadrel::Error> {
    let path = std::env::args().nth(1).unwrap_or("assets/meadow.tmx".into());
    let scene = quadrel::load(path)?;
    App::new("My map", scene).run(|game| {
        game.camera.scroll(game.input.arrows() * 600.0 * game.seconds);
        game.camera.scroll(-game.input.drag(MouseButton::Left));
        if game.input.pressed(Key::Escape) {
            game.quit();
        }
    })
}
