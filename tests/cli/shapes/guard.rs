//! What a Python program can't do on Linux. Each test makes the files, and the listeners on
//! loopback, that its program tries to reach.

use std::fs;
use std::io::ErrorKind;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::desk::{Desk, finish};

/// Tries each statement in one program, and says of each whether it was done or refused. Without
/// Landlock the program must have come with a warning, and there is nothing more to check.
fn outcomes(desk: &Desk, statements: &[String]) -> Option<Vec<String>> {
    let mut program = "import os, socket, subprocess, sys, threading, turtle\n".to_owned();
    for statement in statements {
        program += &format!(
            "try:\n    {statement}\n    print('done')\nexcept PermissionError:\n    print('refused')\n"
        );
    }
    desk.write("pupil.py", program);
    let mut command = desk.command("shape run pupil.py --force");
    command.env("SAMPLE_SECRET", "1");
    let run = finish(command, "");
    assert_eq!(run.status, Some(0), "{run:?}");

    assert_eq!(
        run.err.contains("can't be confined"),
        !has_landlock(),
        "{run:?}"
    );
    if !has_landlock() {
        eprintln!("This kernel has no Landlock, so only the warning was checked.");
        return None;
    }
    Some(run.out.lines().map(String::from).collect())
}

fn has_landlock() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr};
    let rules = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    rules.handle_access(AccessFs::ReadFile).is_ok()
}

#[track_caller]
fn assert_all(desk: &Desk, statements: &[String], outcome: &str) {
    if let Some(outcomes) = outcomes(desk, statements) {
        assert_eq!(outcomes, vec![outcome; statements.len()], "{statements:#?}");
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_cannot_read_the_database_or_the_files_beside_it() {
    let desk = Desk::new();
    desk.ok("shape define dash fd 5");
    let notes = desk.write("notes.txt", "private");
    let statements = [
        format!("open({:?}, 'rb')", desk.path("desk.db")),
        format!("open({notes:?})"),
        format!("os.listdir({:?})", desk.path("")),
    ];
    assert_all(&desk, &statements, "refused");
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_cannot_change_any_file() {
    let desk = Desk::new();
    let notes = desk.write("notes.txt", "private");
    let mode = fs::metadata(&notes).unwrap().permissions().mode();
    let statements = [
        format!("open({notes:?}, 'a')"),
        format!("os.truncate({notes:?}, 0)"),
        format!("os.chmod({notes:?}, 0o777)"),
        format!("os.utime({notes:?})"),
        format!("os.rename({notes:?}, {:?})", desk.path("moved.txt")),
        format!("os.remove({notes:?})"),
        format!("os.mkdir({:?})", desk.path("new")),
        "open('own.txt', 'w')".to_owned(),
        "os.open(__file__, os.O_RDONLY | os.O_TRUNC)".to_owned(),
    ];
    assert_all(&desk, &statements, "refused");
    if has_landlock() {
        assert_eq!(desk.read("notes.txt"), "private");
        assert_eq!(fs::metadata(&notes).unwrap().permissions().mode(), mode);
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_cannot_reach_a_listener_on_loopback() {
    let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
    let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
    let tcp_port = tcp.local_addr().unwrap().port();
    let udp_port = udp.local_addr().unwrap().port();
    let statements = [
        format!("socket.socket().connect(('127.0.0.1', {tcp_port}))"),
        format!("socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', {udp_port}))"),
    ];
    assert_all(&Desk::new(), &statements, "refused");

    if has_landlock() {
        tcp.set_nonblocking(true).unwrap();
        udp.set_nonblocking(true).unwrap();
        assert_eq!(tcp.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
        assert_eq!(
            udp.recv(&mut [0]).unwrap_err().kind(),
            ErrorKind::WouldBlock
        );
    }
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_cannot_start_a_process_or_send_a_signal() {
    let statements = [
        "os.fork() or os._exit(0)",
        "subprocess.run([sys.executable, '-c', 'pass'])",
        "os.kill(os.getpid(), 0)",
    ];
    assert_all(&Desk::new(), &statements.map(String::from), "refused");
}

#[test]
#[ignore = "needs Python 3"]
fn a_program_has_an_empty_folder_a_bare_environment_threads_and_pythons_library() {
    let statements = [
        "assert os.listdir('.') == []",
        "assert not {'SAMPLE_SECRET', 'HOME', 'PATH', 'HOMEROOM_DB'} & set(os.environ)",
        "worker = threading.Thread(target=turtle.left, args=[9]); worker.start(); worker.join()",
        "import colorsys, datetime, decimal, statistics; datetime.datetime.now()",
    ];
    assert_all(&Desk::new(), &statements.map(String::from), "done");
}

#[test]
#[ignore = "needs Python 3"]
fn a_link_beside_a_program_is_not_copied_in_for_it() {
    let desk = Desk::new();
    let private = desk.write("private/marks.py", "print('the marks')");
    desk.write("class/pupil.py", "import turtle\nimport marks\n");
    symlink(private, desk.path("class/marks.py")).unwrap();
    let refusal = desk.refused("shape run class/pupil.py --force");
    assert!(refusal.contains("No module named 'marks'"), "{refusal}");
}
