//! Refuses requests that do not come from the studio's own page.

use std::io;

use tiny_http::Request;

pub struct Access {
    port: u16,
    token: String,
}

fn header<'a>(request: &'a Request, name: &'static str) -> Option<&'a str> {
    request.headers().iter().find(|header| header.field.equiv(name)).map(|header| header.value.as_str())
}

impl Access {
    pub fn new(port: u16) -> io::Result<Self> {
        let half = || getrandom::u64().map_err(|error| io::Error::other(error.to_string()));
        Ok(Self { port, token: format!("{:016x}{:016x}", half()?, half()?) })
    }

    /// The token is in the fragment, which a browser sends to no server.
    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/#token={}", self.port, self.token)
    }

    /// Another site can point its own name at loopback, or send a request from its own page.
    pub fn check_sender(&self, request: &Request) -> Result<(), &'static str> {
        let is_ours = |host: &&str| {
            let (name, port) = host.rsplit_once(':').unwrap_or((host, "80"));
            ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port)
        };
        let host = header(request, "Host").filter(is_ours).ok_or("the studio answers only at its own address")?;
        match header(request, "Origin") {
            Some(origin) if origin.strip_prefix("http://") != Some(host) => Err("the studio answers only its own page"),
            _ => Ok(()),
        }
    }

    pub fn check_token(&self, request: &Request) -> Result<(), &'static str> {
        let given = header(request, "Authorization").and_then(|value| value.strip_prefix("Bearer ")).unwrap_or("");
        // Every byte is compared, so that the time taken tells nothing.
        let difference = given.bytes().zip(self.token.bytes()).fold(0, |sum, (one, other)| sum | one ^ other);
        let is_right = given.len() == self.token.len() && difference == 0;
        is_right.then_some(()).ok_or("open the address that `roomwright studio` printed; it changes with each start")
    }
}
