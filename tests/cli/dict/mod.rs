//! Dictionaries and the translator.

mod files;
mod languages;
mod lesson;
mod manage;
mod published;
mod translate;

use crate::desk::Desk;

const SAMPLE: &str = include_str!("../../../data/samples/engSpan.txt");

fn desk_with_sample() -> Desk {
    let desk = Desk::new();
    desk.write("engSpan.txt", SAMPLE);
    desk.ok("import engSpan.txt");
    desk
}
