//! Tests that read shapes and then draw or export them, and helpers for the tests of the parts.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;

use super::formats::{self, ShapeText, gallery};
use super::model::{Shape, ShapeKind};
use super::rules::canvas::Drawing;
use super::rules::library::Library;
use super::rules::logo::{Logo, Origin};
use super::rules::lsystem::LSystem;
use super::rules::settings::DrawSettings;
use crate::base::error::{Notices, Result};

/// Reads a text as a file called `file`.
pub(super) fn read_as(extension: &str, text: &str) -> Result<Vec<Shape>> {
    let input = ShapeText {
        origin: Origin::Named("file".into()),
        text,
        extension,
        name: "file",
    };
    formats::read(&input, &gallery::library(), &mut Notices::default())
}

pub(super) fn library_of(extension: &str, text: &str) -> Library {
    gallery::library().with(read_as(extension, text).unwrap())
}

pub(super) fn draw(library: &Library, shape: &Shape) -> Result<Drawing> {
    if shape.kind == ShapeKind::LSystem {
        let system = LSystem::of(shape)?;
        return system.draw(system.order_within(1000), DrawSettings::default());
    }
    let mut logo = Logo::new(Rc::new(library.clone()), DrawSettings::default());
    logo.draw(&shape.name, &shape.source, "")?;
    Ok(logo.finish())
}

/// Random runs of some scraps, which are separated by `¦`.
pub(super) fn text_made_of(scraps: &'static str) -> impl Strategy<Value = String> {
    let scrap = proptest::sample::select(scraps.split('¦').collect::<Vec<_>>());
    proptest::collection::vec(scrap, 0..16).prop_map(|scraps| scraps.concat())
}

fn length(library: &Library, name: &str) -> f64 {
    let shape = library.named(name).unwrap();
    draw(library, shape).unwrap().measurements.length
}

fn exported_and_read(shapes: &[Shape], extension: &str) -> Result<Vec<Shape>> {
    let shapes: Vec<&Shape> = shapes.iter().collect();
    read_as(extension, &formats::write(&shapes, extension)?)
}

fn data(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/shapes");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The cells of each row below the heading.
pub(super) fn rows(table: &str) -> Vec<Vec<&str>> {
    table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect())
        .collect()
}

/// In the order of the columns that both tables of expected figures have.
fn figures(drawing: &Drawing) -> Vec<f64> {
    let Drawing {
        measurements, end, ..
    } = drawing;
    let segments = measurements.segments as f64;
    let (min, max) = measurements.bounds.corners();
    vec![
        segments,
        measurements.length,
        min.x,
        min.y,
        max.x,
        max.y,
        end.x,
        end.y,
    ]
}

#[track_caller]
fn assert_near(ours: &[f64], theirs: &[&str], case: &str) {
    assert_eq!(ours.len(), theirs.len(), "{case}");
    for (our_figure, their_figure) in ours.iter().zip(theirs) {
        let difference = our_figure - their_figure.parse::<f64>().unwrap();
        assert!(
            difference.abs() < 1e-3,
            "{case}: {ours:?} against {theirs:?}"
        );
    }
}

#[test]
fn programs_measure_as_in_ucblogo_after_being_split_into_shapes() {
    let table = data("logo/expected.tsv");
    let expected = rows(&table);
    assert_eq!(expected.len(), 30);
    for row in expected {
        let program = row[0];
        let library = library_of("logo", &data(&format!("logo/{program}")));
        let drawing = draw(&library, library.named("file").unwrap()).unwrap();

        let mut ours = figures(&drawing);
        ours.insert(1, drawing.measurements.arcs as f64);
        // A heading just short of a whole turn counts as 0.
        ours.push((drawing.heading + 1e-6) % 360.0);
        assert_near(&ours, &row[1..], program);
    }
}

#[test]
fn l_systems_measure_as_in_fractint() {
    let library = library_of("l", &data("lsystems/classics.l"));
    let table = data("lsystems/expected.tsv");
    let expected = rows(&table);
    assert_eq!(expected.len(), 12);
    for row in expected {
        let name = row[0];
        let order = row[1].parse().unwrap();
        let system = LSystem::of(library.named(name).unwrap()).unwrap();
        let drawing = system.draw(order, DrawSettings::default()).unwrap();
        assert_near(&figures(&drawing), &row[2..], name);
    }
}

#[test]
fn every_gallery_shape_draws_and_says_what_it_is() {
    let library = gallery::library();
    assert!(library.gallery().count() >= 20);
    for shape in library.gallery() {
        assert!(length(&library, &shape.name) > 0.0, "{}", shape.name);
        assert!(shape.about().is_some(), "{}", shape.name);
        formats::check_source(shape).unwrap();
    }
}

#[test]
fn an_export_reads_back_as_the_same_shapes() {
    let systems = read_as("l", &data("lsystems/classics.l")).unwrap();
    let mut all = systems.clone();
    for (extension, text) in [
        (
            "logo",
            data("logo/25-case-comments-continuation.logo").as_str(),
        ),
        ("txt", "big box: fd 1\nhome: fd 2\nroof:\n  forward(3)"),
        (
            "logo",
            "; above\nto a fd 1 end ; beside\nto b [:n 2]\n fd :n\nend",
        ),
    ] {
        all.extend(read_as(extension, text).unwrap());
    }

    for (shapes, extension) in [(&all, ""), (&systems, ""), (&systems, "logo")] {
        let mut again = exported_and_read(shapes, extension).unwrap();
        again.sort_by_key(|shape| shapes.iter().position(|old| old.name == shape.name));
        assert_eq!(&again, shapes);
    }
}

#[test]
fn a_procedure_named_as_its_file_is_one_shape_with_the_files_drawing() {
    let library = library_of(
        "logo",
        "to file :n\nfd :n\nend\nfile 7\nto twice\nfile 1 file 2\nend",
    );
    assert_eq!(library.own().len(), 2);
    assert_eq!(length(&library, "file"), 7.0);
    assert_eq!(length(&library, "twice"), 3.0);
}

#[test]
fn only_a_procedure_hides_a_primitive() {
    let user = Shape::of_lines("user", "", "fd count [a b] circle 5");
    let library = gallery::library().with([
        Shape::of_lines("count", "", "fd 100"),
        Shape::of_lines("circle", ":r", "fd :r"),
        user.clone(),
    ]);
    assert_eq!(length(&library, "user"), 7.0);
    assert_eq!(library.used_by(&user), [library.named("circle").unwrap()]);
}

#[test]
fn a_name_that_is_only_printed_is_not_a_use() {
    let program = "to a\nlabel [b c]\nforeach [1] \"c\nend\nto b\nend\nto c :x\nc 1\nend";
    let library = library_of("logo", program);
    for (name, users) in [("a", 0), ("b", 0), ("c", 1)] {
        let shape = library.named(name).unwrap();
        assert_eq!(library.users_of(shape).len(), users, "{name}");
    }
}

#[test]
fn a_renamed_procedure_still_calls_itself() {
    let shapes = read_as("logo", "to f :f\nif :f > 0 [fd 1 F :f-1]\nend").unwrap();
    let renamed = shapes[0].renamed("g").unwrap();
    assert_eq!(renamed.source, "to g :f\nif :f > 0 [fd 1 g :f-1]\nend");
}

const SCRAPS: &str = "\n¦\n¦ ¦  ¦a¦b¦é¦:¦=¦ - ¦,¦;¦|¦(¦)¦[¦]¦{¦}¦\"¦'¦1¦2,5¦F¦fd 1¦r¦repeat 2¦end¦\
                      to a\n¦\nend\n¦~¦def a():¦left(9)¦(0,1)¦#¦circle¦\\¦;| drawing: ";

proptest! {
    #![proptest_config(crate::base::seeded::cases(1000))]

    #[test]
    fn whatever_is_read_as_shapes_can_be_exported_and_read_again(text in text_made_of(SCRAPS)) {
        formats::likeness(&text, "txt");
        formats::finished_definition("a", &text);
        if let Ok(shapes) = read_as("txt", &text) {
            let again = exported_and_read(&shapes, "logo").map_err(|error| error.to_string());
            prop_assert_eq!(again, Ok(shapes));
        }
    }
}
