//! The `turtle` dialog.
//!
//! A shape's name shows that shape in place of the last one. Any other line is Logo, which adds to
//! what is there, and from then on names add to it too, until `cs` wipes it.

use std::collections::VecDeque;
use std::path::Path;
use std::rc::Rc;

use super::define::{PROMPT_FOR_MORE, store_text};
use super::dialog_words::{self, DialogWord};
use super::flags::{PictureFlags, RunFlags};
use super::measurements::brief;
use super::{draw, library, picture};
use crate::base::error::{Error, ErrorKind, Result};
use crate::base::interrupt;
use crate::base::names::{self, listed};
use crate::cli::Session;
use crate::picture::Scene;
use crate::report::{Styled, Tone};
use crate::subjects::shapes::formats::ShapeText;
use crate::subjects::shapes::model::{Shape, ShapeKind};
use crate::subjects::shapes::rules::canvas::{Drawing, Keep};
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::limits::SOURCE_SIZE;
use crate::subjects::shapes::rules::logo::outline::{self, Section};
use crate::subjects::shapes::rules::logo::{self, Logo, Origin, Pose, TurtleState};
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::sql;

const FAREWELLS: [&str; 4] = ["", "bye", "exit", "quit"];
/// Each holds a whole picture.
const MOST_UNDO_STEPS: usize = 50;

#[derive(Clone, Copy, PartialEq)]
enum TurtleMode {
    /// A shape takes the place of the last.
    Browsing,
    /// A shape adds to the picture.
    Sketching,
}

/// The dialog as it stood before a request, for `undo`.
struct UndoStep {
    request: String,
    turtle: TurtleState,
    mode: TurtleMode,
    shown: Scene,
}

struct TurtleDialog<'a> {
    session: &'a mut Session,
    library: Rc<Library>,
    logo: Logo,
    mode: TurtleMode,
    /// The last picture that was shown.
    shown: Scene,
    /// The latest is last.
    undo_steps: VecDeque<UndoStep>,
    flags: PictureFlags,
    settings: DrawSettings,
}

pub fn run(
    session: &mut Session,
    first_shape: Option<String>,
    flags: PictureFlags,
    run: &RunFlags,
) -> Result<()> {
    picture::check_output_file(session)?;
    let library = Rc::new(session.read(sql::library)?);
    if session.is_attended() {
        session.tell(greeting(&library));
    }

    let settings = run.settings(Keep::Picture);
    let mut dialog = TurtleDialog {
        session,
        logo: Logo::new(library.clone(), settings),
        library,
        mode: TurtleMode::Browsing,
        shown: Scene::default(),
        undo_steps: VecDeque::new(),
        flags,
        settings,
    };
    if let Some(name) = first_shape {
        dialog.answer_or_explain(&name)?;
    }
    while let Some(request) = dialog.ask()? {
        dialog.answer_or_explain(&request)?;
    }

    if dialog.session.output_file().is_some() {
        picture::save(dialog.session, &dialog.shown, flags)?;
    }
    Ok(())
}

fn greeting(library: &Library) -> Styled {
    let examples: Vec<&str> = library
        .offered()
        .take(2)
        .map(|shape| shape.name.as_str())
        .collect();
    let examples = examples.join(", ");
    let text =
        format!("Type a shape ({examples}; Tab lists all), Logo or help. An empty line leaves.");
    Styled::new(Tone::Faint, text)
}

impl TurtleDialog<'_> {
    /// One request, over as many lines as its brackets and `to` need. Nothing if the user leaves.
    fn ask(&mut self) -> Result<Option<String>> {
        let names = self.library.offered_names();
        let Some(mut text) = self.session.ask_offering("shape? ", &names)? else {
            return Ok(None);
        };
        if FAREWELLS.contains(&text.to_lowercase().as_str()) && !self.is_a_shape(&text) {
            return Ok(None);
        }
        while self.needs_more_lines(&text) {
            let line = self.session.ask(PROMPT_FOR_MORE)?.unwrap_or_default();
            if line.is_empty() {
                break;
            }
            let indent = if line.eq_ignore_ascii_case("end") {
                ""
            } else {
                "  "
            };
            text += &format!("\n{indent}{line}");
        }
        Ok(Some(text))
    }

    fn is_a_shape(&self, text: &str) -> bool {
        self.library.get(text).is_some()
    }

    fn needs_more_lines(&self, text: &str) -> bool {
        outline::is_unfinished(text)
            && !self.is_a_shape(text)
            && SOURCE_SIZE.check(text.len()).is_ok()
    }

    fn answer_or_explain(&mut self, request: &str) -> Result<()> {
        let Err(error) = self.answer(request) else {
            return Ok(());
        };
        // Ctrl-C stops a runaway line, not the whole sketch.
        if error.kind() == ErrorKind::Cancelled {
            interrupt::clear();
            return self.session.say("Stopped.");
        }
        self.session.say_why(error)
    }

    fn answer(&mut self, request: &str) -> Result<()> {
        // Another window may have added the shape that is asked for.
        let library = Rc::new(self.session.read(sql::library)?);
        if library.own() != self.library.own() {
            self.logo.replace_shelf(library.clone());
            self.library = library.clone();
        }
        if let Some(word) = DialogWord::of(request, &library) {
            return self.obey(word);
        }

        let before = UndoStep {
            request: request.to_owned(),
            turtle: self.logo.turtle_state(),
            mode: self.mode,
            shown: self.shown.clone(),
        };
        self.draw(&library, request)?;
        if self.shown != before.shown || !self.logo.turtle_state().looks_like(&before.turtle) {
            if self.undo_steps.len() == MOST_UNDO_STEPS {
                self.undo_steps.pop_front();
            }
            self.undo_steps.push_back(before);
        }
        Ok(())
    }

    fn obey(&mut self, word: DialogWord) -> Result<()> {
        match word {
            DialogWord::Help(topic) => dialog_words::help(self.session, topic),
            DialogWord::List => library::say_all(self.session, &self.library),
            DialogWord::Undo => self.undo(),
            DialogWord::Save(file) => self.save(file),
        }
    }

    fn undo(&mut self) -> Result<()> {
        let Some(step) = self.undo_steps.pop_back() else {
            return self.session.say("There is nothing to undo.");
        };
        self.logo.restore_turtle(step.turtle);
        self.mode = step.mode;
        self.say_faintly(format!("Undid `{}`.", names::tidy(&step.request)))?;
        if step.shown == self.shown {
            return self.say_pose();
        }
        self.show_or_say_empty(step.shown)
    }

    fn save(&mut self, file: &str) -> Result<()> {
        if file.is_empty() {
            return Err(Error::new("give the file a name, as in `save sketch.png`"));
        }
        if self.shown.is_empty() {
            return Err(Error::new("there is no picture to save yet"));
        }
        picture::save_as(self.session, Path::new(file), &self.shown, self.flags)
            .map_err(|error| error.within("nothing was saved"))?;
        self.session.say(format!("Wrote {file}."))
    }

    fn draw(&mut self, library: &Library, request: &str) -> Result<()> {
        let Some((shape, inputs)) = shape_asked_for(library, request) else {
            return self.run_logo(request);
        };
        let drawing = match shape.kind {
            ShapeKind::Procedure | ShapeKind::Drawing => {
                return self.draw_logo_shape(shape, inputs);
            }
            ShapeKind::Recording => draw::draw_recording(shape, inputs, self.settings)?,
            ShapeKind::LSystem => {
                draw::draw_l_system(self.session, shape, inputs, None, self.settings)?
            }
        };
        self.show_apart(drawing)
    }

    /// It has a scale and a turtle of its own, so a sketch is left as it is, for the next line.
    fn show_apart(&mut self, drawing: Drawing) -> Result<()> {
        if self.mode == TurtleMode::Browsing {
            self.logo.reset();
        }
        self.show(drawing.scene)
    }

    fn draw_logo_shape(&mut self, shape: &Shape, inputs: &str) -> Result<()> {
        let replaces_the_last = self.mode == TurtleMode::Browsing && !self.logo.scene().is_empty();
        self.attempt(|logo| {
            // Within the attempt, so that a failure brings the last picture back.
            if replaces_the_last {
                logo.reset();
            }
            logo.draw(&shape.name, &shape.source, inputs)
        })?;
        if self.logo.scene().is_empty() {
            return self.session.say("Nothing was drawn.");
        }
        self.show(self.logo.scene().clone())
    }

    fn run_logo(&mut self, text: &str) -> Result<()> {
        let scene_before = self.logo.scene().clone();
        let pose_before = self.logo.pose();
        if let Err(error) = self.attempt(|logo| logo.run(&Origin::Typed, text)) {
            if error.kind() == ErrorKind::Refused && looks_like_a_name(text) {
                return self.apologise(text, error.cause());
            }
            return Err(error);
        }

        let sections = outline::sections(&Origin::Typed, text)?;
        self.store_procedures(text, &sections)?;
        if sections.iter().all(|section| section.procedure.is_some()) {
            return Ok(());
        }
        let is_as_it_began = self.logo.scene().is_empty() && self.logo.pose() == Pose::default();
        self.mode = if is_as_it_began {
            TurtleMode::Browsing
        } else {
            TurtleMode::Sketching
        };
        self.show_what_changed(&scene_before, pose_before)
    }

    /// The picture if that has changed, or else where the turtle is if it has moved.
    fn show_what_changed(&mut self, scene_before: &Scene, pose_before: Pose) -> Result<()> {
        let scene = self.logo.scene();
        if scene != scene_before {
            return self.show_or_say_empty(scene.clone());
        }
        if self.logo.pose() == pose_before {
            return Ok(());
        }
        self.say_pose()
    }

    fn show_or_say_empty(&mut self, scene: Scene) -> Result<()> {
        if !scene.is_empty() {
            return self.show(scene);
        }
        self.shown = Scene::default();
        self.say_faintly("The picture is empty.".into())
    }

    fn say_pose(&mut self) -> Result<()> {
        let pose = self.logo.pose();
        let x = brief(pose.position.x);
        let y = brief(pose.position.y);
        self.say_faintly(format!("At {x}, {y}, heading {}.", brief(pose.heading)))
    }

    /// A procedure that is typed here joins the library.
    fn store_procedures(&mut self, text: &str, sections: &[Section]) -> Result<()> {
        let procedures: Vec<&str> = sections
            .iter()
            .filter(|section| section.procedure.is_some())
            .map(|section| &text[section.range.clone()])
            .collect();
        if procedures.is_empty() {
            return Ok(());
        }
        let input = ShapeText {
            origin: Origin::Typed,
            text: &procedures.join("\n"),
            extension: "logo",
            name: "",
        };
        store_text(self.session, &input, None)
    }

    /// For words that are no shape, and that Logo could make nothing of.
    fn apologise(&mut self, name: &str, cause: &str) -> Result<()> {
        self.session.say("Sorry, not present")?;
        let near = names::nearest(name, self.library.offered_names());
        if !near.is_empty() {
            self.say_faintly(format!("Did you mean {}?", listed(&near, "or")))?;
        } else if logo::is_built_in(name) {
            self.say_faintly(format!("As Logo: {cause}."))?;
        }
        Ok(())
    }

    fn attempt(&mut self, work: impl FnOnce(&mut Logo) -> Result<()>) -> Result<()> {
        draw::attempt(self.session, &mut self.logo, Keep::Picture, work)
    }

    fn show(&mut self, scene: Scene) -> Result<()> {
        self.shown = scene;
        picture::show(self.session, &self.shown, self.flags)
    }

    fn say_faintly(&mut self, text: String) -> Result<()> {
        self.session.say(Styled::new(Tone::Faint, text))
    }
}

/// The shape and its inputs, if a request is only a name and numbers.
fn shape_asked_for<'a>(library: &'a Library, request: &'a str) -> Option<(&'a Shape, &'a str)> {
    let (shape, inputs) = library.leading_shape(request)?;
    // With inputs, `circle 50` is Logo's own word, whatever drawing has that name.
    let is_named_by_a_file = matches!(shape.kind, ShapeKind::Drawing | ShapeKind::Recording);
    if is_named_by_a_file && !inputs.is_empty() {
        return None;
    }
    if inputs
        .split_whitespace()
        .any(|input| input.parse::<f64>().is_err())
    {
        return None;
    }
    Some((shape, inputs))
}

/// One word of any kind, or several that are only letters.
fn looks_like_a_name(text: &str) -> bool {
    let is_one_word = !text.contains([' ', '[', '(']);
    is_one_word
        || text
            .chars()
            .all(|c| c.is_alphabetic() || " -_'’".contains(c))
}
