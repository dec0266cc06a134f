//! What `ca run` shows on a terminal.

use std::io::Read;

use portable_pty::{CommandBuilder, PtySize, native_pty_system};

/// Everything that the command sends to a terminal of 80 by 24.
fn on_terminal(command_line: &str, colour: bool) -> String {
    let pty = native_pty_system().openpty(PtySize { cols: 80, rows: 24, ..PtySize::default() });
    let pty = pty.unwrap();
    let mut command = CommandBuilder::new(env!("CARGO_BIN_EXE_ca"));
    command.args(command_line.split(' '));
    command.cwd(env!("CARGO_TARGET_TMPDIR"));
    command.env_clear();
    command.env("TERM", "xterm-256color");
    if !colour {
        command.env("NO_COLOR", "1");
    }
    let mut child = pty.slave.spawn_command(command).unwrap();
    drop(pty.slave);
    let mut shown = String::new();
    pty.master.try_clone_reader().unwrap().read_to_string(&mut shown).unwrap();
    child.wait().unwrap();
    shown.replace("\r\n", "\n")
}

#[test]
fn the_result_is_drawn_to_fit_above_a_summary() {
    let commands = ["run glider -g 4", "run --rule B3/S12345 soup.rle", "run diehard -g 130"];
    let shown = commands.map(|it| format!("$ ca {it}\n{}", on_terminal(it, false)));
    assert!(shown.iter().all(|text| text.lines().count() < 24 && !text.contains('\u{1b}')));
    insta::assert_snapshot!(shown.join("\n"));
}

#[test]
fn colour_is_for_people_and_never_for_data() {
    assert!(on_terminal("run glider", true).contains('\u{1b}'));
    assert!(on_terminal("run glider --json", true).starts_with("{\"rule\""));
    assert!(on_terminal("run glider -f rle", true).ends_with("\nbo$2bo$3o!\n"));
}

#[test]
fn a_long_run_shows_progress() {
    let shown = on_terminal("run soup -r seeds -g 1e9 --timeout 1s --threads 1", true);
    assert!(shown.contains("running") && shown.contains("time limit"), "{shown}");
}
