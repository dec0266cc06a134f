use std::fs;

use super::pty::Viewer;
use crate::support::ca;

#[test]
fn it_steps_plays_and_starts_again() {
    let mut viewer = Viewer::start("r-pentomino");
    viewer.shows("paused").shows("gen 0 ").shows("pop 5 ").shows("q quit");
    viewer.keys("nn").shows("gen 2 ").shows("pop 7 ");
    viewer.keys("++++").shows("step 8 ").keys("n").shows("gen 10 ");
    viewer.keys("g1103\r").shows("gen 1103 ").shows("pop 116 ");
    viewer.keys("g821\r").shows("gen 821 ").shows("pop 319 ");
    viewer.keys("0").shows("gen 0 ").keys(" ").shows("playing").lacks("gen 0 ");
    viewer.keys(" ").shows("paused").keys("?").shows("change the rule").keys("q").exits(0);
}

#[test]
fn it_pans_zooms_fits_and_resizes() {
    let mut viewer = Viewer::start("block");
    viewer.shows("zoom 2:1").shows(" ████").shows("at 1, 1");
    viewer.keys("i").shows("zoom 4:1").shows(" ████████");
    viewer.keys("ooo").shows("zoom 1:2").lacks("█");
    viewer.keys("\x1b[C\x1b[B").shows("at 25, 9");
    viewer.keys("f").shows("at 1, 1").shows(" ████");
    // A key that arrives together with a resize can wait unread for the next one, so keep them apart.
    viewer.keys("?r").shows("Rule or preset").resize(2, 2).settle();
    viewer.resize(60, 30).shows("Rule or preset").settle();
    // The camera may have backed off for the tiny window, so fit again.
    viewer.keys("\r?").lacks("Keys").keys("f").shows("████");
    viewer.keys("\x03").exits(130);
}

#[test]
fn a_bad_rule_is_explained_and_a_good_one_taken() {
    let mut viewer = Viewer::start("glider");
    viewer.keys("rmaez\r").shows("no preset is called `maez`").shows("B3/S23");
    viewer.keys("\x7f\x7fze\r").shows("B3/S12345");
    viewer.keys("rlife:T2,2\r").shows("does not fit").shows("B3/S12345");
    viewer.keys("rlife:T3,3\r").shows("B3/S23:T3,3").shows("pop 5 ").keys("q").exits(0);
}

#[test]
fn states_that_a_rule_lacks_die_but_are_kept_in_the_start() {
    let mut viewer = Viewer::start("2AB! --rule /2/3");
    viewer.shows("pop 3 ").keys("rlife\r").shows("1 cell died").shows("pop 2 ");
    viewer.keys("n").shows("gen 1 ").keys("0").shows("gen 0 ").shows("pop 2 ");
    viewer.keys("r/2/3\r").shows("B2/S/").keys("n").shows("gen 1 ");
    viewer.keys("0").shows("gen 0 ").shows("pop 3 ");
    viewer.keys("rlife\r").shows("pop 2 ").keys("r/2/3\r0").shows("pop 3 ").keys("q").exits(0);
}

#[test]
fn it_steps_back_to_what_was_shown_across_a_change_of_rule() {
    let mut viewer = Viewer::start("r-pentomino");
    viewer.keys("bg821\r").shows("gen 821 ").shows("pop 319 ");
    viewer.keys("rB/S012345678\rnn").shows("gen 823 ").shows("pop 319 ");
    viewer.keys("rB/S\rn").shows("gen 824 ").shows("pop 0 ");
    viewer.keys("bb").shows("gen 822 ").shows("pop 319 ").shows("back under B/S012345678");
    viewer.keys("bb").shows("gen 820 ").shows("back under B3/S23");
    viewer.keys("g1103\r").shows("gen 1103 ").shows("pop 116 ").keys("q").exits(0);
}

#[test]
fn markings_are_not_counted_and_marked_cells_outlive_their_rule() {
    let mut viewer = Viewer::start("3C2.2D! --rule LifeHistory");
    viewer.shows("pop 3 ").keys("nrlife\r").shows("are dropped").shows("pop 3 ");
    viewer.keys("n").shows("gen 2 ").keys("bb").shows("gen 0 ").shows("back under LifeHistory");
    viewer.keys("rB/S012345678\rn").shows("gen 1 ").keys("0").shows("gen 0 ").shows("pop 3 ");
    viewer.keys("q").exits(0);
}

#[test]
fn it_classifies_what_is_on_the_screen() {
    Viewer::start("glider").keys("c").shows("xq4_153").shows("c/4 diagonal").keys("q").exits(0);
    let verdict = "It becomes extinct at generation 130";
    Viewer::start("diehard").keys("c").shows(verdict).keys("q").exits(0);
}

#[test]
fn it_saves_patterns_and_pictures_and_asks_before_replacing() {
    let mut viewer = Viewer::start("blinker");
    let file = |name| viewer.folder.path().join(name);
    let (pattern, picture) = (file("a.rle"), file("a.png"));
    fs::write(&pattern, "old").unwrap();
    viewer
        .keys("n")
        .shows("gen 1 ")
        .keys("sa.rle\r")
        .shows("Replace a.rle?")
        .keys("n")
        .shows("q quit");
    assert_eq!(fs::read_to_string(&pattern).unwrap(), "old");
    viewer.keys("smissing/a.rle\r").shows("cannot write missing/a.rle");
    viewer.keys("\x15a.rle\ry").shows("saved a.rle");
    assert!(fs::read_to_string(&pattern).unwrap().contains("o$o$o!"));
    viewer.keys("sa.png\rq").exits(0);
    assert!(fs::read(picture).unwrap().starts_with(b"\x89PNG"));
}

#[test]
fn keys_work_during_a_step_that_would_never_end() {
    let mut viewer = Viewer::start("soup --rule seeds --threads 1");
    viewer.keys("g2^60\r").shows("working").keys("?").shows("change the rule");
    viewer.keys("?fc").lacks("gen 0 ").shows("Classifying").keys("q").exits(0);
}

#[test]
fn signals_and_time_limits_restore_the_terminal() {
    for signal in ["INT", "TERM", "HUP", "QUIT"] {
        Viewer::start("glider --play").signal(signal).exits(130);
    }
    Viewer::start("glider --timeout 200ms").exits(3).shows("time limit");
}

#[test]
fn suspending_hands_the_terminal_back() {
    let mut viewer = Viewer::start("glider");
    viewer
        .shows("pop 5")
        .keys("\x1a")
        .until("the shell's screen", |screen| !screen.alternate_screen());
    // The viewer stops itself just after it leaves the screen, and an earlier signal would be lost.
    std::thread::sleep(std::time::Duration::from_millis(500));
    viewer.signal("CONT").shows("pop 5").shows("██").keys("q").exits(0);
}

#[test]
fn it_needs_a_terminal() {
    ca(["view", "glider"]).run().exits(2).says("needs a terminal");
}
