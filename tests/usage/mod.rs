//! Help, completions and the manual page.

use crate::support::ca;

fn commands() -> Vec<String> {
    let help = ca(["--help"]).stdout();
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    (listed.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !name.is_empty() && *name != "help")
        .map(String::from)
        .collect()
}

#[test]
fn every_command_has_an_example() {
    assert!(commands().len() > 10);
    for command in commands() {
        let help = ca([&command, "--help"]).stdout();
        let examples = help.split_once("Example").map_or("", |(_, examples)| examples);
        assert!(examples.contains(&format!("ca {command}")), "{help}");
    }
}

#[test]
fn the_manual_and_the_completions_cover_every_command() {
    let manual = ca(["man"]).stdout();
    assert!(manual.contains(".TH ca 1"));
    let scripts = ["bash", "zsh", "fish"].map(|shell| ca(["completions", shell]).stdout());
    for command in commands() {
        assert!(manual.contains(&format!(".SS \"ca {command}\"")), "{command}");
        assert!(scripts.iter().all(|script| script.contains(&command)), "{command}");
    }
}

#[test]
fn common_options_go_before_or_after_the_command() {
    assert_eq!(
        ca(["-r", "maze", "run", "block"]).json(),
        ca(["run", "block", "-r", "maze"]).json()
    );
}

#[test]
fn bad_usage_exits_with_2() {
    for command in ["rnu", "run", "run block --threads 0", "run block --timeout soon", "list"] {
        assert_eq!(ca(command.split(' ')).run().exits(2).stdout, "");
    }
}
