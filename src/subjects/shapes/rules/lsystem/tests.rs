use proptest::prelude::*;

use super::LSystem;
use crate::base::error::Result;
use crate::picture::{self, Sheet};
use crate::subjects::shapes::rules::canvas::Drawing;
use crate::subjects::shapes::rules::limits::RunLimits;
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::tests::{read_as, text_made_of};

/// Draws the system that has these lines between its braces, within tight limits.
fn draw(items: &str, order: u32) -> Result<Drawing> {
    let limits = RunLimits {
        steps: 100_000,
        depth: 1_000,
        ..RunLimits::USUAL
    };
    let settings = DrawSettings {
        limits,
        ..DrawSettings::default()
    };
    let shapes = read_as("l", &format!("S {{\n{items}\n}}"))?;
    LSystem::of(&shapes[0])?.draw(order, settings)
}

#[test]
fn a_bar_turns_the_turtle_round() {
    let drawing = draw("Angle 4\nAxiom FF|F", 0).unwrap();
    assert_eq!(drawing.end.x, 1.0);
}

#[test]
fn an_empty_rule_deletes_its_letter() {
    let drawing = draw("Angle 4\nAxiom FX\nF=\nX=GF", 1).unwrap();
    assert_eq!(drawing.measurements.segments, 1);
}

#[test]
fn the_colour_is_set_raised_and_lowered() {
    let drawing = draw("Angle 4\nAxiom C3<1F>2F", 0).unwrap();
    let svg = picture::svg(&drawing.scene, Sheet::default()).unwrap();
    assert!(svg.contains("#aa0000") && svg.contains("#00aa00"));
}

#[test]
fn a_faulty_l_system_is_refused_at_its_line() {
    for (items, fault) in [
        ("Angle 90\nAxiom F", "line 2: the angle must be"),
        ("Angle 4", "line 1: S has no Axiom"),
        ("Angle 4\nAxiom F\nC=FF", "line 4: C is a command"),
        ("Angle 4\nAxiom F@", "line 3: @ needs a number"),
        ("Angle 4\nAxiom F\nF->FF", "line 4: this is not an Angle"),
        ("Angle 4\nAxiom ]", "shape S: a ] has no ["),
    ] {
        let error = draw(items, 1).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}

#[test]
fn an_l_system_of_any_order_stops_at_a_limit_without_being_built() {
    let too_long = draw("Angle 4\nAxiom X\nX=XX", 500).unwrap_err();
    assert!(too_long.hints()[0].contains("--max-steps"));
    let too_deep = draw("Angle 4\nAxiom X\nX=XF", u32::MAX).unwrap_err();
    assert!(too_deep.hints()[0].contains("--max-depth"));
}

const SCRAPS: &str =
    "\nF=¦\nx=¦F¦X¦D¦[¦]¦+¦|¦!¦@¦I¦Q¦0¦9999999999¦.¦\\¦/¦C¦<¦>¦;¦{¦}¦\n¦é¦İ¦\nAngle 7";

proptest! {
    #![proptest_config(crate::base::seeded::cases(1000))]

    #[test]
    fn no_l_system_panics_or_hangs(items in text_made_of(SCRAPS), order in 0_u32..40) {
        if let Ok(drawing) = draw(&format!("Angle 5\nAxiom FX{items}"), order) {
            prop_assert!(drawing.measurements.length.is_finite());
        }
    }
}
