//! The commands and their arguments.

use clap::Subcommand;

use super::flags::{DrawFlags, PictureFlags, ProgramFlags, RunFlags};
use crate::cli::AS_TYPED;
use crate::cli::filters::{NameFilter, Period, ReadingFlags};

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Draw shapes by name, or build a picture a line of Logo at a time
    #[command(
        aliases = ["smartTurtle", "smartturtle"],
        after_help = "Examples:\n  turtle\n  turtle shapes.txt\n  turtle -o sketch.svg"
    )]
    Turtle {
        /// A file of shapes to import first, or a shape to start with
        #[arg(value_name = "SHAPE|FILE")]
        start: Option<String>,
        /// Let the file replace shapes that came from elsewhere
        #[arg(long)]
        replace: bool,
        #[command(flatten)]
        reading: ReadingFlags,
        #[command(flatten)]
        picture: PictureFlags,
        #[command(flatten)]
        run: RunFlags,
    },
    /// Keep a library of shapes, in Logo or as L-systems
    #[command(subcommand, alias = "shapes")]
    Shape(ShapeVerb),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum ShapeVerb {
    /// List your shapes, or the gallery
    #[command(after_help = "Examples:\n  shape list\n  shape list --builtin")]
    List {
        #[command(flatten)]
        filter: NameFilter,
        /// The gallery that comes with homeroom
        #[arg(long)]
        builtin: bool,
        #[command(flatten)]
        period: Period,
    },
    /// Show a shape's source, and which shapes it uses
    #[command(after_help = "Example:\n  shape show square")]
    Show {
        /// One of yours, or of the gallery
        #[arg(value_name = "SHAPE")]
        name: String,
    },
    /// Add or replace a shape. With no instructions after the name, type them on the next lines,
    /// then `end`
    #[command(
        aliases = ["add", "set"],
        after_help = "Examples:\n  shape define box repeat 4 [fd 100 rt 90]\n  \
                      shape define poly :n repeat :n [fd 50 rt 360 / :n]\n  shape define kite"
    )]
    Define {
        /// What to call it
        #[arg(value_name = "NAME")]
        name: String,
        /// Any inputs, then the instructions
        #[arg(value_name = "LOGO", value_hint = AS_TYPED, allow_negative_numbers = true)]
        logo: Vec<String>,
    },
    /// Change a shape in the editor that $VISUAL or $EDITOR names
    #[command(after_help = "Example:\n  shape edit square")]
    Edit {
        /// One of yours, or of the gallery
        #[arg(value_name = "SHAPE")]
        name: String,
    },
    /// Draw a shape in the terminal, or with -o as SVG or PNG
    #[command(
        after_help = "Examples:\n  shape draw square\n  shape draw polygon 7 40 --measure\n  \
                            shape draw dragon --order 12 --background navy -o dragon.png"
    )]
    Draw {
        /// One of yours, or of the gallery
        #[arg(value_name = "SHAPE")]
        name: String,
        /// The inputs of a procedure
        #[arg(value_name = "INPUT", value_hint = AS_TYPED, allow_negative_numbers = true)]
        inputs: Vec<String>,
        /// How many times an L-system's rules are applied
        #[arg(long, value_name = "N")]
        order: Option<u32>,
        #[command(flatten)]
        flags: DrawFlags,
    },
    /// Run a Logo or Python turtle program, or put a folder of them on one sheet. It asks before it
    /// runs Python, and a script needs --force
    #[command(after_help = "Examples:\n  shape run garden.logo -o garden.svg\n  \
                      shape run star.py --answer 5 --keep\n  shape run handed-in -o class.png")]
    Run(ProgramFlags),
    /// Remove shapes. One that others use needs --force
    #[command(after_help = "Example:\n  shape remove triangle")]
    Remove {
        /// One or more of yours
        #[arg(value_name = "SHAPE", required = true)]
        names: Vec<String>,
    },
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Export {
    /// Your shapes, or one with those that it uses, as Logo that imports again
    #[command(
        alias = "shape",
        after_help = "Examples:\n  export shapes -o library.logo\n  export shapes house"
    )]
    Shapes {
        /// The shape to export (default: all of yours)
        #[arg(value_name = "SHAPE")]
        name: Option<String>,
    },
}
