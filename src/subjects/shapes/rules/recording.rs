//! A recording: the marks that a Python program left, a line of text each, which draw again with no
//! Python.
//!
//! ```text
//! ; a comment
//! background #ffffff
//! fill #ff0000 0 0 100 0 0 50
//! line #000000 1 0 0 100 0 0 50
//! outline #000000 1 0 0 -9 5 -9 -5
//! text #000000 12 center 50 60 Hello
//! turtle 0 50 90
//! ```

use super::canvas::{Canvas, Drawing, within_a_turn, within_reach};
use super::settings::DrawSettings;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::limits::Limit;
use crate::picture::{Align, Ink, Label, Pen, Point, Rgb};

pub const RECORDING_SIZE: Limit = Limit::bytes("a Python program's picture", 200_000_000);

const FACING_EAST: f64 = 90.0;
const LARGEST_SIZE: f64 = 1e20;

pub fn draw(recording: &str, settings: DrawSettings) -> Result<Drawing> {
    let mut player = Player::new(settings);
    for (number, line) in (1..).zip(recording.lines()) {
        interrupt::check()?;
        player
            .play(Fields(line))
            .map_err(|error| error.at_line(number))?;
    }
    Ok(player.canvas.finish(player.end, player.heading))
}

/// Fails if a line could not be drawn.
pub fn check_line(line: &str) -> Result<()> {
    Player::new(DrawSettings::default()).play(Fields(line))
}

struct Player {
    canvas: Canvas,
    end: Point,
    heading: f64,
}

impl Player {
    fn new(settings: DrawSettings) -> Self {
        Self {
            canvas: Canvas::new(settings.keep, settings.limits),
            end: Point::default(),
            heading: FACING_EAST,
        }
    }

    fn play(&mut self, mut fields: Fields) -> Result<()> {
        match fields.word() {
            "background" => self.canvas.set_background(fields.colour()?),
            "line" => self.line(fields.pen()?, &fields.points()?)?,
            "outline" => self.outline(fields.pen()?, &fields.points()?)?,
            "fill" => {
                let ink = Ink::Colour(fields.colour()?);
                self.canvas.fill(fields.points()?, ink)?;
            }
            "text" => self.canvas.label(fields.label()?)?,
            "turtle" => {
                self.end = fields.point()?;
                self.heading = within_a_turn(fields.number()?);
            }
            word if word.is_empty() || word.starts_with(';') => {}
            _ => {
                return Err(Error::new("this is no part of a recording")
                    .hint("a line starts with background, line, outline, fill, text or turtle"));
            }
        }
        Ok(())
    }

    fn line(&mut self, pen: Pen, points: &[Point]) -> Result<()> {
        for pair in points.windows(2) {
            self.canvas.count_segment(pair[0], pair[1]);
            self.canvas.line(pair[0], pair[1], pen)?;
        }
        Ok(())
    }

    /// The edge of a stamp or of a turtle, which is closed and is not measured.
    fn outline(&mut self, pen: Pen, corners: &[Point]) -> Result<()> {
        let next_corners = corners.iter().cycle().skip(1);
        for (&from, &to) in corners.iter().zip(next_corners) {
            self.canvas.line(from, to, pen)?;
        }
        Ok(())
    }
}

/// What is left of a line.
struct Fields<'a>(&'a str);

impl<'a> Fields<'a> {
    /// Empty at the line's end.
    fn word(&mut self) -> &'a str {
        let text = self.0.trim_start_matches(' ');
        let (word, rest) = text.split_once(' ').unwrap_or((text, ""));
        self.0 = rest;
        word
    }

    fn number(&mut self) -> Result<f64> {
        match self.word().parse::<f64>() {
            Ok(number) if number.is_finite() => Ok(number),
            _ => Err(Error::new("a number is missing")),
        }
    }

    fn size(&mut self) -> Result<f64> {
        Ok(self.number()?.clamp(0.0, LARGEST_SIZE))
    }

    fn point(&mut self) -> Result<Point> {
        within_reach(Point::new(self.number()?, self.number()?))
    }

    fn points(&mut self) -> Result<Vec<Point>> {
        let mut points = Vec::new();
        while !self.0.trim_start().is_empty() {
            points.push(self.point()?);
        }
        Ok(points)
    }

    fn colour(&mut self) -> Result<Rgb> {
        let colour = self.word().parse();
        colour.map_err(|hint: String| Error::new("a colour is missing").hint(hint))
    }

    fn pen(&mut self) -> Result<Pen> {
        Ok(Pen {
            ink: Ink::Colour(self.colour()?),
            width: self.size()?,
        })
    }

    fn label(&mut self) -> Result<Label> {
        let ink = Ink::Colour(self.colour()?);
        let height = self.size()?;
        let align = match self.word() {
            "left" => Align::Start,
            "center" => Align::Middle,
            "right" => Align::End,
            _ => return Err(Error::new("left, center or right is missing")),
        };
        Ok(Label {
            at: self.point()?,
            text: self.0.to_owned(),
            height,
            align,
            ink,
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::base::seeded;
    use crate::picture::{self, Sheet};

    #[test]
    fn only_lines_are_measured() {
        let recording = "; a flag\nbackground #000080\nfill #ff0000 0 0 900 0 0 900\n\
                         line #ffffff 2 0 0 30 0 30 40\nline #ffffff 9 -70 -70 -70 -70\n\
                         outline #000000 1 500 0 510 0 500 10\n\
                         text #ffffff 12 center 0 800 Two  words\nturtle 30 40 360";
        let drawing = draw(recording, DrawSettings::default()).unwrap();
        let measured = drawing.measurements;
        assert_eq!((measured.segments, measured.length), (2, 70.0));
        assert_eq!(
            measured.bounds.corners(),
            (Point::default(), Point::new(30.0, 40.0))
        );
        assert_eq!(
            (drawing.end, drawing.heading),
            (Point::new(30.0, 40.0), 0.0)
        );
        let svg = picture::svg(&drawing.scene, Sheet::default()).unwrap();
        assert!(svg.contains(">Two  words<") && svg.contains("#000080"));
    }

    #[test]
    fn a_bad_line_is_named() {
        for (line, cause) in [
            ("line #000000 1 0 0 5", "line 2: a number is missing"),
            ("line #000000 1 0 0 nan 5", "line 2: a number is missing"),
            ("fill 0 0 1 1", "line 2: a colour is missing"),
            ("circle 5", "line 2: this is no part of a recording"),
        ] {
            let error = draw(&format!("\n{line}"), DrawSettings::default()).unwrap_err();
            assert_eq!(error.to_string(), cause);
        }
    }

    proptest! {
        #![proptest_config(seeded::cases(300))]

        #[test]
        fn any_recording_is_drawn_or_refused(
            recording in "((line|fill|outline|text|turtle) (#f00 )?(-?[0-9]{1,3}(e[0-9]{1,2})? |left ){0,9}\n){0,4}"
        ) {
            if let Ok(drawing) = draw(&recording, DrawSettings::default()) {
                prop_assert!(drawing.measurements.length.is_finite());
                let svg = picture::svg(&drawing.scene, Sheet::default()).unwrap();
                prop_assert!(!svg.contains("NaN"));
            }
        }
    }
}
