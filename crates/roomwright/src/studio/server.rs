//! The studio on loopback.

#![allow(clippy::disallowed_methods, reason = "the server opens a folder of the disk")]

use std::{
    io,
    net::{Ipv4Addr, TcpListener},
    path::{Path, PathBuf},
};

use etcetera::BaseStrategy;
use roomwright_core::{Error, Files, Result};

use super::{access::Access, disk::DiskHost, engine::Engine, examples::missing_examples, http};

/// Tried first, since a browser keeps a page's preferences by its port.
const USUAL_PORT: u16 = 7447;
/// Requests answered at once, so that a long search does not hold up an edit.
const WORKERS: usize = 6;

/// A studio that listens, and answers once it is told to [`serve`](Self::serve).
pub struct Studio {
    server: tiny_http::Server,
    access: Access,
    engine: Engine,
    folder: PathBuf,
}

impl Studio {
    /// Opens a folder, the folder of a file or, without a path, the examples.
    ///
    /// `home` holds unsaved work and the examples; see [`usual_home`](Self::usual_home). Port 0 is any free one.
    pub fn open(path: Option<&Path>, home: &Path, port: Option<u16>) -> Result<Self> {
        let examples = home.join("examples");
        if path.is_none() {
            missing_examples(&Files::disk(), &examples)?.commit()?;
        }
        let path = path.unwrap_or(&examples);
        let real = path.canonicalize().map_err(Error::io("open", path))?;
        let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real).to_owned();
        let engine = Engine::open(&real, Box::new(DiskHost::claim(home, &folder)?))?;
        let bind = |port| TcpListener::bind((Ipv4Addr::LOCALHOST, port));
        let address = PathBuf::from(format!("port {}", port.unwrap_or(USUAL_PORT)));
        let failed = || Error::io("listen on", &address);
        let listener = port.map_or_else(|| bind(USUAL_PORT).or_else(|_| bind(0)), bind).map_err(failed())?;
        let access = listener.local_addr().and_then(|own| Access::new(own.port())).map_err(failed())?;
        let server = tiny_http::Server::from_listener(listener, None).map_err(io::Error::other).map_err(failed())?;
        Ok(Self { server, access, engine, folder })
    }

    /// `ROOMWRIGHT_HOME`, or else Roomwright's folder among the user's application data.
    pub fn usual_home() -> Result<PathBuf> {
        let own = || Some(etcetera::choose_base_strategy().ok()?.data_dir().join("roomwright"));
        std::env::var_os("ROOMWRIGHT_HOME").filter(|home| !home.is_empty()).map(PathBuf::from).or_else(own).ok_or_else(
            || Error::refused("there is no home folder to keep unsaved work in; set ROOMWRIGHT_HOME to a folder"),
        )
    }

    /// The page's address, with the token that lets it in.
    pub fn address(&self) -> String {
        self.access.address()
    }

    /// The only folder that it reads and writes.
    pub fn folder(&self) -> &Path {
        dunce::simplified(&self.folder)
    }

    /// Answers requests until the process ends.
    pub fn serve(&self) {
        std::thread::scope(|scope| {
            for _ in 0..WORKERS {
                let answer = |request| http::answer(&self.access, &self.engine, request);
                scope.spawn(move || self.server.incoming_requests().for_each(answer));
            }
        });
    }
}
