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
