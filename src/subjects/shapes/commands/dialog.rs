//! The `turtle` dialog.
//!
//! A shape's name shows that shape in place of the last one. Any other line is Logo, which adds to what is there, and
//! from then on names add to it too, until `cs` wipes it.

use std::rc::Rc;

use super::define::{self, MORE};
use super::draw::{self, RunFlags, rounded};
use super::picture::{self, PictureFlags};
use crate::base::error::{ErrorKind, Result};
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::picture::Scene;
use crate::report::{Styled, Tone};
use crate::subjects::shapes::logo::{self, Logo, Origin, survey};
use crate::subjects::shapes::{Entry, Keep, Kind, Library, PROGRAM, Settings, Shape, sql};

#[derive(Clone, Copy, PartialEq)]
enum Mode {
    Browsing,
    Sketching,
}

struct Dialog<'a> {
    session: &'a mut Session,
    library: Rc<Library>,
    logo: Logo,
    mode: Mode,
    /// The last picture that was shown.
    shown: Scene,
    flags: PictureFlags,
    settings: Settings,
}

pub fn run(
    session: &mut Session,
    first: Option<String>,
    flags: PictureFlags,
    run: &RunFlags,
) -> Result<()> {
    picture::check_file(session)?;
    let (library, settings) = (
        Rc::new(session.read(sql::library)?),
        run.settings(Keep::Picture),
    );
    if session.is_attended() {
        let examples = library
            .offered()
            .take(2)
            .map(|shape| shape.name.as_str())
            .collect::<Vec<_>>()
            .join(", ");
        session.tell(Styled::new(
            Tone::Faint,
            format!("Type a shape ({examples}; Tab lists all) or Logo. An empty line leaves."),
        ));
    }
    let logo = Logo::new(library.clone(), settings);
    let mut dialog = Dialog {
        session,
        library,
        logo,
        mode: Mode::Browsing,
        shown: Scene::default(),
        flags,
        settings,
    };
    let mut next = first;
    while let Some(line) = next
        .take()
        .map_or_else(|| dialog.ask(), |line| Ok(Some(line)))?
    {
        if let Err(error) = dialog.answer(&line) {
            // Ctrl-C stops a runaway line, not the whole sketch.
            if error.kind() == ErrorKind::Cancelled {
                crate::base::interrupt::clear();
                dialog.session.say("Stopped.")?;
                continue;
            }
            dialog.session.say_why(error)?;
        }
    }
    if dialog.session.output_file().is_some() {
        picture::save(dialog.session, &dialog.shown, flags)
    } else {
        Ok(())
    }
}

impl Dialog<'_> {
    /// One entry, over as many lines as its brackets and `to` need.
    fn ask(&mut self) -> Result<Option<String>> {
        let names: Vec<_> = self
            .library
            .offered()
            .map(|shape| shape.name.clone())
            .collect();
        let is_a_farewell =
            |line: &str| ["", "bye", "exit", "quit"].contains(&&*line.to_lowercase());
        let goes_on = |line: &String| !is_a_farewell(line) || self.library.get(line).is_some();
        let Some(mut text) = self
            .session
            .ask_offering("shape? ", &names)?
            .filter(goes_on)
        else {
            return Ok(None);
        };
        while survey::is_unfinished(&text)
            && self.library.get(&text).is_none()
            && PROGRAM.check(text.len()).is_ok()
        {
            let Some(line) = self.session.ask(MORE)?.filter(|line| !line.is_empty()) else {
                break;
            };
            text += if line.eq_ignore_ascii_case("end") {
                "\n"
            } else {
                "\n  "
            };
            text += &line;
        }
        Ok(Some(text))
    }

    fn answer(&mut self, line: &str) -> Result<()> {
        // Another window may have added the shape that is asked for.
        let library = Rc::new(self.session.read(sql::library)?);
        if library.own() != self.library.own() {
            self.logo.restock(library.clone());
            self.library = library.clone();
        }
        let are_numbers = |inputs: &str| {
            inputs
                .split_whitespace()
                .all(|input| input.parse::<f64>().is_ok())
        };
        // With inputs, `circle 50` is Logo's own word, whatever drawing has that name.
        let is_asked_for = |(shape, inputs): &(&Shape, &str)| {
            inputs.is_empty() || (shape.kind != Kind::Drawing && are_numbers(inputs))
        };
        match draw::leading_shape(&library, line).filter(is_asked_for) {
            Some((shape, inputs)) => self.shape(shape, inputs),
            None => self.logo(line),
        }
    }

    fn shape(&mut self, shape: &Shape, inputs: &str) -> Result<()> {
        if shape.kind == Kind::LSystem {
            // It has a scale and a turtle of its own, so a sketch is left as it is, for the next line.
            self.shown = draw::l_system(self.session, shape, inputs, None, self.settings)?.scene;
            if self.mode == Mode::Browsing {
                self.logo.reset();
            }
            return picture::show(self.session, &self.shown, self.flags);
        }
        let mode = self.mode;
        self.attempt(|logo| {
            if mode == Mode::Browsing && !logo.scene().is_empty() {
                logo.reset();
            }
            logo.draw(&shape.name, &shape.source, inputs)
        })?;
        if self.logo.scene().is_empty() {
            self.session.say("Nothing was drawn.")
        } else {
            self.show()
        }
    }

    fn logo(&mut self, text: &str) -> Result<()> {
        let (scene, pose) = (self.logo.scene().clone(), self.logo.pose());
        let is_only_words = text
            .chars()
            .all(|c| c.is_alphabetic() || " -_'’".contains(c))
            || !text.contains([' ', '[', '(']);
        match self.attempt(|logo| logo.run(&Origin::Typed, text)) {
            Err(error) if is_only_words && error.kind() == ErrorKind::Refused => {
                return self.apologise(text, error.cause());
            }
            outcome => outcome?,
        }
        let pieces = survey::pieces(&Origin::Typed, text)?;
        let (procedures, lines): (Vec<_>, Vec<_>) = pieces
            .into_iter()
            .partition(|piece| piece.procedure.is_some());
        self.keep(
            &procedures
                .into_iter()
                .map(|piece| &text[piece.range])
                .collect::<Vec<_>>(),
        )?;
        if lines.is_empty() {
            return Ok(());
        }
        let (at, heading) = self.logo.pose();
        let is_blank = self.logo.scene().is_empty();
        self.mode = if is_blank && (at, heading) == Default::default() {
            Mode::Browsing
        } else {
            Mode::Sketching
        };
        let aside = match (*self.logo.scene() == scene, is_blank) {
            (false, false) => return self.show(),
            (false, true) => {
                self.shown = Scene::default();
                "The picture is empty.".into()
            }
            _ if (at, heading) == pose => return Ok(()),
            _ => format!(
                "At {}, {}, heading {}.",
                rounded(at.x, 2),
                rounded(at.y, 2),
                rounded(heading, 2)
            ),
        };
        self.session.say(Styled::new(Tone::Faint, aside))
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Logo) -> Result<()>) -> Result<()> {
        let outcome = self.logo.attempt(work);
        draw::pass_on(
            self.session,
            &self.logo.take_printed(),
            &outcome,
            Keep::Picture,
        )?;
        outcome
    }

    fn show(&mut self) -> Result<()> {
        self.shown = self.logo.scene().clone();
        picture::show(self.session, &self.shown, self.flags)
    }

    /// A procedure that is typed here joins the library.
    fn keep(&mut self, procedures: &[&str]) -> Result<()> {
        if procedures.is_empty() {
            return Ok(());
        }
        let entry = Entry {
            origin: Origin::Typed,
            text: &procedures.join("\n"),
            extension: "logo",
            name: "",
        };
        let found = define::read(self.session, &entry)?;
        define::save(self.session, &found, None)
    }

    /// For words that are no shape, and that Logo could make nothing of.
    fn apologise(&mut self, name: &str, cause: &str) -> Result<()> {
        self.session.say("Sorry, not present")?;
        let near = names::nearest(name, self.library.offered().map(|shape| &shape.name));
        let aside = match near.is_empty() {
            false => format!("Did you mean {}?", listed(&near, "or")),
            true if logo::is_primitive(name) => {
                format!("As Logo: {cause}.")
            }
            true => return Ok(()),
        };
        self.session.say(Styled::new(Tone::Faint, aside))
    }
}
