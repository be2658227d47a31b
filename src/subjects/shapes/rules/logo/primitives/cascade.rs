//! `cascade`, which runs templates again and again on their own results.

use super::outcome::{begin, expect_value, output};
use super::template::Template;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::inputs::{natural, truth};
use crate::subjects::shapes::rules::logo::primitive::Outcome;
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::variables::Symbol;
use crate::subjects::shapes::rules::logo::world::World;

struct Cascade {
    end: CascadeEnd,
    /// One for each value.
    templates: Vec<Template>,
    /// Makes the output, which is otherwise the first value.
    last_template: Option<Template>,
    values: Vec<Value>,
    /// Those that this round has made so far.
    next_values: Vec<Value>,
    round: usize,
    awaiting: CascadeResult,
}

enum CascadeEnd {
    AfterRounds(usize),
    WhenTrue(Template),
}

/// What the list that is running will give.
enum CascadeResult {
    Nothing,
    WhetherToEnd,
    NextValue,
    Output,
}

/// The inputs are the end, then pairs of a template and its first value, then perhaps a last
/// template.
pub fn cascade(world: &mut World, inputs: &[Value]) -> Outcome {
    let (pairs, last) = inputs[1..].as_chunks();
    let count = pairs.len();
    let end = match inputs[0].as_number() {
        Some(_) => CascadeEnd::AfterRounds(natural(&inputs[0])?),
        None => CascadeEnd::WhenTrue(Template::new(world, &inputs[0], count)?),
    };
    let mut templates = Vec::new();
    let mut values = Vec::new();
    for [template, value] in pairs {
        templates.push(Template::new(world, template, count)?);
        values.push(value.clone());
    }
    let last_template = last
        .first()
        .map(|template| Template::new(world, template, count));

    let mut cascade = Cascade {
        end,
        templates,
        last_template: last_template.transpose()?,
        values,
        next_values: Vec::new(),
        round: 0,
        awaiting: CascadeResult::Nothing,
    };
    begin(move |world, result| cascade.resume(world, result))
}

impl Cascade {
    fn resume(&mut self, world: &mut World, result: Option<Value>) -> Outcome {
        match self.awaiting {
            CascadeResult::Nothing => self.begin_round(world),
            CascadeResult::WhetherToEnd if is_true(result.clone())? => self.finish(world),
            CascadeResult::WhetherToEnd => self.make_next_value(world),
            CascadeResult::NextValue => {
                self.next_values.push(expect_value(result)?);
                if self.next_values.len() < self.values.len() {
                    return self.make_next_value(world);
                }
                self.values = std::mem::take(&mut self.next_values);
                self.begin_round(world)
            }
            CascadeResult::Output => output(expect_value(result)?),
        }
    }

    fn begin_round(&mut self, world: &mut World) -> Outcome {
        self.round += 1;
        match &self.end {
            CascadeEnd::AfterRounds(rounds) if self.round > *rounds => self.finish(world),
            CascadeEnd::AfterRounds(_) => self.make_next_value(world),
            CascadeEnd::WhenTrue(test) => {
                self.awaiting = CascadeResult::WhetherToEnd;
                self.run(world, test)
            }
        }
    }

    fn make_next_value(&mut self, world: &mut World) -> Outcome {
        self.awaiting = CascadeResult::NextValue;
        self.run(world, &self.templates[self.next_values.len()])
    }

    fn finish(&mut self, world: &mut World) -> Outcome {
        self.awaiting = CascadeResult::Output;
        match &self.last_template {
            Some(template) => self.run(world, template),
            None => output(self.values[0].clone()),
        }
    }

    fn run(&self, world: &mut World, template: &Template) -> Outcome {
        let round = Value::number(self.round as f64);
        world.variables.bind_for_round(Symbol::POSITION, round);
        template.run(world, self.values.iter().cloned().collect())
    }
}

fn is_true(result: Option<Value>) -> Result<bool, Fault> {
    truth(&expect_value(result)?)
}
