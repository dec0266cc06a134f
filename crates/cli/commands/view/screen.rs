//! Taking over the terminal, and giving it back however the viewer ends.

use std::io::{self, Write};
use std::panic;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};

use ca_render::TextArea;
use crossterm::style::ResetColor;
use crossterm::terminal::{self, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue};
use signal_hook::consts::TERM_SIGNALS;

use super::text::Line;
use crate::ui;

static TAKEN: AtomicBool = AtomicBool::new(false);
static PANICKED: AtomicBool = AtomicBool::new(false);

/// The terminal in raw mode on its alternate screen, until this is dropped or any thread panics.
#[derive(Default)]
pub struct Screen {
    size: (u16, u16),
    /// The rows that are on it, so that only those which change are sent.
    shown: Vec<String>,
}

/// What fills the screen.
pub struct Frame {
    /// Each is as wide as the screen.
    pub rows: Vec<Line>,
    /// The column of the last row at which the user is typing.
    pub caret: Option<u16>,
}

/// The room for cells in a terminal of this size.
pub fn field_area(columns: u16, rows: u16) -> TextArea {
    TextArea::new(columns, rows.saturating_sub(2)).with_colour(ui::has_colour())
}

impl Screen {
    pub fn enter() -> io::Result<Self> {
        let report = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            restore();
            report(panic);
            PANICKED.store(true, SeqCst);
        }));
        let screen = Self::default();
        take()?;
        Ok(screen)
    }

    /// `paint` is given the columns and the rows.
    pub fn draw(&mut self, paint: impl FnOnce(usize, usize) -> Frame) -> io::Result<()> {
        let size = terminal::size()?;
        if std::mem::replace(&mut self.size, size) != size {
            self.shown.clear();
        }
        let frame = paint(size.0.into(), size.1.into());
        let rows: Vec<_> = frame.rows.iter().map(Line::encoded).collect();
        let mut bytes = Vec::new();
        queue!(bytes, cursor::Hide)?;
        for (y, row) in (0..size.1).zip(&rows) {
            if self.shown.get(usize::from(y)) != Some(row) {
                queue!(bytes, cursor::MoveTo(0, y))?;
                bytes.extend(row.as_bytes());
            }
        }
        if let Some(x) = frame.caret {
            queue!(bytes, cursor::MoveTo(x, size.1.saturating_sub(1)), cursor::Show)?;
        }
        self.shown = rows;
        // The lock keeps a panicking thread from restoring the terminal in the middle of a frame.
        let mut out = io::stdout().lock();
        if TAKEN.load(SeqCst) { out.write_all(&bytes).and_then(|()| out.flush()) } else { Ok(()) }
    }

    /// Fails if another thread has panicked.
    pub fn check(&self) -> io::Result<()> {
        if has_panicked() {
            Err(io::Error::other("the viewer stopped on an internal error"))
        } else {
            Ok(())
        }
    }

    /// Hands the terminal to the shell until the job is resumed.
    pub fn suspend(&mut self) -> io::Result<()> {
        restore();
        #[cfg(unix)]
        signal_hook::low_level::raise(signal_hook::consts::SIGSTOP)?;
        take()?;
        // The screen is blank again, so forget the frame that was on it.
        self.shown.clear();
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

pub fn has_panicked() -> bool {
    PANICKED.load(SeqCst)
}

fn take() -> io::Result<()> {
    TAKEN.store(true, SeqCst);
    terminal::enable_raw_mode()?;
    execute!(io::stdout(), EnterAlternateScreen, terminal::Clear(terminal::ClearType::All))
}

fn restore() {
    let mut out = io::stdout().lock();
    if TAKEN.swap(false, SeqCst) {
        // If these fail, the terminal is gone.
        let _ = execute!(out, ResetColor, LeaveAlternateScreen, cursor::Show);
        let _ = terminal::disable_raw_mode();
    }
}

/// The signals that would otherwise end or stop the program with the terminal still taken.
#[derive(Default)]
pub struct Signals {
    end: Arc<AtomicBool>,
    suspend: Arc<AtomicBool>,
}

impl Signals {
    pub fn catch() -> io::Result<Self> {
        let signals = Self::default();
        for &signal in TERM_SIGNALS {
            signal_hook::flag::register(signal, signals.end.clone())?;
        }
        #[cfg(unix)]
        {
            signal_hook::flag::register(signal_hook::consts::SIGHUP, signals.end.clone())?;
            signal_hook::flag::register(signal_hook::consts::SIGTSTP, signals.suspend.clone())?;
        }
        Ok(signals)
    }

    pub fn take_end(&self) -> bool {
        self.end.swap(false, SeqCst)
    }

    pub fn take_suspend(&self) -> bool {
        self.suspend.swap(false, SeqCst)
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::io::Read;

    use portable_pty::{CommandBuilder, PtySize, native_pty_system};

    use super::*;

    /// No key makes the viewer panic, so this test runs itself in a pseudo-terminal to do so.
    #[test]
    fn a_panic_on_any_thread_restores_the_terminal_first() {
        const INSIDE: &str = "CA_TEST_IN_TERMINAL";
        if std::env::var_os(INSIDE).is_some() {
            let screen = Screen::enter().unwrap();
            std::thread::spawn(|| panic!("on purpose")).join().unwrap_err();
            assert!(screen.check().is_err() && !terminal::is_raw_mode_enabled().unwrap());
            return std::mem::forget(screen);
        }
        let pty = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut command = CommandBuilder::new(std::env::current_exe().unwrap());
        command.args(["a_panic_on_any_thread", "--nocapture"]);
        command.env(INSIDE, "1");
        let mut child = pty.slave.spawn_command(command).unwrap();
        drop(pty.slave);
        let mut output = String::new();
        pty.master.try_clone_reader().unwrap().read_to_string(&mut output).unwrap();
        assert!(child.wait().unwrap().success(), "{output}");
        let (_, after_leaving) = output.split_once("\x1b[?1049l").unwrap();
        assert!(after_leaving.contains("on purpose"), "{output}");
    }
}
