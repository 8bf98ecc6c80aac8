//! The window and its event loop.

mod cpu_screen;
mod gpu_screen;
mod screen;

use std::sync::Arc;
use std::time::{Duration, Instant};

use quadrel_world::ScreenSize;
use winit::application::ApplicationHandler;
use winit::dpi::LogicalSize;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Fullscreen, Window, WindowId};

use crate::{App, Error, Game};
use screen::Screen;

/// After a stall, a game takes one step of this length and does not leap ahead.
const LONGEST_STEP: Duration = Duration::from_millis(100);
/// How often a window that cannot be seen looks again.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(100);

pub(crate) fn run(app: &mut App, update: &mut dyn FnMut(&mut Game)) -> Result<(), Error> {
    #[cfg(target_os = "linux")]
    check_keyboard_library()?;
    let mut builder = EventLoop::builder();
    // Tests run off the main thread, which is harmless on X11 and Wayland.
    #[cfg(target_os = "linux")]
    winit::platform::x11::EventLoopBuilderExtX11::with_any_thread(&mut builder, true);
    let event_loop = builder.build().map_err(|error| {
        // winit starts its message with a place in its own source.
        let message = error.to_string();
        Error::NoDisplay(message.split_once(": ").map_or(message.as_str(), |(_, cause)| cause).to_owned())
    })?;
    let mut handler = Handler { app, update, open: None, result: Ok(()) };
    event_loop.run_app(&mut handler).map_err(Error::window)?;
    handler.result
}

/// winit panics on X11 without this library, which slim systems lack.
#[cfg(target_os = "linux")]
fn check_keyboard_library() -> Result<(), Error> {
    let is_set = |name: &str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    let uses_x11 = is_set("DISPLAY") && !is_set("WAYLAND_DISPLAY") && !is_set("WAYLAND_SOCKET");
    if uses_x11 && xkbcommon_dl::x11::xkbcommon_x11_option().is_none() {
        return Err(Error::NoDisplay("X11 needs libxkbcommon-x11, which is not installed".to_owned()));
    }
    Ok(())
}

struct Handler<'a> {
    app: &'a mut App,
    update: &'a mut dyn FnMut(&mut Game),
    open: Option<Open>,
    result: Result<(), Error>,
}

struct Open {
    screen: Screen,
    window: Arc<Window>,
    title: String,
    refresh: Duration,
    last_step: Instant,
    next_frame: Instant,
}

impl Handler<'_> {
    fn stop_on_error(&mut self, event_loop: &ActiveEventLoop, result: Result<(), Error>) {
        if result.is_err() {
            self.result = result;
            event_loop.exit();
        }
    }
}

impl Open {
    fn new(event_loop: &ActiveEventLoop, app: &App) -> Result<Self, Error> {
        let attributes = Window::default_attributes()
            .with_title(&app.game.title)
            .with_inner_size(LogicalSize::<u32>::from(app.size))
            .with_fullscreen(app.game.fullscreen.then_some(Fullscreen::Borderless(None)));
        let window = Arc::new(event_loop.create_window(attributes).map_err(Error::window)?);
        let screen = Screen::new(window.clone(), event_loop.owned_display_handle(), app.backend, app.vsync)?;
        let (refresh, now) = (refresh_interval(&window), Instant::now());
        Ok(Self { screen, window, title: app.game.title.clone(), refresh, last_step: now, next_frame: now })
    }

    fn frame(&mut self, app: &mut App, update: &mut dyn FnMut(&mut Game)) -> Result<(), Error> {
        let (game, window, now) = (&mut app.game, &self.window, Instant::now());
        let size = ScreenSize::new(window.inner_size().width, window.inner_size().height);
        let elapsed = (now - std::mem::replace(&mut self.last_step, now)).min(LONGEST_STEP);
        if size.is_empty() || window.is_minimized() == Some(true) {
            self.next_frame = now + HIDDEN_INTERVAL;
            return Ok(());
        }
        game.camera.resize(size, window.scale_factor());
        game.gpu = self.screen.gpu().cloned();
        let was_fullscreen = window.fullscreen().is_some();
        game.fullscreen = was_fullscreen;
        game.step(elapsed, update);
        if game.title != self.title {
            window.set_title(&game.title);
            self.title.clone_from(&game.title);
        }
        if game.fullscreen != was_fullscreen {
            window.set_fullscreen(game.fullscreen.then_some(Fullscreen::Borderless(None)));
        }
        // Not holding the device lets a lost one be freed before its successor opens.
        game.gpu = None;
        let shown = self.screen.show(&game.scene.frame(&game.camera.view()))?;
        // A swap chain waits for the refresh by itself. The CPU's frames are spaced by the clock.
        self.next_frame = match shown {
            false => now + HIDDEN_INTERVAL,
            true if app.vsync && self.screen.gpu().is_none() => {
                (self.next_frame + self.refresh).clamp(now, now + self.refresh)
            }
            true => now,
        };
        Ok(())
    }
}

fn refresh_interval(window: &Window) -> Duration {
    let millihertz = window.current_monitor().and_then(|monitor| monitor.refresh_rate_millihertz());
    Duration::from_secs(1000) / millihertz.filter(|&rate| rate >= 20_000).unwrap_or(60_000)
}

impl ApplicationHandler for Handler<'_> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_none() {
            let result = Open::new(event_loop, self.app).map(|open| self.open = Some(open));
            self.stop_on_error(event_loop, result);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(open) = self.open.as_mut().filter(|_| !event_loop.exiting()) else { return };
        self.app.game.input.record(&event);
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => self.app.game.quit(),
            WindowEvent::Moved(_) => open.refresh = refresh_interval(&open.window),
            WindowEvent::RedrawRequested => {
                let result = open.frame(self.app, self.update);
                self.stop_on_error(event_loop, result);
            }
            _ => {}
        }
        if self.app.game.quitting {
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &self.open else { return };
        if Instant::now() >= open.next_frame {
            open.window.request_redraw();
            event_loop.set_control_flow(ControlFlow::Wait);
        } else {
            event_loop.set_control_flow(ControlFlow::WaitUntil(open.next_frame));
        }
    }

    /// The surface must go before the connection to the display does.
    fn exiting(&mut self, _: &ActiveEventLoop) {
        self.open = None;
    }
}
