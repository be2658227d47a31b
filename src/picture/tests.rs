//! Small scenes in each output.

use tiny_skia::Pixmap;

use super::*;

const RED: Rgb = Rgb::hex(0xff0000);
const WINDOW: Window = Window {
    columns: 8,
    rows: 3,
    background: None,
    fills: Fills::Stippled,
};

fn outline(scene: &mut Scene, left: f64, bottom: f64, width: f64, height: f64, ink: Ink) {
    let corners = [
        (0.0, 0.0),
        (0.0, height),
        (width, height),
        (width, 0.0),
        (0.0, 0.0),
    ];
    let corners = corners.map(|(x, y)| Point::new(left + x, bottom + y));
    for pair in corners.windows(2) {
        scene.line(pair[0], pair[1], Pen { ink, width: 1.0 });
    }
}

fn square(ink: Ink) -> Scene {
    let mut scene = Scene::default();
    outline(&mut scene, 0.0, 0.0, 100.0, 100.0, ink);
    scene
}

fn labelled(text: &str) -> Scene {
    let mut scene = Scene::default();
    scene.label(Label {
        text: text.into(),
        at: Point::default(),
        height: 10.0,
        align: Align::Middle,
        ink: Ink::Plain,
    });
    scene
}

fn text(scene: &Scene) -> Vec<String> {
    let mut lines = Vec::new();
    for runs in braille(scene, WINDOW).unwrap() {
        lines.push(runs.into_iter().map(|run| run.text).collect());
    }
    lines
}

fn pixels(scene: &Scene, size: Size) -> Pixmap {
    let sheet = Sheet {
        size,
        background: None,
    };
    Pixmap::decode_png(&png(scene, sheet).unwrap()).unwrap()
}

fn colour_at(pixels: &Pixmap, x: u32, y: u32) -> Rgb {
    let pixel = pixels.pixel(x, y).unwrap();
    Rgb(pixel.red(), pixel.green(), pixel.blue())
}

#[test]
fn a_square_is_as_many_dots_wide_as_tall() {
    assert_eq!(text(&square(Ink::Plain)), ["⡏⠉⠉⠉⠉⢹", "⡇    ⢸", "⣇⣀⣀⣀⣀⣸"]);
}

#[test]
fn a_level_line_takes_one_row() {
    let mut scene = Scene::default();
    scene.line(Point::new(-3.0, 7.0), Point::new(9.0, 7.0), Pen::default());
    assert_eq!(text(&scene), ["⠉".repeat(8)]);
}

#[test]
fn a_file_takes_the_scenes_proportions_unless_told_both_sides() {
    let mut scene = Scene::default();
    outline(&mut scene, 0.0, 0.0, 92.0, 42.0, Ink::Plain);
    for (size, sides) in [("100", (100, 50)), ("30x70", (30, 70))] {
        let pixels = pixels(&scene, size.parse().unwrap());
        assert_eq!((pixels.width(), pixels.height()), sides);
    }
    for size in ["0", "9000", "x", "20x", "-40"] {
        assert!(size.parse::<Size>().is_err(), "{size}");
    }
}

#[test]
fn plain_black_and_white_pens_show_on_any_background() {
    for (ink, background, drawn) in [
        (Ink::Plain, Rgb::WHITE, "#000000"),
        (Ink::Plain, Rgb::hex(0x000080), "#ffffff"),
        (Ink::Colour(Rgb::WHITE), Rgb::WHITE, "#000000"),
        (Ink::Colour(Rgb::BLACK), Rgb::BLACK, "#ffffff"),
    ] {
        let sheet = Sheet {
            background: Some(background),
            ..Sheet::default()
        };
        let svg = svg(&square(ink), sheet).unwrap();
        assert!(svg.contains(&format!("stroke=\"{drawn}\"")), "{svg}");
        let runs = braille(&square(ink), WINDOW).unwrap().concat();
        assert!(runs.iter().all(|run| run.style.is_plain()));
    }
}

#[test]
fn a_white_line_stays_white_only_where_it_lies_on_a_fill() {
    let mut scene = Scene::default();
    let corners = [(0.0, 0.0), (0.0, 9.0), (9.0, 9.0), (9.0, 0.0)].map(|(x, y)| Point::new(x, y));
    scene.fill(corners.into(), Ink::Colour(RED));
    outline(&mut scene, 2.0, 2.0, 1.0, 1.0, Ink::Colour(Rgb::WHITE));
    outline(&mut scene, 20.0, 2.0, 1.0, 1.0, Ink::Colour(Rgb::WHITE));
    let svg = svg(&scene, Sheet::default()).unwrap();
    let strokes = svg.split("stroke=\"").skip(1);
    let colours: Vec<_> = strokes.map(|rest| &rest[.."#rrggbb".len()]).collect();
    assert_eq!(colours, ["#ffffff", "#000000"]);
}

#[test]
fn without_colour_a_fill_is_stippled_inside_its_outline() {
    let mut scene = square(Ink::Plain);
    scene.flood(Point::new(50.0, 50.0), Ink::Colour(RED));
    assert_eq!(text(&scene)[1], "⡇⠅⠅⠅⠅⢽");
}

#[test]
fn the_terminal_gets_colour() {
    let lines = braille(&square(Ink::Colour(RED)), WINDOW).unwrap();
    assert_eq!(
        lines[0][0].style.get_fg_color(),
        Some(anstyle::Ansi256Color(196).into())
    );
}

#[test]
fn a_flood_stops_at_lines_and_leaves_islands() {
    let mut scene = square(Ink::Plain);
    outline(&mut scene, 40.0, 40.0, 20.0, 20.0, Ink::Plain);
    scene.flood(Point::new(10.0, 10.0), Ink::Colour(RED));
    let pixels = pixels(&scene, Size::Longest(100));
    assert_eq!(
        [1, 20, 50, 80].map(|x| colour_at(&pixels, x, 50)),
        [Rgb::WHITE, RED, Rgb::WHITE, RED]
    );
}

#[test]
fn a_flood_passes_only_a_gap_that_is_wider_than_the_pen() {
    for (gap, next_room) in [(0.5, Rgb::WHITE), (3.0, RED)] {
        let mut scene = square(Ink::Plain);
        scene.line(
            Point::new(50.0, 0.0),
            Point::new(50.0, 100.0 - gap),
            Pen::default(),
        );
        scene.flood(Point::new(10.0, 10.0), Ink::Colour(RED));
        let pixels = pixels(&scene, Size::Longest(1000));
        // The paint still runs right up to the wall.
        let colours = [200, 498, 800].map(|x| colour_at(&pixels, x, 500));
        assert_eq!(colours, [RED, RED, next_room]);
    }
}

#[test]
fn a_flood_in_the_open_covers_the_page() {
    let mut scene = square(Ink::Plain);
    scene.flood(Point::new(-500.0, 0.0), Ink::Colour(RED));
    let pixels = pixels(&scene, Size::Exactly(200, 50));
    assert_eq!(
        [0, 100, 199].map(|x| colour_at(&pixels, x, 25)),
        [RED, Rgb::WHITE, RED]
    );
}

#[test]
fn labels_stay_harmless_text() {
    let svg = svg(&labelled("<b>&\u{1b}"), Sheet::default()).unwrap();
    assert!(svg.contains(">&lt;b&gt;&amp; </text>"));
    assert_eq!(text(&labelled("é\u{1b}[m")).concat().trim(), "é [m");
    assert_eq!(text(&labelled("日本語日本語")).concat(), "日本語日");
}

#[test]
fn a_png_has_the_letters_of_its_labels_with_soft_edges() {
    let pixels = pixels(&labelled("O"), Size::Longest(100));
    let row: Vec<_> = (0..pixels.width())
        .map(|x| colour_at(&pixels, x, 48))
        .collect();
    let runs = row.chunk_by(|a, b| a == b);
    let black_runs = runs.filter(|run| run[0] == Rgb::BLACK).count();
    assert_eq!(black_runs, 2);
    let mut shades = pixels.pixels().iter().map(|pixel| pixel.red());
    assert!(shades.any(|shade| (40..200).contains(&shade)));
}

#[test]
fn a_replay_grows_in_place_and_ends_with_everything() {
    let scene = square(Ink::Plain);
    let replay = scene.replay().unwrap();
    assert_eq!(text(&replay(0.25)), ["⡇", "⡇", "⡇"]);
    assert_eq!(replay(1.0), scene);
}

#[test]
fn colours_are_read_by_name_or_code() {
    for name in ["red", "RED", "#f00", "#FF0000"] {
        assert_eq!(name.parse(), Ok(RED));
    }
    assert_eq!("Light Gray".parse(), Ok(Rgb::hex(0xd3d3d3)));
    for name in ["#ff", "#+12345", "reddish", "#f008", "bad", "transparent"] {
        assert!(name.parse::<Rgb>().is_err(), "{name}");
    }
}

#[test]
fn a_name_that_logo_and_css_share_means_logos_colour() {
    assert_eq!("green".parse(), Ok(Rgb::numbered(2)));
    assert_eq!("gray".parse(), Ok(Rgb::numbered(15)));
    assert_eq!("navy".parse(), Ok(Rgb::hex(0x000080)));
}
