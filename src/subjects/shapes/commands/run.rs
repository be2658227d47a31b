//! `shape run FILE`.

use super::flags::ProgramFlags;
use super::keep::{self, Keepsake};
use super::program::{LogoProgram, Program, PythonLeave, import_instead, warn_with_hints};
use super::{class, draw};
use crate::base::error::{Error, Notices, Result};
use crate::base::names::quoted;
use crate::cli::Session;
use crate::files::Source;
use crate::subjects::shapes::python::PythonProgram;
use crate::subjects::shapes::rules::canvas::Keep;
use crate::subjects::shapes::rules::library::Library;
use crate::subjects::shapes::rules::run::{Ending, ProgramRun};
use crate::subjects::shapes::rules::settings::DrawSettings;
use crate::subjects::shapes::sql;

pub fn run(session: &mut Session, flags: &ProgramFlags) -> Result<()> {
    let settings = draw::settings(session, &flags.draw)?;
    if flags.program.is_dir() {
        return class::run(session, flags, settings.keep);
    }

    let library = session.read(sql::library)?;
    let reading = flags.reading.reading();
    let source = Source::open(&flags.program, &reading, session.ledger())?;
    let mut notices = Notices::default();
    let program = Program::read(&source, &reading, &library, &mut notices)?;
    session.notify(notices);

    let mut task = FileRun {
        session,
        source,
        flags,
        settings,
    };
    match program {
        Program::Logo(_) if flags.keep => {
            let file = quoted(task.source.name());
            Err(Error::usage("--keep is for what Python draws")
                .hint(format!("`import shapes {file}` keeps a Logo program")))
        }
        Program::Logo(program) => task.run_logo(&program, library),
        Program::Python(program) => task.run_python(&program, library),
    }
}

struct FileRun<'a> {
    session: &'a mut Session,
    source: Source,
    flags: &'a ProgramFlags,
    settings: DrawSettings,
}

impl FileRun<'_> {
    fn run_logo(&mut self, program: &LogoProgram, library: Library) -> Result<()> {
        let keep = self.settings.keep;
        let drawing = draw::run_logo(self.session, library, self.settings, |logo| {
            logo.run(&program.origin, &program.text)
        })?;
        draw::present(self.session, &drawing, keep, self.flags.draw.picture)?;

        let is_blank = keep == Keep::Picture && drawing.scene.is_empty();
        if is_blank && program.ends_with_a_definition() {
            let file = self.source.name();
            self.session.tell(format!(
                "{file} defines procedures but calls none. Add a call, or {}.",
                import_instead(file)
            ));
        }
        Ok(())
    }

    fn run_python(&mut self, program: &PythonProgram, library: Library) -> Result<()> {
        let leave = PythonLeave::ask(
            self.session,
            program.name(),
            1,
            self.flags.python_settings(),
        )?;
        if let PythonLeave::Given(runner) = &leave {
            return self.present(runner.run(program)?);
        }
        if self.flags.keep {
            return Err(leave.explain(Error::new("only what Python draws is kept by --keep")));
        }

        let mut notices = Notices::default();
        let logo = if program.uses_turtle() {
            LogoProgram::in_place_of(program)
        } else {
            // With no turtle it may be a shape file, whose commands are written as Python's calls.
            LogoProgram::read(&self.source, program.text(), &library, &mut notices)
        };
        let logo = logo.map_err(|refusal| leave.explain(refusal))?;
        self.session.notify(notices);
        if let PythonLeave::Unavailable(error) = leave {
            warn_with_hints(self.session, &error.within("the built-in reader was used"));
        }
        self.run_logo(&logo, library)
    }

    /// The picture so far is shown, saved and kept even if the program failed.
    fn present(&mut self, run: ProgramRun) -> Result<()> {
        let keep = self.settings.keep;
        draw::show_printed(self.session, &run.printed, keep)?;
        let has_nothing_to_show = keep == Keep::Picture && run.drawing.scene.is_empty();
        if has_nothing_to_show && let Ending::Failed(error) | Ending::Paused(error) = run.ending {
            return Err(error);
        }

        if self.flags.keep && run.drawing.scene.is_empty() {
            self.session
                .warn("Python drew nothing, so nothing was kept");
        } else if self.flags.keep {
            let name = self
                .flags
                .name
                .clone()
                .unwrap_or_else(|| self.source.stem());
            let keepsake = Keepsake::of(&run, &name, self.source.path())
                .map_err(|error| error.in_file(self.source.name()))?;
            keep::keep(self.session, &[keepsake], self.flags.replace)?;
        }
        draw::present(self.session, &run.drawing, keep, self.flags.draw.picture)?;

        let mut notices = Notices::default();
        for remark in run.remarks {
            notices.note(format!("{}: {remark}", self.source.name()));
        }
        self.session.notify(notices);
        match run.ending {
            Ending::Finished => Ok(()),
            Ending::Paused(reason) => {
                warn_with_hints(self.session, &reason);
                Ok(())
            }
            Ending::Failed(error) => {
                self.session.save_output_now()?;
                Err(error)
            }
        }
    }
}
