use std::fs;
use std::path::Path;
use std::rc::Rc;

use proptest::prelude::*;

use super::logo::{Logo, Origin};
use super::*;
use crate::base::error::{Notices, Result};

pub(super) fn read_as(extension: &str, text: &str) -> Result<Vec<Shape>> {
    let entry = Entry {
        origin: Origin::Named("file".into()),
        text,
        extension,
        name: "file",
    };
    read(&entry, &Library::new(Vec::new()), &mut Notices::default())
}

pub(super) fn draw(library: &Library, shape: &Shape) -> Result<Drawing> {
    if shape.kind == Kind::LSystem {
        let system = LSystem::of(shape)?;
        return system.draw(system.order_within(1000), Settings::default());
    }
    let mut logo = Logo::new(Rc::new(library.clone()), Settings::default());
    logo.draw(&shape.name, &shape.source, "")
        .map(|()| logo.finish())
}

fn data(name: &str) -> String {
    fs::read_to_string(
        Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("tests/data/shapes")
            .join(name),
    )
    .unwrap()
}

fn figures(Drawing { tally, end, .. }: &Drawing) -> Vec<f64> {
    let (min, max) = tally.bounds.corners();
    vec![
        tally.segments as f64,
        tally.length,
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
    let near = ours
        .iter()
        .zip(theirs)
        .all(|(ours, theirs)| (ours - theirs.parse::<f64>().unwrap()).abs() < 1e-3);
    assert!(
        near && ours.len() == theirs.len(),
        "{case}: {ours:?} against {theirs:?}"
    );
}

fn system(items: &str, order: u32) -> Result<Drawing> {
    let limits = Limits {
        steps: 100_000,
        depth: 1_000,
        ..Limits::USUAL
    };
    LSystem::of(&read_as("l", &format!("S {{\n{items}\n}}"))?[0])?.draw(
        order,
        Settings {
            limits,
            ..Settings::default()
        },
    )
}

#[test]
fn programs_measure_as_in_ucblogo_after_being_split_into_shapes() {
    let expected = data("logo/expected.tsv");
    for row in expected
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>())
    {
        let library = Library::new(read_as("logo", &data(&format!("logo/{}", row[0]))).unwrap());
        let drawing = draw(&library, library.named("file").unwrap()).unwrap();
        let mut ours = figures(&drawing);
        ours.insert(1, drawing.tally.arcs as f64);
        ours.push((drawing.heading + 1e-6) % 360.0);
        assert_near(&ours, &row[1..], row[0]);
    }
    assert_eq!(expected.lines().count(), 31);
}

#[test]
fn l_systems_measure_as_in_fractint() {
    let (library, expected) = (
        Library::new(read_as("l", &data("lsystems/classics.l")).unwrap()),
        data("lsystems/expected.tsv"),
    );
    for row in expected
        .lines()
        .skip(1)
        .map(|row| row.split('\t').collect::<Vec<_>>())
    {
        let system = LSystem::of(library.named(row[0]).unwrap()).unwrap();
        assert_near(
            &figures(
                &system
                    .draw(row[1].parse().unwrap(), Settings::default())
                    .unwrap(),
            ),
            &row[2..],
            row[0],
        );
    }
    assert_eq!(expected.lines().count(), 13);
}

#[test]
fn l_systems_turn_round_delete_and_colour() {
    assert_eq!(system("Angle 4\nAxiom FF|F", 0).unwrap().end.x, 1.0);
    assert_eq!(
        system("Angle 4\nAxiom FX\nF=\nX=GF", 1)
            .unwrap()
            .tally
            .segments,
        1
    );
    let svg = crate::picture::svg(
        &system("Angle 4\nAxiom C3<1F>2F", 0).unwrap().scene,
        Default::default(),
    )
    .unwrap();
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
        let error = system(items, 1).unwrap_err().to_string();
        assert!(error.starts_with(fault), "{error}");
    }
}

#[test]
fn an_l_system_of_any_order_stops_at_a_limit_without_being_built() {
    assert!(system("Angle 4\nAxiom X\nX=XX", 500).unwrap_err().hints()[0].contains("--max-steps"));
    assert!(
        system("Angle 4\nAxiom X\nX=XF", u32::MAX)
            .unwrap_err()
            .hints()[0]
            .contains("--max-depth")
    );
}

#[test]
fn every_gallery_shape_draws_and_says_what_it_is() {
    let library = Library::new(Vec::new());
    for shape in library.gallery() {
        assert!(
            draw(&library, shape).unwrap().tally.length > 0.0 && shape.about().is_some(),
            "{}",
            shape.name
        );
        shape.check().unwrap();
    }
    assert!(library.gallery().count() >= 20);
}

#[test]
fn an_export_reads_back_as_the_same_shapes() {
    let mut shapes = read_as("l", &data("lsystems/classics.l")).unwrap();
    shapes.extend(read_as("logo", &data("logo/25-case-comments-continuation.logo")).unwrap());
    shapes.extend(read_as("txt", "big box: fd 1\nhome: fd 2\nroof:\n  forward(3)").unwrap());
    shapes.extend(
        read_as(
            "logo",
            "; above\nto a fd 1 end ; beside\nto b [:n 2]\n fd :n\nend",
        )
        .unwrap(),
    );
    for (chosen, extension) in [
        (&shapes[..], ""),
        (&shapes[..6], ""),
        (&shapes[..6], "logo"),
    ] {
        let mut again = read_as(
            extension,
            &write(&chosen.iter().collect::<Vec<_>>(), extension).unwrap(),
        )
        .unwrap();
        again.sort_by_key(|shape| chosen.iter().position(|old| old.name == shape.name));
        assert_eq!(again, chosen);
    }
}

#[test]
fn a_procedure_named_as_its_file_is_one_shape_with_the_files_drawing() {
    let library = Library::new(
        read_as(
            "logo",
            "to file :n\nfd :n\nend\nfile 7\nto twice\nfile 1 file 2\nend",
        )
        .unwrap(),
    );
    let lengths: Vec<_> = library
        .own()
        .iter()
        .map(|shape| draw(&library, shape).unwrap().tally.length)
        .collect();
    assert_eq!(lengths, [7.0, 3.0]);
}

#[test]
fn only_a_procedure_hides_a_primitive() {
    let user = Shape::of_lines("user", "", "fd count [a b] circle 5");
    let library = Library::new(vec![
        Shape::of_lines("count", "", "fd 100"),
        Shape::of_lines("circle", ":r", "fd :r"),
        user.clone(),
    ]);
    assert_eq!(draw(&library, &user).unwrap().tally.length, 7.0);
    assert_eq!(library.used_by(&user), [library.named("circle").unwrap()]);
}

#[test]
fn a_name_that_is_only_printed_is_not_a_use() {
    let library = Library::new(
        read_as(
            "logo",
            "to a\nlabel [b c]\nforeach [1] \"c\nend\nto b\nend\nto c :x\nc 1\nend",
        )
        .unwrap(),
    );
    let users = |name| library.users_of(library.named(name).unwrap()).len();
    assert_eq!([users("a"), users("b"), users("c")], [0, 0, 1]);
}

#[test]
fn a_renamed_procedure_still_calls_itself() {
    let shape = read_as("logo", "to f :f\nif :f > 0 [fd 1 F :f-1]\nend").unwrap()[0]
        .renamed("g")
        .unwrap();
    assert_eq!(shape.source, "to g :f\nif :f > 0 [fd 1 g :f-1]\nend");
}

fn scraps(of: &'static str) -> impl Strategy<Value = String> {
    let scrap = proptest::sample::select(of.split('¦').collect::<Vec<_>>());
    proptest::collection::vec(scrap, 0..16).prop_map(|scraps| scraps.concat())
}

proptest! {
    #![proptest_config(crate::base::seeded::cases(1000))]

    #[test]
    fn no_l_system_panics_or_hangs(
        items in scraps("\nF=¦\nx=¦F¦X¦D¦[¦]¦+¦|¦!¦@¦I¦Q¦0¦9999999999¦.¦\\¦/¦C¦<¦>¦;¦{¦}¦\n¦é¦İ¦\nAngle 7"),
        order in 0_u32..40,
    ) {
        if let Ok(drawing) = system(&format!("Angle 5\nAxiom FX{items}"), order) {
            prop_assert!(drawing.tally.length.is_finite());
        }
    }

    #[test]
    fn whatever_is_read_as_shapes_can_be_exported_and_read_again(
        text in scraps("\n¦\n¦ ¦  ¦a¦b¦é¦:¦=¦ - ¦,¦;¦|¦(¦)¦[¦]¦{¦}¦\"¦'¦1¦2,5¦F¦fd 1¦r¦repeat 2¦end¦to a\n¦\nend\n¦~¦def a():¦left(9)¦(0,1)¦#¦circle¦\\¦;| drawing: "),
    ) {
        likeness(&text, "txt");
        typed("a", &text);
        if let Ok(shapes) = read_as("txt", &text) {
            let again = read_as("logo", &write(&shapes.iter().collect::<Vec<_>>(), "logo").unwrap());
            prop_assert_eq!(again.map_err(|error| error.to_string()), Ok(shapes));
        }
    }
}
