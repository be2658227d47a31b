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

/// Logo's sixteen come first, in the order of their numbers. The rest have their values in CSS.
#[rustfmt::skip]
const NAMED: [(&str, u32); 56] = [
    ("black", 0x000000), ("blue", 0x0000ff), ("green", 0x00ff00), ("cyan", 0x00ffff),
    ("red", 0xff0000), ("magenta", 0xff00ff), ("yellow", 0xffff00), ("white", 0xffffff),
    ("brown", 0x9b603b), ("tan", 0xc58812), ("forest", 0x64a240), ("aqua", 0x78bbbb),
    ("salmon", 0xff9577), ("purple", 0x9071d0), ("orange", 0xffa300), ("grey", 0xb7b7b7),
    ("beige", 0xf5f5dc), ("chocolate", 0xd2691e), ("coral", 0xff7f50), ("crimson", 0xdc143c),
    ("darkblue", 0x00008b), ("darkgreen", 0x006400), ("darkgrey", 0xa9a9a9), ("darkorange", 0xff8c00),
    ("darkred", 0x8b0000), ("firebrick", 0xb22222), ("forestgreen", 0x228b22), ("fuchsia", 0xff00ff),
    ("gold", 0xffd700), ("hotpink", 0xff69b4), ("indigo", 0x4b0082), ("ivory", 0xfffff0),
    ("khaki", 0xf0e68c), ("lavender", 0xe6e6fa), ("lightblue", 0xadd8e6), ("lightgreen", 0x90ee90),
    ("lightgrey", 0xd3d3d3), ("lime", 0x00ff00), ("limegreen", 0x32cd32), ("maroon", 0x800000),
    ("midnightblue", 0x191970), ("navy", 0x000080), ("olive", 0x808000), ("orchid", 0xda70d6),
    ("pink", 0xffc0cb), ("plum", 0xdda0dd), ("royalblue", 0x4169e1), ("seagreen", 0x2e8b57),
    ("sienna", 0xa0522d), ("silver", 0xc0c0c0), ("skyblue", 0x87ceeb), ("steelblue", 0x4682b4),
    ("teal", 0x008080), ("tomato", 0xff6347), ("turquoise", 0x40e0d0), ("violet", 0xee82ee),
];

impl Rgb {
    pub const BLACK: Self = Self::hex(0x000000);
    pub const WHITE: Self = Self::hex(0xffffff);

    pub const fn hex(code: u32) -> Self {
        Self((code >> 16) as u8, (code >> 8) as u8, code as u8)
    }

    /// One of the first sixteen named colours, which repeat.
    pub fn numbered(number: usize) -> Self {
        Self::hex(NAMED[number % 16].1)
    }

    pub(super) fn contrast(self) -> Self {
        let brightness =
            299 * u32::from(self.0) + 587 * u32::from(self.1) + 114 * u32::from(self.2);
        if brightness < 128_000 {
            Self::WHITE
        } else {
            Self::BLACK
        }
    }

    pub(super) fn is_lost_on(self, background: Self) -> bool {
        [
            (self.0, background.0),
            (self.1, background.1),
            (self.2, background.2),
        ]
        .iter()
        .all(|(a, b)| a.abs_diff(*b) < 24)
    }

    /// The nearest in the colour cube that every terminal of 256 colours has.
    pub(super) fn for_terminal(self) -> anstyle::Color {
        let level = |value: u8| {
            if value < 48 {
                0
            } else {
                (value.max(75) - 35) / 40
            }
        };
        anstyle::Ansi256Color(16 + 36 * level(self.0) + 6 * level(self.1) + level(self.2)).into()
    }
}

impl FromStr for Rgb {
    type Err = String;

    /// Reads a name, `#rrggbb` or `#rgb`.
    fn from_str(text: &str) -> Result<Self, String> {
        let name = text
            .to_lowercase()
            .replace("gray", "grey")
            .replace([' ', '_', '-'], "");
        let digits = name
            .strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()));
        let code = match digits.map(|digits| (digits.len(), u32::from_str_radix(digits, 16))) {
            Some((6, Ok(code))) => Some(code),
            Some((3, Ok(code))) => {
                Some(((code & 0xf00) << 8 | (code & 0xf0) << 4 | code & 0xf) * 0x11)
            }
            _ => NAMED
                .iter()
                .find(|(known, _)| *known == name)
                .map(|&(_, code)| code),
        };
        code.map(Self::hex).ok_or_else(|| {
            "give a colour's name, such as navy, or its code, such as #102040".into()
        })
    }
}

impl Display for Rgb {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}
