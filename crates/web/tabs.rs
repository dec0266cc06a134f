//! The session of each tab.
//!
//! A tab takes a new id whenever it loads, and begins with a copy of the session that it last had.
//! A duplicated tab, which remembers the same one, thus never shares it.

use std::sync::{Arc, Mutex};

use ca_stepper::Options;
use ca_workbench::Result;

use super::session::Session;
use super::task::lock;

/// Past this many, a closed tab loses its session, or else the longest idle.
const MAX_SESSIONS: usize = 8;

struct Tab {
    id: String,
    session: Arc<Mutex<Session>>,
    is_open: bool,
}

/// The one that was used last comes last.
#[derive(Default)]
pub struct Tabs(Mutex<Vec<Tab>>);

impl Tabs {
    pub fn session(&self, id: &str) -> Option<Arc<Mutex<Session>>> {
        let mut tabs = lock(&self.0);
        let index = tabs.iter().position(|tab| tab.id == id)?;
        tabs[index..].rotate_left(1);
        tabs.last().map(|tab| tab.session.clone())
    }

    /// Gives the tab a session unless it has one, and says whether that is a blank one.
    pub fn attach(&self, id: &str, former: Option<&str>, options: Options) -> Result<bool> {
        if self.session(id).is_some() {
            return Ok(false);
        }
        let original = former.and_then(|former| self.session(former));
        let session = match &original {
            Some(original) => lock(original).duplicate()?,
            None => Session::new(options)?,
        };
        let mut tabs = lock(&self.0);
        tabs.retain(|tab| tab.is_open || Some(tab.id.as_str()) != former);
        if tabs.len() >= MAX_SESSIONS {
            let victim = tabs.iter().position(|tab| !tab.is_open).unwrap_or(0);
            tabs.remove(victim);
        }
        tabs.push(Tab { id: id.to_owned(), session: Arc::new(session.into()), is_open: true });
        Ok(original.is_none())
    }

    /// The session stays for a while, since the tab may only be reloading.
    pub fn close(&self, id: &str) {
        lock(&self.0).iter_mut().filter(|tab| tab.id == id).for_each(|tab| tab.is_open = false);
    }
}
