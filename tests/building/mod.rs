//! Expressions, `ca objects` and `ca collide`.

mod collide;
mod expressions;
#[cfg(unix)]
mod manual;
mod objects;

use ca_pattern::Cells;
use ca_workbench::Resolver;

/// Matthias Merzenich's synthesis of Josh Ball's loafer.
const LOAFER_SYNTHESIS: &str = "33bo$31b2o$32b2o$9bo$bo8bo$2bo5b3o$3o3$5bo$6bo$4b3o$24bobo$25b2o$25bo\
    2$27bobo$27b2o$28bo$31b3o$31bo$32bo7$5b2o$6b2o$5bo!";

#[track_caller]
fn cells(pattern: &str) -> Cells {
    Resolver::new().pattern(pattern).unwrap().cells().unwrap()
}
