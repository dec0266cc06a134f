//! Runs `ca` as a script would.

use std::ffi::OsStr;
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;

use serde_json::Value;

/// `ca` with these arguments, in a folder that holds no pattern and no rule.
pub fn ca<S: AsRef<OsStr>>(arguments: impl IntoIterator<Item = S>) -> Ca {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ca"));
    command.args(arguments).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.env_remove("CLICOLOR_FORCE").env_remove("COLUMNS").env_remove("CA_RULE_PATH");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    Ca { command, stdin: Vec::new() }
}

pub struct Ca {
    /// With all three streams piped, for a test that spawns it itself.
    pub command: Command,
    stdin: Vec<u8>,
}

pub struct Outcome {
    pub command_line: String,
    pub code: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Ca {
    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Self {
        self.command.arg(argument);
        self
    }

    pub fn stdin(self, bytes: impl Into<Vec<u8>>) -> Self {
        Self { stdin: bytes.into(), ..self }
    }

    pub fn dir(mut self, folder: impl AsRef<Path>) -> Self {
        self.command.current_dir(folder);
        self
    }

    /// Runs it to its end, whatever its exit code. A panic or a signal fails the test.
    #[track_caller]
    pub fn run(mut self) -> Outcome {
        let arguments: Vec<_> = self.command.get_args().map(OsStr::to_string_lossy).collect();
        let command_line = format!("ca {}", arguments.join(" "));
        let mut child = self.command.spawn().unwrap();
        let mut stdin = child.stdin.take().unwrap();
        // The command need not read its input, so a closed pipe is no failure.
        thread::spawn(move || stdin.write_all(&self.stdin));
        let output = child.wait_with_output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        let (stdout, stderr) = (text(&output.stdout), text(&output.stderr));
        match output.status.code() {
            Some(code) if code != 101 => Outcome { command_line, code, stdout, stderr },
            _ => panic!("`{command_line}` crashed ({}):\n{stderr}", output.status),
        }
    }

    /// Its standard output. It must succeed.
    #[track_caller]
    pub fn stdout(self) -> String {
        self.run().exits(0).stdout
    }

    /// Its lines with `--json` added. It must succeed.
    #[track_caller]
    pub fn json_lines(self) -> Vec<Value> {
        self.arg("--json").run().exits(0).json_lines()
    }

    /// Its only line with `--json` added. It must succeed.
    #[track_caller]
    pub fn json(self) -> Value {
        let mut lines = self.json_lines();
        assert_eq!(lines.len(), 1, "expected one line: {lines:?}");
        lines.remove(0)
    }
}

impl Outcome {
    /// Asserts the exit code.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.transcript());
        self
    }

    /// Asserts that standard error holds this text.
    #[track_caller]
    pub fn says(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "expected {text:?} in\n{}", self.transcript());
        self
    }

    pub fn json_lines(&self) -> Vec<Value> {
        let parse =
            |line| serde_json::from_str(line).unwrap_or_else(|_| panic!("not JSON: {line}"));
        self.stdout.lines().map(parse).collect()
    }

    /// The command, both of its outputs and any failing exit code, for a snapshot.
    pub fn transcript(&self) -> String {
        let Self { command_line, code, stdout, stderr } = self;
        let stderr: String = stderr.lines().map(|line| format!("2> {line}\n")).collect();
        let exit = if *code == 0 { String::new() } else { format!("[exit {code}]\n") };
        format!("$ {command_line}\n{stdout}{stderr}{exit}")
    }
}
