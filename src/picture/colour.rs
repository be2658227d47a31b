//! Colours, their names, and inks that depend on the background.

use std::fmt::{self, Display};
use std::str::FromStr;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Rgb(pub u8, pub u8, pub u8);

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Ink {
    /// Dark on a light background and light on a dark one.
    #[default]
    Plain,
    /// The background's own colour.
    Eraser,
    Colour(Rgb),
}

/// Logo's colours, in the order of their numbers. Where CSS has another colour of the same name, as
/// it has for green, Logo's is meant.
const LOGO_COLOURS: [(&str, Rgb); 16] = [
    ("black", Rgb::hex(0x000000)),
    ("blue", Rgb::hex(0x0000ff)),
    ("green", Rgb::hex(0x00ff00)),
    ("cyan", Rgb::hex(0x00ffff)),
    ("red", Rgb::hex(0xff0000)),
    ("magenta", Rgb::hex(0xff00ff)),
    ("yellow", Rgb::hex(0xffff00)),
    ("white", Rgb::hex(0xffffff)),
    ("brown", Rgb::hex(0x9b603b)),
    ("tan", Rgb::hex(0xc58812)),
    ("forest", Rgb::hex(0x64a240)),
    ("aqua", Rgb::hex(0x78bbbb)),
    ("salmon", Rgb::hex(0xff9577)),
    ("purple", Rgb::hex(0x9071d0)),
    ("orange", Rgb::hex(0xffa300)),
    ("grey", Rgb::hex(0xb7b7b7)),
];

/// Colours are hard to tell apart when red, green and blue each differ by less than this.
const LEAST_VISIBLE_DIFFERENCE: u8 = 24;

impl Rgb {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(code: u32) -> Self {
        let [_, red, green, blue] = code.to_be_bytes();
        Self(red, green, blue)
    }

    /// Logo's colour of that number. After sixteen they repeat.
    pub fn numbered(number: usize) -> Self {
        let (_, colour) = LOGO_COLOURS[number % LOGO_COLOURS.len()];
        colour
    }

    /// The colour that Logo, or else CSS, knows by a lower-case name.
    fn named(name: &str) -> Option<Self> {
        if let Some(&(_, colour)) = LOGO_COLOURS.iter().find(|(known, _)| *known == name) {
            return Some(colour);
        }
        let &[red, green, blue] = csscolorparser::NAMED_COLORS.get(name.into())?;
        Some(Self(red, green, blue))
    }

    /// Reads `#rrggbb` or `#rgb`. The longer codes of CSS add transparency, which no picture has.
    fn from_code(code: &str) -> Option<Self> {
        let digits = code.strip_prefix('#')?;
        let is_hex = digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if !is_hex || !matches!(digits.len(), 3 | 6) {
            return None;
        }
        let [red, green, blue, _] = csscolorparser::parse(code).ok()?.to_rgba8();
        Some(Self(red, green, blue))
    }

    /// Black or white, whichever shows better on this colour.
    pub(super) fn contrast(self) -> Self {
        let Self(red, green, blue) = self;
        // The usual weights, in thousandths, for how bright each looks to the eye.
        let weighted = 299 * u32::from(red) + 587 * u32::from(green) + 114 * u32::from(blue);
        let is_dark = weighted / 1000 < 128;
        if is_dark { Self::WHITE } else { Self::BLACK }
    }

    /// Whether it is too like a background to be seen on it.
    pub(super) fn is_lost_on(self, background: Self) -> bool {
        self.0.abs_diff(background.0) < LEAST_VISIBLE_DIFFERENCE
            && self.1.abs_diff(background.1) < LEAST_VISIBLE_DIFFERENCE
            && self.2.abs_diff(background.2) < LEAST_VISIBLE_DIFFERENCE
    }

    /// The nearest colour in the 6 by 6 by 6 cube that every terminal of 256 colours has.
    pub(super) fn for_terminal(self) -> anstyle::Color {
        const FIRST_IN_CUBE: u8 = 16;
        let Self(red, green, blue) = self;
        let place_in_cube = 36 * cube_level(red) + 6 * cube_level(green) + cube_level(blue);
        anstyle::Ansi256Color(FIRST_IN_CUBE + place_in_cube).into()
    }
}

/// Which of the cube's levels is nearest. They stand for 0, 95, 135, 175, 215 and 255.
fn cube_level(value: u8) -> u8 {
    match value {
        0..48 => 0,
        48..115 => 1,
        115..155 => 2,
        155..195 => 3,
        195..235 => 4,
        235.. => 5,
    }
}

impl FromStr for Rgb {
    type Err = String;

    /// Reads a name such as `navy` or `Light Gray`, or a code: `#rrggbb` or `#rgb`.
    fn from_str(text: &str) -> Result<Self, String> {
        let plain = text
            .to_lowercase()
            .replace("gray", "grey")
            .replace([' ', '_', '-'], "");
        let colour = Self::named(&plain).or_else(|| Self::from_code(&plain));
        colour.ok_or_else(|| {
            "give a colour's name, such as navy, or its code, such as #102040".into()
        })
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(red, green, blue) = self;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}
