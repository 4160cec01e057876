//! A running studio, for tests and benchmarks.

use std::{
    io::{BufRead, BufReader, Write},
    net::TcpStream,
    path::Path,
    process::{Child, Command, Stdio},
};

pub struct Server {
    process: Option<Child>,
    pub host: String,
    pub token: String,
}

impl Server {
    pub fn command(folder: &Path, home: &Path) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_roomwright"));
        command.args(["studio", "--no-open", "--port", "0"]).arg(folder).env("ROOMWRIGHT_HOME", home);
        command
    }

    pub fn start(command: &mut Command) -> Self {
        let mut process = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
        let address = BufReader::new(process.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let (host, token) = address.strip_prefix("http://").unwrap().split_once("/#token=").unwrap();
        Self { process: Some(process), host: host.into(), token: token.into() }
    }

    /// Kills it, and leaves the waiting to the caller.
    pub fn stop(&mut self) -> Option<Child> {
        let mut process = self.process.take()?;
        process.kill().unwrap();
        Some(process)
    }

    /// Sends a request, and returns the response to be read.
    pub fn request(&self, start: &str, headers: &[(&str, &str)], body: &str) -> TcpStream {
        let headers: String = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let (mut socket, length) = (TcpStream::connect(&self.host).unwrap(), body.len());
        let request =
            format!("{start} HTTP/1.1\r\n{headers}Connection: close\r\nContent-Length: {length}\r\n\r\n{body}");
        socket.write_all(request.as_bytes()).unwrap();
        socket
    }

    /// Sends a call as the page does.
    pub fn post(&self, call: &serde_json::Value) -> TcpStream {
        let headers = [("Host", &*self.host), ("Authorization", &format!("Bearer {}", self.token))];
        self.request("POST /api", &headers, &call.to_string())
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if let Some(mut process) = self.stop() {
            process.wait().unwrap();
        }
    }
}
