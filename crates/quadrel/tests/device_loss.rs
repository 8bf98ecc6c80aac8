//! A process opens one window only, so this test has a program to itself.

use std::process::Command;

use quadrel::{App, Backend};

fn screenshot() -> Vec<u8> {
    let output = Command::new("import").args(["-window", "device loss", "rgb:-"]).output().expect("ImageMagick");
    assert!(output.status.success());
    output.stdout
}

#[test]
#[ignore = "needs a display, a graphics adapter and ImageMagick"]
fn a_window_draws_the_same_frame_after_its_device_is_lost() {
    let scene = quadrel::load(concat!(env!("CARGO_MANIFEST_DIR"), "/../../assets/meadow.tmx")).unwrap();
    let mut app = App { backend: Backend::Gpu, size: [400, 300], ..App::new("device loss", scene) };
    let (mut step, mut pictures, home) = (0, Vec::new(), app.game.camera.center());
    app.run(|game| {
        step += 1;
        game.scene.time = Default::default();
        // Looking elsewhere in between shows that the last picture is new, and not left over from before the loss.
        game.camera.look_at(if (21..=40).contains(&step) { home * 0.8 } else { home });
        if step % 20 == 0 {
            game.gpu().unwrap().finish().unwrap();
            pictures.push(screenshot());
        }
        match step {
            20 | 40 => game.gpu().unwrap().device.destroy(),
            60 => game.quit(),
            _ => {}
        }
    })
    .unwrap();
    assert!(pictures[0] != pictures[1] && pictures[0] == pictures[2]);
}
