//! The REPL, through a real pseudo-terminal.

use rexpect::session::{PtySession, spawn_command};
use serde_json::json;

use crate::desk::Desk;

const PATIENCE_MS: u64 = 60_000;
/// The line editor turns on bracketed paste whenever it begins to listen.
const LISTENING: &str = "\x1b[?2004h";

const CTRL_C: &str = "\x03";
const CTRL_D: &str = "\x04";
const UP: &str = "\x1b[A";
const BOLD: &str = "\x1b[1m";

struct Screen(PtySession);

impl Screen {
    fn start(command: std::process::Command) -> Self {
        let mut screen = Self(spawn_command(command, Some(PATIENCE_MS)).unwrap());
        screen.sees(LISTENING);
        screen
    }

    /// The REPL, with colour turned off.
    fn open(desk: &Desk) -> Self {
        let mut command = desk.command("");
        command.env("NO_COLOR", "1");
        Self::start(command)
    }

    fn open_in_colour(desk: &Desk) -> Self {
        Self::start(desk.command(""))
    }

    /// Everything shown before the text.
    #[track_caller]
    fn sees(&mut self, text: &str) -> String {
        self.0.exp_string(text).unwrap()
    }

    fn presses(&mut self, keys: &str) {
        self.0.send(keys).unwrap();
        self.0.flush().unwrap();
    }

    /// Types a line, and returns what is shown up to the next prompt.
    #[track_caller]
    fn enters(&mut self, keys: &str) -> String {
        self.presses(&format!("{keys}\r"));
        self.sees(LISTENING)
    }

    fn leaves(mut self) {
        self.presses(CTRL_D);
        self.0.exp_eof().unwrap();
    }
}

#[test]
fn an_error_never_ends_the_repl_and_the_prompt_shows_the_course() {
    let desk = Desk::new();
    let mut screen = Screen::open(&desk);
    let shown = screen.enters("cours add Art");
    assert!(shown.contains("did you mean \"course\"?"));
    assert!(screen.enters("import nothing.txt").contains("no such file"));
    screen.enters("course add Art");
    screen.sees("homeroom [Art]> ");
    screen.leaves();
    assert_eq!(desk.rows("course list").len(), 1);
}

#[test]
fn history_lasts_is_private_and_is_shared_by_two_windows() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new();
    let mut one = Screen::open(&desk);
    let mut two = Screen::open(&desk);
    one.enters("word score first");
    two.enters("word score second");
    one.leaves();
    two.leaves();
    let mut later = Screen::open(&desk);
    assert!(later.enters(&UP.repeat(2)).contains(" first "));
    later.leaves();
    let folder = if cfg!(target_os = "macos") {
        "Library/Application Support"
    } else {
        ".local/share"
    };
    let history = desk.path(&format!(".home/{folder}/homeroom/history.txt"));
    let mode = history.metadata().unwrap().permissions().mode();
    assert_eq!(mode & 0o077, 0, "others may use the history");
}

#[test]
fn tab_completes_commands_live_names_paths_and_sql() {
    let desk = Desk::new();
    desk.ok("grade add \"Ann O'Neil\" 50");
    desk.write("Ann Lee (03) 04 02 Input.txt", "zzz\n");
    let mut screen = Screen::open(&desk);
    screen.enters("grade ad\tan\t75");
    let shown = screen.enters("freq count Ann L\t--qu\t");
    assert!(shown.contains("Frequency"));
    let shown =
        screen.enters("sql select * from grade_sh\t where stude\t like 'Ann%' --format json");
    assert!(shown.contains(r#""score":75"#));
    screen.leaves();
    assert_eq!(desk.column("grade list", "score"), json!([50, 75]));
}

#[test]
fn a_query_spans_lines_and_ctrl_c_cancels_one() {
    let desk = Desk::new();
    let mut screen = Screen::open(&desk);
    screen.enters("sql select 6 *");
    screen.sees("...> ");
    screen.enters("7 as answer");
    assert!(screen.enters(";").contains("42"));
    screen.presses(
        "sql with recursive n(i) as (select 1 union all select i from n) select count(*) from n\r",
    );
    screen.sees("running the query");
    screen.presses(CTRL_C);
    assert!(screen.sees(LISTENING).contains("Cancelled."));
    screen.presses("half a line");
    screen.presses(CTRL_C);
    screen.sees(LISTENING);
    assert!(screen.enters("word score cat").contains("Total"));
    screen.leaves();
}

#[test]
fn a_dialog_runs_inside_the_repl_and_returns_to_it() {
    let desk = Desk::new();
    desk.ok("grade add Moe 50");
    let mut screen = Screen::open(&desk);
    for keys in ["gradebook", "add", "Moe", "90", "lookup"] {
        screen.enters(keys);
    }
    assert!(screen.enters("Moe").contains("Average: 70.0"));
    screen.enters("");
    screen.sees("homeroom [");
    screen.leaves();
}

#[test]
fn a_long_result_is_capped_with_a_way_to_see_it_all() {
    let desk = Desk::new();
    let mut screen = Screen::open(&desk);
    let query = "sql with recursive n(i) as (select 1001 union all select i + 1 from n limit 210) select i from n";
    let capped = screen.enters(query);
    assert!(capped.contains("first 200 of 210 rows") && !capped.contains("1210"));
    let shown = screen.enters(&format!("{query} --limit all"));
    assert!(shown.contains("1210"));
    screen.leaves();
}

#[test]
fn replacing_a_file_is_asked_about() {
    let desk = Desk::new();
    desk.write("out.csv", "old");
    let mut screen = Screen::open(&desk);
    let shown = screen.enters("word score cat -o out.csv");
    assert!(shown.contains("out.csv already exists"));
    screen.enters("");
    assert_eq!(desk.read("out.csv"), "old");
    screen.enters("word score cat -o out.csv");
    screen.enters("y");
    assert!(desk.read("out.csv").starts_with("word,"));
    screen.leaves();
}

#[test]
fn colour_comes_only_on_a_terminal_and_can_be_turned_off() {
    let desk = Desk::new();
    let mut coloured = Screen::open_in_colour(&desk);
    assert!(coloured.enters("check").contains(BOLD));
    coloured.leaves();

    let mut plain = Screen::open(&desk);
    assert!(!plain.enters("check").contains(BOLD));
    plain.leaves();

    assert!(!desk.ok("check").contains('\x1b'));
}

#[test]
fn data_never_brings_its_own_colour() {
    let desk = Desk::new();
    for mut screen in [Screen::open_in_colour(&desk), Screen::open(&desk)] {
        for format in ["table", "csv", "json", "markdown"] {
            let query = format!("sql select char(27) || '[35m' x --format {format}");
            assert!(!screen.enters(&query).contains("\x1b[35m"));
        }
        screen.leaves();
    }
}

#[test]
fn clear_wipes_the_scrollback_too() {
    let mut screen = Screen::open(&Desk::new());
    assert!(screen.enters("clear").contains("\x1b[2J\x1b[3J"));
    screen.leaves();
}

#[test]
fn a_restore_is_shown_and_asked_about_and_no_answer_replaces_a_backup() {
    let desk = Desk::new();
    desk.script("grade add Moe 50\nbackup old.db\ngrade set Moe 1 90");
    let mut screen = Screen::open(&desk);
    assert!(screen.enters("backup old.db").contains("--force"));
    assert!(screen.enters("restore old.db").contains("Moe, 1"));
    assert!(screen.enters("n").contains("Cancelled"));
    screen.leaves();
    assert_eq!(desk.column("grade list", "score"), json!([90]));
}

#[test]
fn a_line_typed_for_one_course_is_not_run_in_another_after_a_restore() {
    let desk = Desk::new();
    desk.script("course add Art\ngrade add Moe 50\nbackup old.db\ncourse add Bio");
    let mut screen = Screen::open(&desk);
    screen.sees("homeroom [Bio]> ");
    desk.ok("restore old.db");
    let shown = screen.enters("grade add Moe 1");
    assert!(shown.contains("Bio is no longer in use"), "{shown}");
    screen.sees("homeroom [Art]> ");
    screen.leaves();
    assert_eq!(desk.column("grade list", "score"), json!([50]));
}
