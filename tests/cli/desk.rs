//! An empty folder with a database and a home of its own, in which a test runs the program.

use std::fs;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use rusqlite::Connection;
use rusqlite::types::Value as Sql;
use serde_json::Value;
use tempfile::TempDir;

/// The time on every desk's clock.
pub const NOW: &str = "2026-10-15 09:30:00";

pub struct Desk(TempDir);

#[derive(Debug)]
pub struct Run {
    pub status: Option<i32>,
    pub out: String,
    pub err: String,
}

/// The program under test. `HOMEROOM_BIN` names another build, such as the last release.
pub fn program() -> String {
    std::env::var("HOMEROOM_BIN").unwrap_or_else(|_| env!("CARGO_BIN_EXE_homeroom").to_owned())
}

/// A file or folder of the project itself.
pub fn project_path(path: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Splits at spaces, except within double quotes.
fn words(line: &str) -> Vec<&str> {
    let mut words = Vec::new();
    for (index, part) in line.split('"').enumerate() {
        let is_quoted = index % 2 == 1;
        if is_quoted {
            words.push(part);
        } else {
            words.extend(part.split_whitespace());
        }
    }
    words
}

fn as_input(answers: &[&str]) -> String {
    answers.iter().map(|answer| format!("{answer}\n")).collect()
}

impl Desk {
    pub fn new() -> Self {
        // The program shows paths in full, and macOS keeps its temporary files behind a link.
        let parent = dunce::canonicalize(std::env::temp_dir()).unwrap();
        let desk = Self(tempfile::tempdir_in(parent).unwrap());
        fs::create_dir(desk.path(".home")).unwrap();
        desk
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, content).unwrap();
        path
    }

    /// Copies the files of one of the project's folders into a folder here.
    pub fn copy_in(&self, from: &str, to: &str) {
        for entry in fs::read_dir(project_path(from)).unwrap() {
            let entry = entry.unwrap();
            let copy = format!("./{to}/{}", entry.file_name().display());
            self.write(&copy, fs::read(entry.path()).unwrap());
        }
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Any program, set up to work on this desk.
    pub fn command_for(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .env("HOMEROOM_DB", self.path("desk.db"))
            .env("HOMEROOM_NOW", NOW)
            .env("HOME", self.path(".home"))
            .env("HOMEROOM_DATA", self.path(".home/.local/share/homeroom"))
            .env("TMPDIR", self.path(".home"))
            .env("TERM", "xterm");
        for name in [
            "XDG_DATA_HOME",
            "COLUMNS",
            "LINES",
            "NO_COLOR",
            "EDITOR",
            "VISUAL",
        ] {
            command.env_remove(name);
        }
        command
    }

    pub fn command(&self, line: &str) -> Command {
        let mut command = self.command_for(&program());
        command.args(words(line));
        command
    }

    /// Runs a command line, or with an empty one a script, with this on standard input.
    pub fn run_with(&self, line: &str, input: &str) -> Run {
        finish(self.command(line), input)
    }

    pub fn run(&self, line: &str) -> Run {
        self.run_with(line, "")
    }

    /// Standard output of a command that must succeed.
    #[track_caller]
    pub fn ok(&self, line: &str) -> String {
        self.dialog(line, &[])
    }

    /// The same, with a line of input for each answer.
    #[track_caller]
    pub fn dialog(&self, line: &str, answers: &[&str]) -> String {
        let run = self.run_with(line, &as_input(answers));
        assert_eq!(run.status, Some(0), "`{line}` failed: {}", run.err);
        run.out
    }

    /// Standard output of a script that must succeed. It is one process, and so much quicker than
    /// a call for each line.
    #[track_caller]
    pub fn script(&self, lines: &str) -> String {
        self.dialog("", &[lines])
    }

    /// Each command with all that it printed, for a snapshot. `!` marks standard error.
    pub fn transcript(&self, lines: &[&str]) -> String {
        lines
            .iter()
            .map(|line| self.dialog_transcript(line, &[]))
            .collect()
    }

    /// The same for one command, with a line of input for each answer.
    pub fn dialog_transcript(&self, line: &str, answers: &[&str]) -> String {
        let run = self.run_with(line, &as_input(answers));
        let mut text = format!("$ {line}\n{}", run.out);
        for message in run.err.lines() {
            text += &format!("! {message}\n");
        }
        if run.status != Some(0) {
            text += &format!("[exit status {}]\n", run.status.unwrap_or(-1));
        }
        text += "\n";
        self.with_paths_alike(&text)
    }

    /// Paths as they read on any desk and on any system. In JSON a backslash is doubled.
    fn with_paths_alike(&self, text: &str) -> String {
        let folder = self.0.path().to_string_lossy();
        let mut text = text
            .replace(&folder.replace('\\', r"\\"), "DESK")
            .replace(&*folder, "DESK");
        if cfg!(windows) {
            text = text.replace(r"DESK\\", "DESK/").replace(r"DESK\", "DESK/");
            for entry in walkdir::WalkDir::new(self.0.path()).min_depth(2) {
                let name = entry.unwrap().file_name().to_string_lossy().into_owned();
                text = text.replace(&format!(r"\{name}"), &format!("/{name}"));
            }
        }
        text
    }

    /// The rows of a result, as JSON objects.
    #[track_caller]
    pub fn rows(&self, line: &str) -> Vec<Value> {
        let output = self.ok(&format!("--format json {line}"));
        serde_json::from_str(output.lines().last().unwrap()).unwrap()
    }

    /// One column of a result, as a JSON array.
    #[track_caller]
    pub fn column(&self, line: &str, key: &str) -> Value {
        let mut cells = Vec::new();
        for row in self.rows(line) {
            assert!(row.get(key).is_some(), "`{line}` has no column {key}");
            cells.push(row[key].clone());
        }
        Value::Array(cells)
    }

    /// Standard error of a command that must be refused and change nothing.
    #[track_caller]
    pub fn refused(&self, line: &str) -> String {
        let before = self.data();
        let run = self.run(line);
        assert_eq!(run.status, Some(1), "`{line}` should be refused: {run:?}");
        assert_eq!(
            self.data(),
            before,
            "`{line}` was refused but changed something"
        );
        run.err
    }

    /// Each command with its refusal, for a snapshot.
    #[track_caller]
    pub fn refusals(&self, lines: &[&str]) -> String {
        let refusals = lines
            .iter()
            .map(|line| format!("$ {line}\n{}\n", self.refused(line)));
        refusals.collect()
    }

    /// Runs a command that must change something, and checks that undo and redo restore every row.
    #[track_caller]
    pub fn changes(&self, line: &str) -> Run {
        let before = self.data();
        let run = self.run(line);
        assert_eq!(run.status, Some(0), "`{line}` failed: {}", run.err);
        let after = self.data();
        assert_ne!(after, before, "`{line}` changed nothing");
        self.ok("undo");
        assert_eq!(self.data(), before, "undoing `{line}`");
        self.ok("redo");
        assert_eq!(self.data(), after, "redoing `{line}`");
        run
    }

    /// The database, as another tool would open it.
    pub fn db(&self) -> Connection {
        Connection::open(self.path("desk.db")).unwrap()
    }

    /// Every row that undo is meant to restore.
    pub fn data(&self) -> Vec<(String, Vec<Sql>)> {
        if !self.path("desk.db").exists() {
            return Vec::new();
        }
        let db = self.db();
        let mut data = Vec::new();
        for table in undoable_tables(&db) {
            for row in all_rows(&db, &table) {
                data.push((table.clone(), row));
            }
        }
        data.sort_by_cached_key(|row| format!("{row:?}"));
        data
    }
}

fn undoable_tables(db: &Connection) -> Vec<String> {
    let query = "SELECT name FROM sqlite_schema
                 WHERE type = 'table' AND name NOT GLOB 'sqlite_*' AND name NOT GLOB 'undo_*'
                   AND name NOT GLOB '*_log' AND name NOT GLOB '*_history'";
    let mut select = db.prepare(query).unwrap();
    let names = select.query_map([], |row| row.get(0)).unwrap();
    names.map(Result::unwrap).collect()
}

fn all_rows(db: &Connection, table: &str) -> Vec<Vec<Sql>> {
    let mut select = db.prepare(&format!("SELECT * FROM \"{table}\"")).unwrap();
    let width = select.column_count();
    let rows = select.query_map([], |row| (0..width).map(|index| row.get(index)).collect());
    rows.unwrap().map(Result::unwrap).collect()
}

/// Runs a prepared command to its end.
pub fn finish(mut command: Command, input: &str) -> Run {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let output = std::thread::scope(|scope| {
        // The program may rightly stop reading before the end.
        scope.spawn(move || _ = stdin.write_all(input.as_bytes()));
        child.wait_with_output().unwrap()
    });
    Run {
        status: output.status.code(),
        out: String::from_utf8(output.stdout).unwrap(),
        err: String::from_utf8(output.stderr).unwrap(),
    }
}

/// Each part must come in the text after the one before.
#[track_caller]
pub fn assert_in_order(text: &str, parts: &[&str]) {
    let mut rest = text;
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is missing or out of order in:\n{text}");
        };
        rest = after;
    }
}
