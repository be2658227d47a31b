//! Letter scales.

use std::cmp::Reverse;

use crate::base::decimal::Decimal;
use crate::base::error::{Error, Result};
use crate::base::names;

const CANVAS: &str = "A=94 A-=90 B+=87 B=84 B-=80 C+=77 C=74 C-=70 D+=67 D=64 D-=61 F=0";
const PLUS_MINUS: &str = "A=93 A-=90 B+=87 B=83 B-=80 C+=77 C=73 C-=70 D+=67 D=63 D-=60 F=0";
const PRESETS: [(&str, &str); 4] = [
    ("canvas", CANVAS),
    ("plus-minus", PLUS_MINUS),
    ("ten-point", "A=90 B=80 C=70 D=60 F=0"),
    ("pass-fail", "P=60 F=0"),
];

/// The best letter first. The last starts at 0.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Scale(Vec<ScaleStep>);

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScaleStep {
    pub letter: String,
    /// The percent at which the letter starts.
    pub lowest: Decimal,
}

impl Default for Scale {
    fn default() -> Self {
        Self(read_steps(CANVAS).expect("the presets are well formed"))
    }
}

impl Scale {
    pub fn new(mut steps: Vec<ScaleStep>) -> Result<Self> {
        steps.sort_by_key(|step| Reverse(step.lowest));
        for (index, step) in steps.iter().enumerate() {
            check_distinct(step, &steps[..index])?;
        }
        if steps.last().is_none_or(|last| last.lowest != Decimal::ZERO) {
            return Err(Error::new("the lowest letter must start at 0")
                .hint("end the scale with F=0 or the like"));
        }
        Ok(Self(steps))
    }

    /// From the name of a preset, or from the steps.
    pub fn read(text: &str) -> Result<Self> {
        let name = names::key(text);
        if name == "default" {
            return Ok(Self::default());
        }
        let preset = PRESETS.iter().find(|(preset, _)| *preset == name);
        let steps = preset.map_or(text, |(_, steps)| steps);
        Self::new(read_steps(steps)?)
    }

    pub fn steps(&self) -> &[ScaleStep] {
        &self.0
    }

    /// Give it the rounded percent, so that the two never disagree.
    pub fn letter(&self, percent: Decimal) -> &str {
        let reached = self.0.iter().find(|step| percent >= step.lowest);
        reached.or(self.0.last()).map_or("", |step| &step.letter)
    }

    pub fn step(&self, letter: &str) -> Option<&ScaleStep> {
        let key = names::key(letter);
        self.0.iter().find(|step| names::key(&step.letter) == key)
    }

    pub fn unknown_letter(&self, typed: &str) -> Error {
        let letters: Vec<&String> = self.0.iter().map(|step| &step.letter).collect();
        Error::new(format!("the scale has no letter \"{typed}\""))
            .hint(format!("it has {}", names::listed(&letters, "and")))
    }

    /// A typed letter with where it starts, or a typed percent with its letter.
    pub fn threshold(&self, typed: &str) -> Result<ScaleStep> {
        if let Some(step) = self.step(typed) {
            return Ok(step.clone());
        }
        let Ok(percent) = typed.trim_end_matches('%').parse() else {
            return Err(self.unknown_letter(typed));
        };
        Ok(ScaleStep {
            letter: self.letter(percent).to_owned(),
            lowest: percent,
        })
    }
}

fn check_distinct(step: &ScaleStep, others: &[ScaleStep]) -> Result<()> {
    let ScaleStep { letter, lowest } = step;
    if let Some(other) = others.iter().find(|other| other.lowest == *lowest) {
        let cause = format!("{} and {letter} both start at {lowest}", other.letter);
        return Err(Error::new(cause));
    }
    let key = names::key(letter);
    if others.iter().any(|other| names::key(&other.letter) == key) {
        return Err(Error::new(format!("{letter} is in the scale twice")));
    }
    Ok(())
}

/// Pairs like `A=90`, `A:90` or `A 90`, with spaces or commas between them.
fn read_steps(text: &str) -> Result<Vec<ScaleStep>> {
    let words: Vec<&str> = text
        .split([' ', '=', ':', ',', ';'])
        .filter(|word| !word.is_empty())
        .collect();
    let steps: Result<Vec<ScaleStep>> = words.chunks(2).map(read_step).collect();
    steps.map_err(|error| {
        let presets = names::listed(&PRESETS.map(|(name, _)| name), "or");
        error.hint(format!(
            "write it like A=90 B=80 C=70 D=60 F=0, or name {presets}"
        ))
    })
}

fn read_step(pair: &[&str]) -> Result<ScaleStep> {
    let [letter, lowest] = *pair else {
        let cause = format!("\"{}\" has no lowest percent", pair.concat());
        return Err(Error::new(cause));
    };
    Ok(ScaleStep {
        letter: letter.to_owned(),
        lowest: lowest.trim_end_matches('%').parse()?,
    })
}
