//! Ctrl-C while a file is being written.

use std::process::{Command, Stdio};
use std::time::Duration;

use crate::scratch::Scratch;

#[test]
fn an_interrupted_run_leaves_the_old_files_and_nothing_else() {
    for signal in ["-INT", "-TERM"] {
        let scratch = Scratch::with(&[("in.txt", "3000 2/1 1/9 9"), ("links.csv", "old"), ("far.asc", "old")]);
        let before = scratch.files();
        let mut command = scratch.command("spread in.txt --links links.csv --distance far.asc");
        let mut child = command.stdout(Stdio::null()).spawn().unwrap();
        // Two temporary files exist together only once the links are done and the large grid is under way.
        while scratch.files().len() < before.len() + 2 {
            assert_eq!(child.try_wait().unwrap(), None, "it ended before it could be interrupted");
            std::thread::sleep(Duration::from_millis(1));
        }
        assert!(Command::new("sh").args(["-c", &format!("kill {signal} {}", child.id())]).status().unwrap().success());
        assert_eq!(child.wait().unwrap().code(), Some(130));
        assert_eq!(scratch.files(), before);
        assert_eq!([scratch.read("links.csv"), scratch.read("far.asc")], ["old", "old"]);
    }
}
