use std::collections::{HashMap, HashSet};

use quadrel_world::{ScreenPos, ScreenVec};
use winit::event::{MouseScrollDelta, WindowEvent};
use winit::keyboard::PhysicalKey;

pub use winit::event::MouseButton;
/// A key, named by its place on a US keyboard.
pub use winit::keyboard::KeyCode as Key;

/// A touchpad scrolls by pixels, and this many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f64 = 60.0;

/// The keyboard and mouse, as they are at this step.
#[derive(Debug, Default)]
pub struct Input {
    held: HashSet<Key>,
    pressed: Vec<Key>,
    buttons: HashSet<MouseButton>,
    drags: HashMap<MouseButton, ScreenVec>,
    pointer: Option<ScreenPos>,
    hovering: bool,
    wheel: f64,
    pinch: f64,
}

impl Input {
    /// Whether `key` is down. A tap shorter than a step counts for one step.
    pub fn held(&self, key: Key) -> bool {
        self.held.contains(&key) || self.pressed(key)
    }

    /// Whether `key` went down since the last step.
    pub fn pressed(&self, key: Key) -> bool {
        self.pressed.contains(&key)
    }

    /// How often `key` went down since the last step, which in a slow frame may be more than once.
    pub fn presses(&self, key: Key) -> usize {
        self.pressed.iter().filter(|&&pressed| pressed == key).count()
    }

    /// The direction that the arrow keys or WASD point in, with a length of 1 or 0.
    pub fn arrows(&self) -> ScreenVec {
        let either = |keys: [Key; 2]| f64::from(keys.iter().any(|&key| self.held(key)));
        let x = either([Key::ArrowRight, Key::KeyD]) - either([Key::ArrowLeft, Key::KeyA]);
        let y = either([Key::ArrowDown, Key::KeyS]) - either([Key::ArrowUp, Key::KeyW]);
        ScreenVec::new(x, y).try_normalize().unwrap_or_default()
    }

    /// Where the pointer is, if it is over the window.
    pub fn pointer(&self) -> Option<ScreenPos> {
        self.pointer.filter(|_| self.hovering)
    }

    /// How far the pointer moved since the last step while `button` was down, in screen pixels.
    pub fn drag(&self, button: MouseButton) -> ScreenVec {
        self.drags.get(&button).copied().unwrap_or_default()
    }

    /// Notches that the wheel turned since the last step; away from the user is positive.
    pub fn wheel(&self) -> f64 {
        self.wheel
    }

    /// How much a touchpad pinch enlarged since the last step; 1 is not at all.
    pub fn pinch(&self) -> f64 {
        self.pinch.exp()
    }

    pub(crate) fn record(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => {
                let PhysicalKey::Code(key) = event.physical_key else { return };
                if !event.state.is_pressed() {
                    self.held.remove(&key);
                } else if self.held.insert(key) && !is_synthetic {
                    self.pressed.push(key);
                }
            }
            WindowEvent::CursorMoved { position, .. } => {
                let now = ScreenPos::new(position.x, position.y);
                let moved = now - self.pointer.replace(now).unwrap_or(now);
                self.buttons.iter().for_each(|&button| *self.drags.entry(button).or_default() += moved);
                self.hovering |= self.buttons.is_empty();
            }
            WindowEvent::CursorEntered { .. } => self.hovering = true,
            WindowEvent::CursorLeft { .. } => self.hovering = false,
            WindowEvent::MouseInput { state, button, .. } if state.is_pressed() => _ = self.buttons.insert(*button),
            WindowEvent::MouseInput { button, .. } => _ = self.buttons.remove(button),
            WindowEvent::MouseWheel { delta: MouseScrollDelta::LineDelta(_, notches), .. } => {
                self.wheel += f64::from(*notches)
            }
            WindowEvent::MouseWheel { delta: MouseScrollDelta::PixelDelta(pixels), .. } => {
                self.wheel += pixels.y / PIXELS_PER_NOTCH
            }
            WindowEvent::PinchGesture { delta, .. } if delta.is_finite() => self.pinch += delta,
            // The releases will go to another window.
            WindowEvent::Focused(false) => {
                self.held.clear();
                self.buttons.clear();
            }
            _ => {}
        }
    }

    pub(crate) fn end_step(&mut self) {
        self.pressed.clear();
        self.drags.clear();
        (self.wheel, self.pinch) = (0.0, 0.0);
    }
}
