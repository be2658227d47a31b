//! Arithmetic. Angles are in degrees.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

use super::outcome::{output, output_number, set};
use crate::subjects::shapes::rules::canvas::direction;
use crate::subjects::shapes::rules::logo::fault::Fault;
use crate::subjects::shapes::rules::logo::infix::Infix;
use crate::subjects::shapes::rules::logo::inputs::{number, whole};
use crate::subjects::shapes::rules::logo::operators::operate;
use crate::subjects::shapes::rules::logo::primitive::{Arity, Outcome, Primitive, primitive};
use crate::subjects::shapes::rules::logo::value::Value;
use crate::subjects::shapes::rules::logo::world::World;

const STEPS_FOR_A_FUNCTION: usize = 5;
/// A shift by more places than this is taken as one by this many.
const LONGEST_SHIFT: i64 = 1000;

// What functions need as input.
const NOT_NEGATIVE: &str = "a number, 0 or more";
const POSITIVE: &str = "a number above 0";
const SMALL_EXPONENT: &str = "a number up to 709";
const WITHIN_ONE: &str = "a number from -1 to 1";

pub static ALL: &[Primitive] = &[
    primitive("sum", 2, sum).in_parentheses(0, Arity::ANY),
    primitive("product", 2, product).in_parentheses(0, Arity::ANY),
    primitive("difference", 2, |world, inputs| {
        operator(world, Infix::Subtract, inputs)
    }),
    primitive("quotient", 2, quotient).in_parentheses(1, 2),
    primitive("lessp less?", 2, |world, inputs| {
        operator(world, Infix::Less, inputs)
    }),
    primitive("greaterp greater?", 2, |world, inputs| {
        operator(world, Infix::Greater, inputs)
    }),
    primitive("lessequalp lessequal?", 2, |world, inputs| {
        operator(world, Infix::AtMost, inputs)
    }),
    primitive("greaterequalp greaterequal?", 2, |world, inputs| {
        operator(world, Infix::AtLeast, inputs)
    }),
    primitive("minus", 1, |_, inputs| output_number(-number(&inputs[0])?)),
    primitive("abs", 1, |_, inputs| {
        output_number(number(&inputs[0])?.abs())
    }),
    primitive("int", 1, |_, inputs| {
        output_number(number(&inputs[0])?.trunc())
    }),
    primitive("round", 1, |_, inputs| {
        output_number(number(&inputs[0])?.round())
    }),
    primitive("remainder", 2, |world, inputs| {
        output_number(divide(world, inputs)?.remainder)
    }),
    primitive("modulo", 2, modulo),
    primitive("power", 2, power),
    primitive("sqrt", 1, |world, inputs| {
        apply(world, &inputs[0], NOT_NEGATIVE, f64::sqrt)
    }),
    primitive("exp", 1, |world, inputs| {
        apply(world, &inputs[0], SMALL_EXPONENT, f64::exp)
    }),
    primitive("ln", 1, |world, inputs| {
        apply(world, &inputs[0], POSITIVE, f64::ln)
    }),
    primitive("log10", 1, |world, inputs| {
        apply(world, &inputs[0], POSITIVE, f64::log10)
    }),
    primitive("pi", 0, |_, _| output_number(std::f64::consts::PI)),
    primitive("sin", 1, |world, inputs| {
        apply_to_angle(world, &inputs[0], sine)
    }),
    primitive("cos", 1, |world, inputs| {
        apply_to_angle(world, &inputs[0], cosine)
    }),
    primitive("tan", 1, |world, inputs| {
        apply_to_angle(world, &inputs[0], tangent)
    }),
    primitive("arcsin", 1, |world, inputs| {
        apply(world, &inputs[0], WITHIN_ONE, arcsine)
    }),
    primitive("arccos", 1, |world, inputs| {
        apply(world, &inputs[0], WITHIN_ONE, arccosine)
    }),
    primitive("arctan", 1, arctangent).in_parentheses(1, 2),
    primitive("random", 1, random).in_parentheses(1, 2),
    primitive("rerandom", 0, reseed).in_parentheses(0, 1),
    primitive("bitand", 2, bit_and).in_parentheses(0, Arity::ANY),
    primitive("bitor", 2, bit_or).in_parentheses(0, Arity::ANY),
    primitive("bitxor", 2, bit_xor).in_parentheses(0, Arity::ANY),
    primitive("bitnot", 1, |_, inputs| {
        output_number(!whole(&inputs[0])? as f64)
    }),
    primitive("ashift", 2, shift_left),
];

fn operator(world: &mut World, infix: Infix, inputs: &[Value]) -> Outcome {
    output(operate(world, infix, &inputs[0], &inputs[1])?)
}

fn accumulate(world: &mut World, infix: Infix, start: f64, inputs: &[Value]) -> Outcome {
    let mut so_far = Value::number(start);
    for input in inputs {
        so_far = operate(world, infix, &so_far, input)?;
    }
    output(so_far)
}

fn sum(world: &mut World, inputs: &[Value]) -> Outcome {
    accumulate(world, Infix::Add, 0.0, inputs)
}

fn product(world: &mut World, inputs: &[Value]) -> Outcome {
    accumulate(world, Infix::Multiply, 1.0, inputs)
}

/// With one input, its reciprocal.
fn quotient(world: &mut World, inputs: &[Value]) -> Outcome {
    match inputs {
        [divisor] => output(operate(world, Infix::Divide, &Value::number(1.0), divisor)?),
        _ => operator(world, Infix::Divide, inputs),
    }
}

/// A remainder is found a binary digit at a time, so that of a huge number is slow.
fn steps_to_divide(dividend: f64, divisor: f64) -> usize {
    binary_exponent(dividend).saturating_sub(binary_exponent(divisor))
}

fn binary_exponent(number: f64) -> usize {
    const FRACTION_BITS: u32 = f64::MANTISSA_DIGITS - 1;
    (number.abs().to_bits() >> FRACTION_BITS) as usize
}

struct Division {
    divisor: f64,
    /// With the sign of the dividend.
    remainder: f64,
}

fn divide(world: &mut World, inputs: &[Value]) -> Result<Division, Fault> {
    let dividend = number(&inputs[0])?;
    let divisor = number(&inputs[1])?;
    if divisor == 0.0 {
        return Err(Fault::zero_divisor(&inputs[1]));
    }
    world.meter.spend(steps_to_divide(dividend, divisor))?;
    let remainder = dividend % divisor;
    Ok(Division { divisor, remainder })
}

/// The remainder with the sign of the divisor.
fn modulo(world: &mut World, inputs: &[Value]) -> Outcome {
    let Division { divisor, remainder } = divide(world, inputs)?;
    let signs_differ = (remainder < 0.0) != (divisor < 0.0);
    if remainder != 0.0 && signs_differ {
        return output_number(remainder + divisor);
    }
    output_number(remainder)
}

/// If the function has no finite result, the input is refused with what was `wanted`.
fn apply(
    world: &mut World,
    input: &Value,
    wanted: &'static str,
    function: impl FnOnce(f64) -> f64,
) -> Outcome {
    world.meter.spend(STEPS_FOR_A_FUNCTION)?;
    let result = function(number(input)?);
    if !result.is_finite() {
        return Err(Fault::bad_input(input, wanted));
    }
    output_number(result)
}

fn power(world: &mut World, inputs: &[Value]) -> Outcome {
    let exponent = number(&inputs[1])?;
    let wanted = "a base that can be raised to this power";
    apply(world, &inputs[0], wanted, |base| base.powf(exponent))
}

fn apply_to_angle(world: &mut World, angle: &Value, function: fn(f64) -> f64) -> Outcome {
    world.meter.spend(steps_to_divide(number(angle)?, 360.0))?;
    apply(world, angle, "an angle that has a tangent", function)
}

// These go by the turtle's direction, which is exact at right angles.
fn sine(degrees: f64) -> f64 {
    direction(degrees).x
}

fn cosine(degrees: f64) -> f64 {
    direction(degrees).y
}

fn tangent(degrees: f64) -> f64 {
    let step = direction(degrees);
    step.x / step.y
}

fn arcsine(sine: f64) -> f64 {
    sine.asin().to_degrees()
}

fn arccosine(cosine: f64) -> f64 {
    cosine.acos().to_degrees()
}

/// Of a slope, or of an x and a y.
fn arctangent(world: &mut World, inputs: &[Value]) -> Outcome {
    let Some(y) = inputs.get(1) else {
        return apply(world, &inputs[0], "a number", |slope| {
            slope.atan().to_degrees()
        });
    };
    let y = number(y)?;
    apply(world, &inputs[0], "a number", |x| y.atan2(x).to_degrees())
}

/// From 0 to just below one input, or from one input to another.
fn random(world: &mut World, inputs: &[Value]) -> Outcome {
    let first = whole(&inputs[0])?;
    let (range, wanted) = match inputs.get(1) {
        Some(highest) => (first..=whole(highest)?, "its lowest number first"),
        None => (0..=first.saturating_sub(1), "a whole number above 0"),
    };
    if range.is_empty() {
        return Err(Fault::bad_input(&inputs[0], wanted));
    }
    output_number(world.random.random_range(range) as f64)
}

fn reseed(world: &mut World, inputs: &[Value]) -> Outcome {
    let seed = match inputs.first() {
        Some(seed) => whole(seed)?.cast_unsigned(),
        None => world.settings.seed,
    };
    set(&mut world.random, Xoshiro256PlusPlus::seed_from_u64(seed))
}

fn combine_bits(inputs: &[Value], start: i64, combine: fn(i64, i64) -> i64) -> Outcome {
    let mut bits = start;
    for input in inputs {
        bits = combine(bits, whole(input)?);
    }
    output_number(bits as f64)
}

fn bit_and(_: &mut World, inputs: &[Value]) -> Outcome {
    combine_bits(inputs, !0, |a, b| a & b)
}

fn bit_or(_: &mut World, inputs: &[Value]) -> Outcome {
    combine_bits(inputs, 0, |a, b| a | b)
}

fn bit_xor(_: &mut World, inputs: &[Value]) -> Outcome {
    combine_bits(inputs, 0, |a, b| a ^ b)
}

fn shift_left(_: &mut World, inputs: &[Value]) -> Outcome {
    let places = whole(&inputs[1])?.clamp(-LONGEST_SHIFT, LONGEST_SHIFT) as i32;
    let bits = whole(&inputs[0])? as f64;
    output_number((bits * 2f64.powi(places)).floor())
}
