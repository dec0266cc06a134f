//! No result replaces what cannot be made again.

use std::fs;
use std::io::Read;

use crate::support::ca;

#[test]
fn inputs_and_checkpoints_are_not_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let run = |words: &str| ca(words.split(' ')).dir(&folder).run();
    fs::create_dir(folder.path().join("all")).unwrap();
    for (name, text) in [
        ("g.csv", "0,1,0\n0,0,1\n1,1,1\n"),
        ("all/h.csv", "1,1,1\n"),
        ("many.rle", "x = 3, y = 1\n3o!\nx = 2, y = 2\n2o$2o!\n"),
        ("one.rle", "x = 3, y = 1\n3o!\n"),
        ("t.txt", "1 1\n1 *\n"),
        ("mine.toml", "rule = \"B37/S23\"\n"),
    ] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    run("census --soups 2 --seed s -o big.json").exits(0);
    for (words, file, cause) in [
        ("census --soups 2 -o big.json -f csv", "big.json", "checkpoint"),
        ("classify glider -o big.json", "big.json", "checkpoint"),
        ("run glider -o big.json", "big.json", "checkpoint"),
        ("classify g.csv -o ./g.csv", "g.csv", "is the input"),
        ("classify glider block all -o all/h.csv", "all/h.csv", "is the input"),
        ("convert many.rle -o many.rle", "many.rle", "2 patterns"),
        ("run many.rle -o many.rle", "many.rle", "2 patterns"),
        ("sheet many.rle -o many.rle", "many.rle", "is the input"),
        ("census --soups-from g.csv -o g.csv", "g.csv", "is the input"),
        #[cfg(feature = "sat")]
        ("search --template t.txt --period 1 -f rle -o t.txt", "t.txt", "is the input"),
        ("render one.rle -f png -o one.rle", "one.rle", "is the input"),
        ("run glider -r mine.toml -f rle -o mine.toml", "mine.toml", "holds the rule"),
    ] {
        let before = fs::read(folder.path().join(file)).unwrap();
        run(words).exits(2).says(cause);
        assert_eq!(fs::read(folder.path().join(file)).unwrap(), before, "{words}");
    }
    run("run one.rle -g 1 -o one.rle").exits(0);
    assert!(fs::read_to_string(folder.path().join("one.rle")).unwrap().ends_with("o$o$o!\n"));
}

#[test]
fn a_checkpoint_has_one_run_at_a_time_and_no_stale_lock() {
    let folder = tempfile::tempdir().unwrap();
    let census = |soups| {
        let words = ["census", "--seed", "s", "--threads", "1", "-o", "c.json", "--soups", soups];
        ca(words).dir(&folder)
    };
    let mut first = census("1e9").command.spawn().unwrap();
    while !folder.path().join("c.json").exists() {
        assert!(first.try_wait().unwrap().is_none());
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let second = census("1e9").arg("--timeout=5s").run();
    first.kill().unwrap();
    first.stderr.take().unwrap().read_to_end(&mut Vec::new()).unwrap();
    first.wait().unwrap();
    second.exits(2).says("in use by another run");
    census("1e9").arg("--timeout=50ms").run().exits(3).says("time limit");
    assert!(!folder.path().join(".c.json.lock").exists());
}
