//! `shape draw` and `shape run`.

use super::stock::stocked;
use crate::desk::{Desk, assert_in_order};

#[test]
fn pictures_are_saved_at_a_size_on_a_background() {
    let desk = stocked();
    desk.ok("shape draw square --size 64x32 --background #001 -o a.svg");
    desk.ok("shape draw square --size 40 -o a.png");
    assert_in_order(
        &desk.read("a.svg"),
        &[
            "width=\"64\" height=\"32\"",
            "fill=\"#000011\"",
            "stroke=\"#ffffff\"",
        ],
    );
    let png = tiny_skia::Pixmap::load_png(desk.path("a.png")).unwrap();
    assert_eq!((png.width(), png.height()), (40, 40));
    assert!(desk.refused("shape draw square -o a.jpg").contains(".svg"));
    assert!(!desk.path("a.jpg").exists());
}

#[test]
fn a_measured_program_prints_to_standard_error_and_is_not_stored() {
    let desk = Desk::new();
    desk.write("p.logo", "print [hello there] arc 90 2 rt 90 fd 3");
    let run = desk.run("shape run p.logo --measure --format csv");
    let table = "segments,arcs,length,min_x,min_y,max_x,max_y,end_x,end_y,heading\n\
                 1,1,6.141593,0,0,3,2,3,0,90\n";
    assert_eq!(run.out.replace('\r', ""), table);
    assert_eq!(run.err, "hello there\n");
    assert_eq!(desk.rows("shape list").len(), 0);
}

#[test]
fn a_runaway_is_stopped_and_its_flag_lets_it_finish() {
    let desk = stocked();
    desk.write("p.logo", "repeat 30 [square]");
    assert_in_order(
        &desk.refused("shape run p.logo --max-ink 100"),
        &["p.logo", "limit of 100 strokes", "--max-ink"],
    );
    desk.ok("shape run p.logo --max-ink 1e3");
    assert_in_order(
        &desk.refused("shape draw dragon --order 99 --max-steps 999"),
        &["dragon", "--max-steps"],
    );
}

#[test]
fn wrong_inputs_are_explained() {
    let desk = stocked();
    assert!(
        desk.refused("shape draw polygon 5")
            .contains("`shape draw polygon SIDES SIZE`")
    );
    assert!(
        desk.refused("shape draw square --order 2")
            .contains("L-systems")
    );
    assert!(
        desk.refused("shape draw hose")
            .contains("did you mean \"house\"")
    );
    assert!(
        desk.refused("shape run shapes.txt")
            .contains("`import shapes shapes.txt`")
    );
}

#[test]
fn shapes_are_drawn_and_measured() {
    insta::assert_snapshot!(stocked().transcript(&[
        "shape draw house --size 24",
        "shape draw house --measure",
        "shape draw polygon 5 10 --format csv",
        "shape draw dragon --order 3 --size 24",
        "shape draw dragon --measure",
    ]));
}

#[test]
fn a_drawing_that_fails_says_where_and_why() {
    let desk = stocked();
    desk.write(
        "slip.logo",
        "to box :side\n  fd :sid\nend\nprint \"hello\nbox 5",
    );
    desk.write("deep.logo", "to down\n  down fd 1\nend\ndown");
    desk.write("long.logo", "show iseq 1 500");
    desk.write("idle.logo", "to box\n  fd 1\nend");
    insta::assert_snapshot!(desk.transcript(&[
        "shape run slip.logo",
        "shape run deep.logo --max-depth 50",
        "shape run long.logo --max-list 100",
        "shape run idle.logo",
        "shape run shapes.txt",
        "shape draw shapes.txt",
        "shape draw polygon 5",
        "shape draw square --order 2",
        "shape draw dragon big",
        "shape draw square --measure -o a.svg",
        "shape draw square --max-steps 0",
    ]));
}

#[test]
fn the_seed_chooses_the_random_numbers() {
    let desk = Desk::new();
    desk.write("dice.logo", "repeat 12 [type random 6] print pick [a b c]");
    insta::assert_snapshot!(
        desk.transcript(&["shape run dice.logo", "shape run dice.logo --seed 7"])
    );
}

#[test]
fn a_replay_without_a_terminal_shows_the_finished_picture() {
    let desk = stocked();
    let replayed = desk.ok("shape draw house --replay --seconds 600");
    assert_eq!(replayed, desk.ok("shape draw house"));
    assert_eq!(desk.run("shape draw house --seconds 1").status, Some(2));
}

#[test]
fn a_program_is_read_in_the_encoding_that_is_given() {
    let desk = Desk::new();
    desk.write("greek.logo", b"print \"\xe1\xe2\xe3");
    assert_eq!(
        desk.ok("shape run greek.logo --encoding windows-1253"),
        "αβγ\n"
    );
}
