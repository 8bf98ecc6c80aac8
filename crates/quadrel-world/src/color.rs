use std::fmt;
use std::str::FromStr;

/// An sRGB colour with straight (not premultiplied) alpha. Each channel runs from 0 to 255.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Color {
    /// Red.
    pub r: u8,
    /// Green.
    pub g: u8,
    /// Blue.
    pub b: u8,
    /// Alpha: 255 is opaque.
    pub a: u8,
}

impl Color {
    /// Opaque white, which as a tint changes nothing.
    pub const WHITE: Self = Self::rgb(255, 255, 255);
    /// Opaque black.
    pub const BLACK: Self = Self::rgb(0, 0, 0);

    /// An opaque colour.
    pub const fn rgb(r: u8, g: u8, b: u8) -> Self {
        Self { r, g, b, a: 255 }
    }

    /// The same colour with another alpha.
    pub const fn with_alpha(self, a: u8) -> Self {
        Self { a, ..self }
    }

    /// Multiplies channel by channel.
    pub fn tinted(self, tint: Self) -> Self {
        let mix = |a: u8, b: u8| ((u32::from(a) * u32::from(b) + 127) / 255) as u8;
        Self { r: mix(self.r, tint.r), g: mix(self.g, tint.g), b: mix(self.b, tint.b), a: mix(self.a, tint.a) }
    }
}

/// Reads `#RGB`, `#RRGGBB` or `#AARRGGBB`, with or without the `#`.
impl FromStr for Color {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const WRONG: &str = "expected #RRGGBB or #AARRGGBB";
        let digits = text.strip_prefix('#').unwrap_or(text);
        let number = u32::from_str_radix(digits, 16).map_err(|_| WRONG)?;
        let [a, r, g, b] = number.to_be_bytes();
        match digits.len() {
            3 => Ok(Self::rgb(g * 17, (b >> 4) * 17, (b & 15) * 17)),
            6 => Ok(Self::rgb(r, g, b)),
            8 => Ok(Self { r, g, b, a }),
            _ => Err(WRONG),
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self { r, g, b, a: 255 } => write!(out, "#{r:02x}{g:02x}{b:02x}"),
            Self { r, g, b, a } => write!(out, "#{a:02x}{r:02x}{g:02x}{b:02x}"),
        }
    }
}
