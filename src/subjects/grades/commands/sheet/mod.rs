//! `grade sheet`: students down and assignments across. On a terminal it is a grid to type into.

mod draw;
mod editing;
mod grid;
mod keys;
mod screen;
mod signs;
mod table;

use super::flags::{StudentFilter, TermFlag};
use super::scope::Scope;
use crate::base::error::Result;

#[derive(clap::Args)]
pub struct SheetArgs {
    #[command(flatten)]
    students: StudentFilter,
    #[command(flatten)]
    term: TermFlag,
    /// Only this assignment, or those that fit a pattern
    #[arg(long, value_name = "ASSIGNMENT")]
    assignment: Vec<String>,
    /// Show no names, ids or comments, and put the students in no telling order
    #[arg(long)]
    hide_names: bool,
}

pub fn run(scope: &mut Scope<'_>, args: &SheetArgs) -> Result<()> {
    let is_of_several = scope.session.read(|db| scope.choice.is_pattern(db))?;
    if is_of_several || !scope.session.may_fill_the_screen() {
        return scope.ask_each(|scope| table::show(scope, args));
    }
    let grid = scope.read(|db, course| grid::ClassGrid::load(db, course, args))?;
    if grid.is_empty() {
        return table::show(scope, args);
    }
    screen::run(scope.session, grid)
}
