//! Arithmetic. Angles are in degrees.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::{
    ANY, Fault, Outcome, Primitive, Value, World, fixed, number, output, output_number, set,
    varied, whole,
};
use crate::subjects::shapes::canvas::direction;
use crate::subjects::shapes::logo::code::Infix;
use crate::subjects::shapes::logo::machine::operate;

pub static ALL: &[Primitive] = &[
    varied("sum", [0, 2, ANY], |world, inputs| {
        fold(world, Infix::Add, 0.0, inputs)
    }),
    varied("product", [0, 2, ANY], |world, inputs| {
        fold(world, Infix::Multiply, 1.0, inputs)
    }),
    fixed("difference", 2, |world, inputs| {
        prefix(world, Infix::Subtract, inputs)
    }),
    varied("quotient", [1, 2, 2], |world, inputs| match inputs {
        [_] => fold(world, Infix::Divide, 1.0, inputs),
        _ => prefix(world, Infix::Divide, inputs),
    }),
    fixed("lessp less?", 2, |world, inputs| {
        prefix(world, Infix::Less, inputs)
    }),
    fixed("greaterp greater?", 2, |world, inputs| {
        prefix(world, Infix::Greater, inputs)
    }),
    fixed("lessequalp lessequal?", 2, |world, inputs| {
        prefix(world, Infix::AtMost, inputs)
    }),
    fixed("greaterequalp greaterequal?", 2, |world, inputs| {
        prefix(world, Infix::AtLeast, inputs)
    }),
    fixed("minus", 1, |_, inputs| output_number(-number(&inputs[0])?)),
    fixed("abs", 1, |_, inputs| {
        output_number(number(&inputs[0])?.abs())
    }),
    fixed("int", 1, |_, inputs| {
        output_number(number(&inputs[0])?.trunc())
    }),
    fixed("round", 1, |_, inputs| {
        output_number(number(&inputs[0])?.round())
    }),
    fixed("remainder", 2, |world, inputs| {
        output_number(remainder(world, inputs)?.0)
    }),
    fixed("modulo", 2, |world, inputs| {
        let (left, divisor) = remainder(world, inputs)?;
        output_number(if left != 0.0 && (left < 0.0) != (divisor < 0.0) {
            left + divisor
        } else {
            left
        })
    }),
    fixed("power", 2, |world, inputs| {
        let exponent = number(&inputs[1])?;
        function(
            world,
            inputs,
            "a base that can be raised to this power",
            |base| base.powf(exponent),
        )
    }),
    fixed("sqrt", 1, |world, inputs| {
        function(world, inputs, "a number, 0 or more", f64::sqrt)
    }),
    fixed("exp", 1, |world, inputs| {
        function(world, inputs, "a number up to 709", f64::exp)
    }),
    fixed("ln", 1, |world, inputs| {
        function(world, inputs, "a number above 0", f64::ln)
    }),
    fixed("log10", 1, |world, inputs| {
        function(world, inputs, "a number above 0", f64::log10)
    }),
    fixed("pi", 0, |_, _| output_number(std::f64::consts::PI)),
    fixed("sin", 1, |world, inputs| {
        of_angle(world, inputs, |sine, _| sine)
    }),
    fixed("cos", 1, |world, inputs| {
        of_angle(world, inputs, |_, cosine| cosine)
    }),
    fixed("tan", 1, |world, inputs| {
        of_angle(world, inputs, |sine, cosine| sine / cosine)
    }),
    fixed("arcsin", 1, |world, inputs| {
        function(world, inputs, "a number from -1 to 1", |x| {
            x.asin().to_degrees()
        })
    }),
    fixed("arccos", 1, |world, inputs| {
        function(world, inputs, "a number from -1 to 1", |x| {
            x.acos().to_degrees()
        })
    }),
    varied("arctan", [1, 1, 2], |world, inputs| {
        let up = inputs.get(1).map(number).transpose()?;
        function(world, inputs, "a number", |x| {
            up.map_or_else(|| x.atan(), |up| up.atan2(x)).to_degrees()
        })
    }),
    varied("random", [1, 1, 2], random),
    varied("rerandom", [0, 0, 1], |world, inputs| {
        let seed = inputs
            .first()
            .map(whole)
            .transpose()?
            .map_or(world.settings.seed, i64::cast_unsigned);
        set(&mut world.random, Xoshiro256PlusPlus::seed_from_u64(seed))
    }),
    varied("bitand", [0, 2, ANY], |_, inputs| {
        bits(inputs, -1, |a, b| a & b)
    }),
    varied("bitor", [0, 2, ANY], |_, inputs| {
        bits(inputs, 0, |a, b| a | b)
    }),
    varied("bitxor", [0, 2, ANY], |_, inputs| {
        bits(inputs, 0, |a, b| a ^ b)
    }),
    fixed("bitnot", 1, |_, inputs| {
        output_number(!whole(&inputs[0])? as f64)
    }),
    fixed("ashift", 2, |_, inputs| {
        let places = whole(&inputs[1])?.clamp(-1000, 1000) as i32;
        output_number((whole(&inputs[0])? as f64 * 2f64.powi(places)).floor())
    }),
];

/// A library function takes about as long as this many plain instructions.
const STEPS_FOR_A_FUNCTION: usize = 5;

fn prefix(world: &mut World, infix: Infix, inputs: &[Value]) -> Outcome {
    output(operate(world, infix, &inputs[0], &inputs[1])?)
}

fn fold(world: &mut World, infix: Infix, start: f64, inputs: &[Value]) -> Outcome {
    output(
        inputs
            .iter()
            .try_fold(Value::number(start), |so_far, input| {
                operate(world, infix, &so_far, input)
            })?,
    )
}

fn function(
    world: &mut World,
    inputs: &[Value],
    wanted: &'static str,
    of: impl FnOnce(f64) -> f64,
) -> Outcome {
    world.meter.spend(STEPS_FOR_A_FUNCTION)?;
    let result = of(number(&inputs[0])?);
    if result.is_finite() {
        output_number(result)
    } else {
        Err(Fault::dislikes(&inputs[0], wanted))
    }
}

/// A remainder is found a bit at a time, so that of a huge number is slow.
fn steps_to_divide(dividend: f64, divisor: f64) -> usize {
    let exponent = |number: f64| (number.abs().to_bits() >> 52) as usize;
    exponent(dividend).saturating_sub(exponent(divisor))
}

fn of_angle(world: &mut World, inputs: &[Value], of: fn(f64, f64) -> f64) -> Outcome {
    world
        .meter
        .spend(steps_to_divide(number(&inputs[0])?, 360.0))?;
    function(world, inputs, "an angle that has a tangent", |degrees| {
        let unit = direction(degrees);
        of(unit.x, unit.y)
    })
}

/// With the sign of the dividend, and the divisor beside it.
fn remainder(world: &mut World, inputs: &[Value]) -> Result<(f64, f64), Fault> {
    let (dividend, divisor) = (number(&inputs[0])?, number(&inputs[1])?);
    if divisor == 0.0 {
        return Err(Fault::dislikes(
            &inputs[1],
            "a number other than 0 to divide by",
        ));
    }
    world.meter.spend(steps_to_divide(dividend, divisor))?;
    Ok((dividend % divisor, divisor))
}

fn random(world: &mut World, inputs: &[Value]) -> Outcome {
    let (range, wanted) = match inputs {
        [low, high] => (whole(low)?..=whole(high)?, "its lowest number first"),
        _ => (
            0..=whole(&inputs[0])?.saturating_sub(1),
            "a whole number above 0",
        ),
    };
    if range.is_empty() {
        return Err(Fault::dislikes(&inputs[0], wanted));
    }
    output_number(world.random.random_range(range) as f64)
}

fn bits(inputs: &[Value], start: i64, combine: fn(i64, i64) -> i64) -> Outcome {
    output_number(inputs.iter().try_fold(start, |so_far, input| {
        whole(input).map(|bits| combine(so_far, bits))
    })? as f64)
}
