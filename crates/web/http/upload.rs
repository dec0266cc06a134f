//! Limits on requests: how many at a time, how large and how slow.

use std::io::Read;
use std::sync::{Condvar, Mutex};
use std::time::{Duration, Instant};

use ca_workbench::Error;

use crate::web::task::lock;
use crate::web::wire::{MAX_REQUEST_BYTES, Reply, Status};

/// The most requests that are read or worked on at a time.
const MAX_REQUESTS: usize = 16;
const MAX_UPLOAD_TIME: Duration = Duration::from_secs(30);
const CHUNK_BYTES: u64 = 1 << 16;

#[derive(Default)]
pub struct Turns {
    taken: Mutex<usize>,
    freed: Condvar,
}

pub struct Turn<'a>(&'a Turns);

impl Turns {
    pub fn wait(&self) -> Turn<'_> {
        let taken = self.freed.wait_while(lock(&self.taken), |taken| *taken == MAX_REQUESTS);
        *taken.expect("nothing panics while it counts turns") += 1;
        Turn(self)
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        *lock(&self.0.taken) -= 1;
        self.0.freed.notify_one();
    }
}

pub fn receive(body: &mut impl Read) -> Result<Vec<u8>, Reply> {
    let (began, mut message) = (Instant::now(), Vec::new());
    loop {
        let length = body.take(CHUNK_BYTES).read_to_end(&mut message);
        if message.len() > MAX_REQUEST_BYTES {
            let error = format!("the page takes at most {} MiB", MAX_REQUEST_BYTES >> 20);
            let error = Error::limit(error).with_help("name the file to `ca serve` instead");
            return Err(Reply::refusal(Status::TooLarge, &error));
        }
        match length {
            Ok(0) => return Ok(message),
            Ok(_) if began.elapsed() < MAX_UPLOAD_TIME => {}
            _ => {
                let error = Error::limit("the request took too long to arrive");
                return Err(Reply::refusal(Status::TooSlow, &error));
            }
        }
    }
}
