//! `ca view` in a pseudo-terminal, with an emulator to read its screen.

use std::io::{Read, Write};
use std::process::Command;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};
use tempfile::TempDir;

/// Only a hang takes this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Viewer {
    pub folder: TempDir,
    child: Box<dyn Child + Send + Sync>,
    master: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    modes_before: String,
}

impl Viewer {
    /// Starts `ca view` on 100 columns and 24 rows, and waits for its first frame.
    pub fn start(arguments: &str) -> Self {
        let size = PtySize { rows: 24, cols: 100, ..PtySize::default() };
        let pty = native_pty_system().openpty(size).unwrap();
        let modes_before = format!("{:?}", pty.master.get_termios().unwrap());
        let folder = tempfile::tempdir().unwrap();
        let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ca"));
        command.args(["view"].into_iter().chain(arguments.split(' ')));
        command.cwd(folder.path());
        let child = pty.slave.spawn_command(command).unwrap();
        let (sender, output) = mpsc::channel();
        let mut reader = pty.master.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut buffer = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut buffer) {
                let _ = sender.send(buffer[..length].to_vec());
            }
        });
        let keyboard = pty.master.take_writer().unwrap();
        let emulator = vt100::Parser::new(size.rows, size.cols, 0);
        let mut viewer =
            Self { folder, child, master: pty.master, keyboard, output, emulator, modes_before };
        viewer.until("a frame", |screen| screen.alternate_screen());
        viewer
    }

    pub fn keys(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    pub fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows, cols);
        self.master.resize(PtySize { rows, cols, ..PtySize::default() }).unwrap();
        self
    }

    /// Takes in what the viewer draws until it falls quiet.
    pub fn settle(&mut self) -> &mut Self {
        while let Ok(bytes) = self.output.recv_timeout(Duration::from_millis(300)) {
            self.emulator.process(&bytes);
        }
        self
    }

    pub fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -s {name} {}", self.child.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    #[track_caller]
    pub fn shows(&mut self, text: &str) -> &mut Self {
        self.until(text, |screen| screen.contents().contains(text))
    }

    #[track_caller]
    pub fn lacks(&mut self, text: &str) -> &mut Self {
        self.until(&format!("no {text}"), |screen| !screen.contents().contains(text))
    }

    #[track_caller]
    pub fn until(&mut self, wanted: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self.emulator.screen()) {
            let bytes =
                self.output.recv_timeout(PATIENCE).ok().filter(|_| Instant::now() < deadline);
            let Some(bytes) = bytes else {
                panic!("expected {wanted} on:\n{}", self.emulator.screen().contents())
            };
            self.emulator.process(&bytes);
        }
        self
    }

    /// Asserts that the program ends with this code, and leaves the terminal as it found it.
    #[track_caller]
    pub fn exits(&mut self, code: u32) -> &mut Self {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.emulator.process(&bytes),
                Err(RecvTimeoutError::Disconnected) => break,
                Err(RecvTimeoutError::Timeout) => panic!("the viewer did not end"),
            }
        }
        let screen = self.emulator.screen();
        assert_eq!(self.child.wait().unwrap().exit_code(), code, "{}", screen.contents());
        assert!(!screen.alternate_screen() && !screen.hide_cursor());
        assert_eq!(format!("{:?}", self.master.get_termios().unwrap()), self.modes_before);
        self
    }
}

impl Drop for Viewer {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            let _ = self.child.kill();
        }
    }
}
