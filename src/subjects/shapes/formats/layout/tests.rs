use crate::base::error::Result;
use crate::files::Likeness;
use crate::picture::Point;
use crate::subjects::shapes::formats::{gallery, likeness};
use crate::subjects::shapes::tests::{draw, library_of, read_as};

/// Each shape's name, segments and length.
fn summary(text: &str) -> Result<String> {
    let library = gallery::library().with(read_as("txt", text)?);
    let mut summaries = Vec::new();
    for shape in library.own() {
        let measured = draw(&library, shape)?.measurements;
        let length = (measured.length * 10.0).round() / 10.0;
        summaries.push(format!("{} {} {length}", shape.name, measured.segments));
    }
    Ok(summaries.join(", "))
}

/// Each case is a text, and its summary or its error.
#[track_caller]
fn assert_summaries(cases: impl IntoIterator<Item = (&'static str, &'static str)>) {
    let mut wrong = Vec::new();
    for (text, wanted) in cases {
        let got = summary(text).unwrap_or_else(|error| error.to_string());
        if got != wanted {
            wrong.push(format!("{text:?}\n   got {got}\nwanted {wanted}"));
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

const TWO_SHAPES: &[&str] = &[
    "ell: f 10, l 90, f 20\nbar: f 5",
    "ell = fd 10; rt 90; fd 20\nbar = fd 5;",
    "ell - forward 10, turn left 90, move 20\nbar -> go 5",
    "ell F10 R90 F20 \nbar F5",
    "ell F10R90F20\nbar F=5",
    "ell,forward,10,right,90,forward,20\nbar,forward,5,,,,",
    "ell\tF 10\tR 90\tF 20\nbar\tF 5",
    "ell|forward 10|right 90|forward 20\nbar|forward 5",
    "ell;forward 10;right 90;forward 20\nbar;forward 5",
    "name,commands\nell,\"f 10, r 90, f 20\"\n\"bar\",\"f 5\"",
    "Shape,Command,Value\nell,forward,10\nell,right,90\nell,forward,20\nbar,forward,5",
    "ell\nforward 10\nright 90\nforward 20\n\nbar\nforward 5",
    "ell\nFORWARD 10\nRIGHT 90\nFORWARD 20\nbar\nFORWARD 5",
    "ell\nforward,10\nright,90\nforward,20\nend\nbar\nforward,5\nend",
    "ell:\n  forward: 10\n  right: 90\n  forward: 20\nbar:\n  forward: 5",
    "ell:\n- Move forward 10 steps\n- Turn right 90°\n- Move forward by 20px\n\nbar:\n- draw 5",
    "[ell]\nfd 10\nrt 90\nfd 20\n[bar]\nfd 5",
    "Shape: ell\nfd 10\nrt 90\nfd 20\nShape: bar\nfd 5",
    "shape ell\nfd 10\nrt 90\nfd 20\nshape bar\nfd 5",
    "1. ell: fd 10 rt 90 fd 20\n2. bar: fd 5",
    "Shapes to draw\nCS 1030\nTeacher: Ms Lee\n=======\n\n\
     ell: fd 10 rt 90 fd 20 ; two sides\n# a comment\nbar: fd 5",
    "My shapes\n\nell\nfd 10\nrt 90\nfd 20\n\nbar\nfd 5",
    "CS 1030 shapes\n\nto ell\nfd 10 rt 90 fd 20\nend\nTO bar\nFD 5\nEND",
    "ell:\n  forward(10)\n  left(90)  # turn\n  forward(20)\nbar:\n  forward(5)",
    "ell: turtle.forward(10); turtle.left(90); turtle.forward(20)\nbar: t.fd(5)",
    "import turtle\nt = turtle.Turtle()\n\n\
     def ell(t):\n    t.forward(10)\n\n    t.left(90)\n    t.forward(20)\n\
     def bar():\n    forward(5)\nturtle.done()",
    "{'ell': ['forward 10', 'right 90', 'forward 20'], 'bar': 'F5'}",
    "shapes = {\n \"ell\": [[\"f\", 10], [\"r\", 90], [\"f\", 20]],\n \"bar\": [[\"f\", 5]]\n}",
    "command,value,shape\nforward,10,ell\nright,90,ell\nforward,20,ell\nforward,5,bar",
    "My shapes\nValue;Name;Command\n10;ell;fd\n;ell;pen down\n\"20\";ell;fd\n5;bar;fd",
    "shape\tvalue\tcommand\nell\t10\tforward\nell\t20\tforward\nbar\t5\tforward",
    "shape,command,direction,amount\nell,move,forward,10\nell,turn,left,90\nell,move,forward,20\n\
     bar,move,forward,5",
    "ell: [f 10, r 90, f 20]\nbar: [f 5]",
    "ell: ['f 10', 'r 90', 'f 20']\nbar: ['f 5']",
    "ell: pen down, f 10, pen up, f 7, pd, f 20\nbar: color red, width 2, goto 3,4",
];

#[test]
fn the_same_two_shapes_are_read_from_many_layouts() {
    assert_summaries(TWO_SHAPES.iter().map(|&text| (text, "ell 2 30, bar 1 5")));
}

#[test]
fn shapes_are_told_from_other_files() {
    let unsure: Vec<_> = TWO_SHAPES
        .iter()
        .filter(|text| likeness(text, "txt") < Likeness::Likely)
        .collect();
    assert!(unsure.is_empty(), "{unsure:#?}");
    for other in [
        "Larry,80,40\nMoe,50,90",
        "Ann,B,85\nBo,F,40\nCy,D,61",
        "Ann F 40 D 61 B 85\nBo A 99 C 70 A 95\nCy A 90 A 91 B 80",
        "left,izquierda\nright,derecha\nup,arriba\ndown,abajo\nback,atrás",
        "go\nback\nhome\ncat\ndog\nup",
        "To go back 20 years is to go forward 2 steps, they said, and then they left.\n\
         It was late.",
        "{'Moe': [50, 90], 'Larry': [80, 40], 'Curly': [1, 2]}",
        "Moe: [50, 90]\nLarry: [80, 40]",
    ] {
        assert_eq!(likeness(other, "txt"), Likeness::Unlike, "{other}");
    }
}

#[test]
fn loops_end_at_a_bracket_an_end_an_outdent_or_the_line() {
    assert_summaries([
        ("a: repeat 4 [f 10, r 90], f 1", "a 5 41"),
        ("a: repeat 4 (f 10, r 90), f 1", "a 5 41"),
        ("a: repeat 4 times: f 10, r 90\nb: f 1", "a 4 40, b 1 1"),
        ("a: repeat 4, f 10, r 90, end, f 1", "a 5 41"),
        ("a: repeat 8 / 2 [\nf 10, r 90\n]\nf 1", "a 5 41"),
        ("a = (f 10, r 90) x 4\nb = f 1", "a 4 40, b 1 1"),
        (
            "a: 3 times [f 10, r 90]\nc: 2 × (f 1, r 9)",
            "a 3 30, c 2 2",
        ),
        ("a: repeat 4 times forward 10 and right 90", "a 4 40"),
        ("repeat 2\nmove 10\nend", "file 2 20"),
        (
            "a\nrepeat 2\n  repeat 3\n    f 1\n  end\n  f 10\nend\nf 100",
            "a 9 126",
        ),
        (
            "a:\n  for i in range(2):\n    for j in range(3):\n      forward(1)\n  forward(10)",
            "a 7 16",
        ),
    ]);
}

#[test]
fn corners_are_joined_and_closed() {
    assert_summaries([
        (
            "a: ( (0,0), (3,0), (3,4) )\nb - [(0, 0), (-3, 0), (-3, -4), (0, 0)]",
            "a 3 12, b 3 12",
        ),
        ("a 0,0 3,0 3,4", "a 3 12"),
        ("a\n0,0\n3,0\n3,4\n\nc\n0 0\n0 1", "a 3 12, c 1 1"),
        ("a: (0;0) (1,5;0) (1,5;2)", "a 3 6"),
        ("{'a': [(0, 0), (3, 0), (3, 4)]}", "a 3 12"),
    ]);
}

#[test]
fn names_may_be_phrases_or_commands_and_may_call_each_other() {
    assert_summaries([
        (
            "circle: repeat 3 [fd 1]\nright triangle: fd 3\nhome: fd 2\n5-star: fd 1",
            "circle 3 3, right triangle 1 3, home 1 2, 5-star 1 1",
        ),
        (
            "circle\nfd 1\n\nright triangle\nfd 3\n\ndot\ncircle 0",
            "circle 1 1, right triangle 1 3, dot 0 0",
        ),
        ("big box F10\ncircle F2", "big box 1 10, circle 1 2"),
        ("house: wall, wall\nwall: fd 1", "house 2 2, wall 1 1"),
        ("house:\n  wall fd 5\nwall:\n  fd 1", "house 2 6, wall 1 1"),
        (
            "wall\nfd 1\n\nhouse\nwall\nfd 5\nwall",
            "wall 1 1, house 3 7",
        ),
        ("ring:\n  circle(10)", "ring 13 62.2"),
        ("D\nF 3\nR\nf 3\nU", "file 2 6"),
        ("fd 1; rt 90; fd 2", "file 2 3"),
        ("fd 1 ; rt 90 fd 2", "file 1 1"),
        ("a;forward;0,5\n a ;forward;1.200\nA.;back;2", "a 3 1202.5"),
        ("a\nforward 10,5\nforward 0,25", "a 2 10.8"),
    ]);
}

#[test]
fn what_is_not_understood_is_refused_at_its_line() {
    assert_summaries([
        (
            "a: f 10\nb: f 10, jump 5",
            "file, line 2: I don't know how to jump",
        ),
        (
            "a: forwrd 10\nb: f 10",
            "file, line 1: I don't know how to forwrd",
        ),
        (
            "a: f 10; forwrd 10",
            "file, line 1: I don't know how to forwrd",
        ),
        (
            "a\nforward 10\npenupp\nforward 10",
            "file, line 3: I don't know how to penupp",
        ),
        (
            "shape,command,value\na,forward,n/a\na,right,90",
            "file, line 2: I don't know how to n",
        ),
        (
            "shape,command,value\na,<b>,10\na,right,90",
            "file, line 2: I don't know how to a",
        ),
        ("a\nforward ten", "file, line 2: I don't know how to ten"),
        (
            "a: forward, right 90",
            "file, line 1: fd needs a number after it",
        ),
        (
            "a: forward 10 20",
            "file, line 1: you don't say what to do with this",
        ),
        ("a: f 1\nb:\nc: f 1", "file, line 2: b has no commands"),
        (
            "a: f 1 r 2 f 3\nA: f 2",
            "file, line 2: A was already defined on line 1",
        ),
        ("a\nrepeat 2\nf 1", "file, line 2: this repeat has no end"),
        (
            "a: repeat 2 [f 1\nb: f 1",
            "file, line 1: this [ is never closed",
        ),
        (
            "a: (0,0), (1,2,3), (4,5,6)",
            "file, line 1: a corner needs two numbers, x and y",
        ),
        (
            "a: 50 90 20 90 50 90 20 90",
            "file, line 1: these numbers are not the corners of a shape",
        ),
        (
            "a: 20 90 20 -90 20 90 20 -90",
            "file, line 1: these numbers are not the corners of a shape",
        ),
        (
            "A: Twice (fd 1, rt 90)\nb: fd 1",
            "file, line 1: I don't know how to twice",
        ),
        (
            "Larry,80,40\nMoe,50,90",
            "file, line 1: these numbers are not the corners of a shape",
        ),
        (
            "to square\n  repeat 4 [fd 100 rt 90\nend",
            "file, line 2: this [ is never closed",
        ),
        (
            "to square\n  repeat 4 [fd 100 rt]\nend",
            "file, line 2: not enough inputs to rt",
        ),
    ]);
}

#[test]
fn pythons_turtle_starts_facing_east() {
    let library = library_of("txt", "a:\n forward(5)\nb:\n setheading(90)\n forward(5)");
    for (name, end) in [("a", Point::new(5.0, 0.0)), ("b", Point::new(0.0, 5.0))] {
        let drawing = draw(&library, library.named(name).unwrap()).unwrap();
        assert_eq!(drawing.end, end);
    }
}

#[test]
fn a_refused_table_is_told_which_columns_to_have() {
    let rule = "a table has the columns shape, command and value";
    let extra = summary("step,command,value,shape\n1,forward,10,ell").unwrap_err();
    assert_eq!(
        extra.hints().last(),
        Some(&format!("{rule}, so take out step"))
    );
    let lacking = summary("command,shape\nforward,ell").unwrap_err();
    assert_eq!(lacking.hints().last().unwrap(), rule);
    assert_summaries([("command,,value,shape,note\nforward,,10,ell,", "ell 1 10")]);
}
