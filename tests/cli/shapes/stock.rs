//! The shapes that most of these tests start with.

use crate::desk::Desk;

pub const SHAPES: &str = "square: repeat 4 [fd 100 rt 90]\n\
                          triangle: repeat 3 [fd 100 rt 120]\n\
                          house: square, fd 100, triangle\n";

pub fn stocked() -> Desk {
    let desk = Desk::new();
    desk.write("shapes.txt", SHAPES);
    desk.ok("import shapes.txt");
    desk
}

/// The length of a shape's ink. Any inputs and flags follow its name.
pub fn length(desk: &Desk, shape: &str) -> f64 {
    let rows = desk.rows(&format!("shape draw {shape} --measure"));
    rows[0]["length"].as_f64().unwrap()
}

/// A transcript that is the same whether or not this system can confine Python.
pub fn python_transcript(desk: &Desk, lines: &[&str]) -> String {
    let transcript = desk.transcript(lines);
    let lines = transcript.split_inclusive('\n');
    lines
        .filter(|line| !line.contains("can't be confined"))
        .collect()
}
