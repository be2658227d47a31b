//! A pseudo-terminal with an emulator behind it, for what takes over the whole screen. The
//! benchmarks use it too.

use std::fs::File;
use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;

use rexpect::process::PtyProcess;
use rustix::termios::{Winsize, tcsetwinsize};

const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    pub process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
}

impl Terminal {
    /// The prompt, in 80 columns by 24 lines.
    pub fn at_prompt(homeroom: Command) -> Self {
        let process = PtyProcess::new(homeroom).unwrap();
        let keyboard = process.get_file_handle().unwrap();
        let mut display = keyboard.try_clone().unwrap();
        let (sender, output) = mpsc::channel();
        std::thread::spawn(move || {
            let mut buffer = [0; 1 << 16];
            while let Ok(length @ 1..) = display.read(&mut buffer) {
                // Nobody may be looking any more.
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let mut terminal = Self {
            process,
            keyboard,
            output,
            emulator: vt100::Parser::default(),
        };
        terminal.resize(80, 24);
        terminal.waits_until(vt100::Screen::bracketed_paste);
        terminal
    }

    pub fn resize(&mut self, columns: u16, lines: u16) {
        self.emulator.screen_mut().set_size(lines, columns);
        let size = Winsize {
            ws_row: lines,
            ws_col: columns,
            ws_xpixel: 0,
            ws_ypixel: 0,
        };
        tcsetwinsize(&self.keyboard, size).unwrap();
    }

    pub fn presses(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Returns the text that is then on the screen.
    #[track_caller]
    pub fn waits_until(&mut self, is_so: impl Fn(&vt100::Screen) -> bool) -> String {
        for bytes in self.output.try_iter() {
            self.emulator.process(&bytes);
        }
        while !is_so(self.emulator.screen()) {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(_) => panic!("it never came:\n{}", self.emulator.screen().contents()),
            }
        }
        self.emulator.screen().contents()
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> String {
        self.waits_until(|screen| screen.contents().contains(text))
    }
}
