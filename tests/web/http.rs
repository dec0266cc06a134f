//! A server of the test's own, and just enough HTTP to send it any header.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::Child;

use serde_json::{Value, json};

use crate::support::ca;

pub struct Server {
    child: Child,
    /// Such as `127.0.0.1:40000`.
    pub address: String,
}

pub struct Response {
    pub status: u16,
    pub headers: String,
    pub body: String,
}

impl Response {
    /// The line of JSON that a reply to a call starts with.
    pub fn head(&self) -> Value {
        serde_json::from_str(self.body.lines().next().unwrap()).unwrap()
    }

    #[track_caller]
    pub fn is_refusal(&self, cause: &str) {
        assert!(self.status >= 400 && self.body.contains(cause), "{}: {}", self.status, self.body);
    }
}

impl Server {
    pub fn start(arguments: &[&str]) -> Self {
        let flags = ["serve", "--no-open", "--json", "--port", "0"];
        let mut child = ca(flags.iter().chain(arguments)).command.spawn().unwrap();
        let line = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let url = &serde_json::from_str::<Value>(&line).unwrap()["url"];
        let address = url.as_str().unwrap().trim_start_matches("http://").trim_end_matches('/');
        let server = Self { child, address: address.into() };
        assert_eq!(server.call(json!("attach"), "").status, 200);
        server
    }

    /// `request` is a method and a path, and each of the headers ends in CRLF.
    pub fn send(&self, request: &str, headers: &str, body: &str) -> Response {
        let mut stream = TcpStream::connect(&self.address).unwrap();
        let length = body.len();
        let head = format!("{request} HTTP/1.1\r\n{headers}Content-Length: {length}\r\n");
        stream.write_all(format!("{head}Connection: close\r\n\r\n{body}").as_bytes()).unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        let (headers, body) = reply.split_once("\r\n\r\n").unwrap();
        let status = headers.split(' ').nth(1).unwrap().parse().unwrap();
        Response { status, headers: headers.into(), body: body.into() }
    }

    pub fn get(&self, path: &str) -> Response {
        self.send(&format!("GET {path}"), &format!("Host: {}\r\n", self.address), "")
    }

    /// A call as the page makes it.
    pub fn call(&self, call: Value, bytes: &str) -> Response {
        let headers = format!("Host: {0}\r\nOrigin: http://{0}\r\n", self.address);
        let envelope = json!({ "tab": "test", "pane": 0, "call": call });
        self.send("POST /api", &headers, &format!("{envelope}\n{bytes}"))
    }

    pub fn command(&self, command: Value) -> Response {
        self.call(json!({ "command": command }), "")
    }

    pub fn open(&self, text: &str) -> Response {
        self.call(json!({ "command": { "open": { "source": { "bytes": "text" } } } }), text)
    }

    /// Asks for up to an hour of work toward this generation.
    pub fn run_to(&self, target: &str) -> Value {
        let run = json!({ "target": target, "milliseconds": 3_600_000, "traced": false });
        let view =
            json!({ "corner": ["0", "0"], "width": 1, "height": 1, "shrink": 0, "run": run });
        self.call(json!({ "frame": view }), "").head()
    }

    /// The line of runs in the pattern's RLE.
    pub fn runs(&self) -> String {
        let file = self.call(json!({ "export": { "format": "rle" } }), "").body;
        file.lines().last().unwrap().into()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
