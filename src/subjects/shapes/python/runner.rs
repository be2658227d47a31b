//! Starting Python on one program, and waiting for its report.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::json;
use tempfile::TempDir;

use super::guard::{self, Guard};
use super::installation::Installation;
use super::program::PythonProgram;
use super::report::{self, PythonReport};
use super::settings::PythonSettings;
use crate::base::error::{Error, Result};
use crate::base::interrupt;
use crate::base::progress::Progress;
use crate::subjects::shapes::formats::tk_colours;
use crate::subjects::shapes::rules::recording::RECORDING_SIZE;
use crate::subjects::shapes::rules::run::ProgramRun;

const PACKAGE: &str = "homeroom_recorder";

macro_rules! recorder_files {
    ($($name:literal),* $(,)?) => {
        [$(($name, include_str!(concat!("recorder/", $name)))),*]
    };
}

const RECORDER: [(&str, &str); 11] = recorder_files![
    "__init__.py",
    "__main__.py",
    "canvas.py",
    "colours.py",
    "items.py",
    "mistakes.py",
    "recording.py",
    "run.py",
    "surroundings.py",
    "tk.py",
    "turtles.py",
];

/// The whole environment, besides the recorder's place.
const ENVIRONMENT: [(&str, &str); 4] = [
    ("PYTHONUTF8", "1"),
    // So that a set has the same order in every run.
    ("PYTHONHASHSEED", "0"),
    // Or numpy, and the C library, reserve more address space for threads than is allowed.
    ("OPENBLAS_NUM_THREADS", "1"),
    ("MALLOC_ARENA_MAX", "1"),
];

const MOST_COMPLAINT_BYTES: usize = 100_000;
const BETWEEN_LOOKS: Duration = Duration::from_millis(4);

/// May run several programs at once, from different threads.
pub struct PythonRunner {
    installation: Installation,
    guard: Guard,
    /// Holds the recorder.
    tools: TempDir,
    settings: PythonSettings,
}

/// What came from a process that has ended.
struct Remains {
    report: Vec<u8>,
    complaints: Vec<u8>,
    was_killed: bool,
}

impl PythonRunner {
    /// Finds Python, and runs nothing of a pupil's.
    pub fn new(settings: PythonSettings, database: &Path) -> Result<Self> {
        let tools = temporary_folder()?;
        let installation = Installation::find(tools.path())?;
        let guard = Guard::of_this_system();
        if guard == Guard::Confined
            && let Some(folder) = guard::folder_that_shows(database, &installation.own_files())
        {
            let folder = folder.display();
            let cause = format!("the database is in {folder}, which Python must be able to read");
            return Err(Error::new(cause).hint("move the database to a folder of your own"));
        }

        let package = tools.path().join(PACKAGE);
        fs::create_dir(&package)?;
        for (name, text) in RECORDER {
            fs::write(package.join(name), text)?;
        }
        fs::write(package.join("tk-colours.txt"), tk_colours::TABLE)?;
        Ok(Self {
            installation,
            guard,
            tools,
            settings,
        })
    }

    pub fn guard(&self) -> Guard {
        self.guard
    }

    /// A fault of the program's own is part of the run, and comes with the picture so far.
    pub fn run(&self, program: &PythonProgram) -> Result<ProgramRun> {
        let copies = temporary_folder()?;
        let empty = temporary_folder()?;
        program.copy_into(copies.path())?;
        let job = copies.path().join("job.json");
        fs::write(&job, self.job(copies.path()))?;

        let child = self
            .command(copies.path(), empty.path())?
            .stdin(File::open(job)?)
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .map_err(|error| Error::from(error).within("Python could not be started"))?;
        let remains = wait_for(child, self.settings.longest_wait())?;

        let outcome = match serde_json::from_slice::<PythonReport>(&remains.report) {
            Ok(report) => report.into_run(program, &self.settings),
            Err(_) => Err(self.explain_silence(&remains)),
        };
        outcome.map_err(|error| error.in_file(program.name()))
    }

    fn job(&self, copies: &Path) -> String {
        let settings = &self.settings;
        let job = json!({
            "program": copies.join(PythonProgram::MAIN_COPY).to_string_lossy(),
            "answers": settings.answers,
            "seed": settings.draw.seed,
            "seconds": settings.seconds,
            "megabytes": settings.megabytes,
            "moves": settings.most_moves(),
            "idle_frames": settings.most_idle_frames(),
            "ink": settings.draw.limits.ink,
        });
        job.to_string()
    }

    fn command(&self, copies: &Path, empty: &Path) -> Result<Command> {
        let mut readable = self.installation.own_files();
        readable.extend([self.tools.path(), copies, empty].map(PathBuf::from));

        let mut command = self
            .guard
            .command(&self.installation.executable, &readable)?;
        // With no packages from the user's home, and no compiled files written.
        command.args(["-s", "-B", "-m", PACKAGE]);
        command.current_dir(empty).env_clear().envs(ENVIRONMENT);
        command.env("PYTHONPATH", self.tools.path());
        // Python does not start on Windows without it.
        if let Some(root) = env::var_os("SYSTEMROOT") {
            command.env("SYSTEMROOT", root);
        }
        Ok(command)
    }

    fn explain_silence(&self, remains: &Remains) -> Error {
        if remains.was_killed {
            return report::out_of_time(&self.settings);
        }
        if let Err(error) = RECORDING_SIZE.check(remains.report.len()) {
            return error;
        }
        let complaints = String::from_utf8_lossy(&remains.complaints);
        let cause = "Python ended without handing over a picture";
        match complaints.trim_end().lines().next_back() {
            Some(last_words) => Error::new(format!("{cause}: {last_words}")),
            None => Error::new(cause),
        }
    }
}

fn temporary_folder() -> Result<TempDir> {
    let folder = tempfile::Builder::new().prefix("homeroom-").tempdir();
    folder.map_err(|error| Error::from(error).in_file(env::temp_dir().display()))
}

/// The process is gone when this returns, even after Ctrl-C.
fn wait_for(mut child: Child, longest: Duration) -> Result<Remains> {
    let report = child.stdout.take();
    let complaints = child.stderr.take();
    let report = thread::spawn(move || read_past(report, RECORDING_SIZE.most));
    let complaints = thread::spawn(move || read_past(complaints, MOST_COMPLAINT_BYTES));

    let start = Instant::now();
    let progress = Progress::new("drawing", None);
    while !report.is_finished() && start.elapsed() < longest && !interrupt::requested() {
        thread::sleep(BETWEEN_LOOKS);
        progress.advance(1);
    }
    let was_killed = !report.is_finished();
    child.kill()?;
    child.wait()?;
    interrupt::check()?;

    // Where nothing is confined, a process that the program started may hold a pipe open for ever.
    let last_moment = Instant::now() + BETWEEN_LOOKS * 100;
    let [report, complaints] = [report, complaints].map(|reader| {
        while !reader.is_finished() {
            if Instant::now() > last_moment {
                return Vec::new();
            }
            thread::sleep(BETWEEN_LOOKS / 10);
        }
        reader.join().unwrap_or_default()
    });
    Ok(Remains {
        report,
        complaints,
        was_killed,
    })
}

/// All that comes through a pipe, or one byte more than `most`.
fn read_past(pipe: Option<impl Read>, most: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(pipe) = pipe {
        // What came before a failure is still all that there is.
        let _ = pipe.take(most as u64 + 1).read_to_end(&mut bytes);
    }
    bytes
}
