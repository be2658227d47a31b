use std::rc::Rc;

use proptest::prelude::*;

use super::to_logo;
use crate::base::error::Result;
use crate::base::seeded;
use crate::picture::Point;
use crate::subjects::shapes::rules::canvas::Drawing;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::logo::{self, Logo, Origin};
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::tests::{draw, library_of, text_made_of};

fn run(python: &str) -> Result<Drawing> {
    let origin = Origin::Named("p.py".into());
    let mut logo = Logo::new(Rc::new(Library::default()), DrawSettings::default());
    logo.run(&origin, &to_logo(&origin, python)?)?;
    Ok(logo.finish())
}

#[test]
fn what_it_reads_ends_where_pythons_turtle_would() {
    let cases = [
        ("fd(10); lt(90); bk(-5)  #done", (10.0, 5.0)),
        ("'''\nfd(99)\n'''\nfd(1)\ndone()\nfd(99)", (1.0, 0.0)),
        (
            "side = 6\nfor i in range(0, 2): fd(side -1); side = side * 2\nsety(1)",
            (16.0, 1.0),
        ),
        (
            "def go(x, y):\n  '''Moves.'''\n  goto(x, -y)\ngo(-(1 + 2) * 2, 4)",
            (-6.0, -4.0),
        ),
        ("from math import sqrt\nfd(sqrt(16) * 2 + 1)", (9.0, 0.0)),
        ("seth(90)\nfd(3)\nhome()\nfd(2)", (2.0, 0.0)),
        (
            "def hop(pen, n):\n\tpen.fd(n)\nbo = Turtle()\nhop(bo, 7)\nbo.fd(1)",
            (8.0, 0.0),
        ),
        ("circle(-10, 90)", (10.0, -10.0)),
        ("r = -10\ncircle(r, -90)", (-10.0, -10.0)),
    ];
    for (python, (x, y)) in cases {
        let end = run(&format!("from turtle import *\n{python}"))
            .expect(python)
            .end;
        assert!(end.distance(Point::new(x, y)) < 1e-9, "{python}: {end:?}");
    }
}

#[test]
fn what_it_cannot_read_exactly_is_refused_at_its_line() {
    let cases = [
        (
            "a = turtle.Turtle()\nb = turtle.Turtle()\na.fd(1)\nb.fd(1)",
            5,
        ),
        ("a = turtle.Turtle()\na.fd(1)\nturtle.fd(1)", 4),
        ("a = turtle.Turtle()\na.fd(1)\na = turtle.Turtle()", 4),
        (
            "def f(t):\n  t.fd(1)\na = turtle.Turtle()\nb = turtle.Turtle()\nf(a)\nf(b)",
            7,
        ),
        ("while True:\n  turtle.fd(1)", 2),
        ("if False:\n  turtle.fd(1)", 2),
        ("for i in range(4):\n  turtle.fd(i)", 3),
        ("turtle.fd(7 // 2)", 2),
        ("turtle.fd(2 ** 3)", 2),
        ("turtle.fd(1)\nturtle.reset()", 3),
        ("turtle.circle(50, 360, 4)", 2),
        ("turtle.color('forest')", 2),
        ("turtle.begin_fill()", 2),
        ("turtle.speed(turtle.fd(5))", 2),
        ("forward(5)", 2),
        ("def f():\n  forward(5)\nf()", 3),
        ("f()\ndef f():\n  turtle.fd(1)", 2),
        ("n = 1\nN = 2", 3),
        ("import helper", 2),
        ("from turtle import left as right", 2),
    ];
    for (python, line) in cases {
        let error = run(&format!("import turtle\n{python}")).expect_err(python);
        assert_eq!(error.line(), Some(line), "{python}: {error}");
    }
}

#[test]
fn a_circle_has_pythons_number_of_sides_however_its_radius_is_given() {
    for (inputs, sides) in [("10", 13), ("100, 180", 14), ("-900", 60), ("50, -720", 39)] {
        for python in [format!("circle({inputs})"), format!("circle(0 + {inputs})")] {
            let drawing = run(&format!("from turtle import *\n{python}")).unwrap();
            assert_eq!(drawing.measurements.segments, sides, "{python}");
        }
    }
}

#[test]
fn an_import_gives_a_shape_for_each_function_and_one_for_the_rest() {
    let python = "from turtle import *\ndef dash():\n  color('green')\n  fd(5)\ndash()\ndash()";
    let library = library_of("py", python);
    let dash = library.named("dash").unwrap();
    assert_eq!(
        dash.source,
        "to dash\n  setpc \"#008000\n  fd 5\nend\nrt 90 dash"
    );
    let whole = draw(&library, library.named("file").unwrap()).unwrap();
    assert_eq!(whole.end, Point::new(10.0, 0.0));
}

const SCRAPS: &str = "fd(1)\n¦fd(n * -2)\n¦  ¦  ¦def f(n):\n¦def g(t):¦f(1)\n¦g(t)\n¦t.lt(9)\n¦\
                      t = Turtle()\n¦for i in range(2):¦n = 1\n¦'''¦#¦;¦(¦)¦\n¦é¦circle(n)\n¦done()\n";

proptest! {
    #![proptest_config(seeded::cases(2000))]

    #[test]
    fn any_text_is_refused_or_becomes_sound_logo(text in text_made_of(SCRAPS)) {
        if let Ok(logo) = to_logo(&Origin::Typed, &format!("from turtle import *\n{text}")) {
            prop_assert!(logo::mistakes(&logo, Rc::new(Library::default())).is_empty(), "{logo}");
        }
    }
}
