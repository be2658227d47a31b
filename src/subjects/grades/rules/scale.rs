//! Letter scales.

use std::cmp::Reverse;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;

const PRESETS: [(&str, &str); 4] = [
    (
        "canvas",
        "A=94 A-=90 B+=87 B=84 B-=80 C+=77 C=74 C-=70 D+=67 D=64 D-=61 F=0",
    ),
    (
        "plus-minus",
        "A=93 A-=90 B+=87 B=83 B-=80 C+=77 C=73 C-=70 D+=67 D=63 D-=60 F=0",
    ),
    ("ten-point", "A=90 B=80 C=70 D=60 F=0"),
    ("pass-fail", "P=60 F=0"),
];

/// Letters with their lowest percents, the best first. The last starts at 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scale(Vec<(String, Decimal)>);

impl Default for Scale {
    fn default() -> Self {
        Self(steps_in(PRESETS[0].1).unwrap_or_default())
    }
}

/// Pairs like `A=90`, `A:90` or `A 90`, with spaces or commas between them.
fn steps_in(text: &str) -> Result<Vec<(String, Decimal)>> {
    let spaced = format!("{text} ").replace(", ", " ");
    let words: Vec<&str> = spaced
        .split([' ', '=', ':', ',', ';'])
        .filter(|word| !word.is_empty())
        .collect();
    let step = |pair: &[&str]| match pair {
        [letter, lowest] => Ok(((*letter).to_owned(), lowest.trim_end_matches('%').parse()?)),
        _ => Err(Error::new(format!(
            "\"{}\" has no lowest percent",
            pair.concat()
        ))),
    };
    let presets = names::listed(&PRESETS.map(|(name, _)| name), "or");
    let how = format!("write it like A=90 B=80 C=70 D=60 F=0, or name {presets}");
    words
        .chunks(2)
        .map(step)
        .collect::<Result<_>>()
        .map_err(|error| error.hint(how))
}

impl Scale {
    pub fn new(mut steps: Vec<(String, Decimal)>) -> Result<Self> {
        steps.sort_by_key(|&(_, lowest)| Reverse(lowest));
        for (at, (letter, lowest)) in steps.iter().enumerate() {
            if let Some((other, _)) = steps[..at].iter().find(|(_, other)| other == lowest) {
                return Err(Error::new(format!(
                    "{other} and {letter} both start at {lowest}"
                )));
            }
            if steps[..at]
                .iter()
                .any(|(other, _)| names::key(other) == names::key(letter))
            {
                return Err(Error::new(format!("{letter} is in the scale twice")));
            }
        }
        match steps.last() {
            Some((_, Decimal::ZERO)) => Ok(Self(steps)),
            _ => Err(Error::new("the lowest letter must start at 0")
                .hint("end the scale with F=0 or the like")),
        }
    }

    /// The name of a preset, or the steps.
    pub fn read(text: &str) -> Result<Self> {
        let name = names::key(text);
        let preset = PRESETS
            .iter()
            .find(|(preset, _)| *preset == name || name == "default");
        Self::new(steps_in(preset.map_or(text, |(_, steps)| steps))?)
    }

    pub fn steps(&self) -> &[(String, Decimal)] {
        &self.0
    }

    /// Give it the rounded percent, so that the two never disagree.
    pub fn letter(&self, percent: Decimal) -> &str {
        self.0
            .iter()
            .find(|(_, lowest)| percent >= *lowest)
            .or(self.0.last())
            .map_or("", |(letter, _)| letter)
    }

    /// A letter with where it starts, or a percent with its letter.
    pub fn line(&self, typed: &str) -> Result<(String, Decimal)> {
        self.step(typed).cloned().or_else(|unknown| {
            let percent = typed.trim_end_matches('%').parse().map_err(|_| unknown)?;
            Ok((self.letter(percent).to_owned(), percent))
        })
    }

    pub fn step(&self, typed: &str) -> Result<&(String, Decimal)> {
        self.0
            .iter()
            .find(|(letter, _)| names::key(letter) == names::key(typed))
            .ok_or_else(|| {
                let letters: Vec<&String> = self.0.iter().map(|(letter, _)| letter).collect();
                Error::new(format!("the scale has no letter \"{typed}\""))
                    .hint(format!("it has {}", names::listed(&letters, "and")))
            })
    }
}
