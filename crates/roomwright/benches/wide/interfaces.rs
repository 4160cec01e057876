//! One job through the command line, the library or the studio.

use std::{
    env, fmt, fs,
    io::{self, Read},
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use serde_json::json;
use wait4::Wait4;
use walkdir::WalkDir;

use crate::{
    jobs::{Job, OUT, PRISTINE, WORK, World},
    server::Server,
};

/// A job is repeated until this much time has passed, and three times at least.
const PATIENCE: Duration = Duration::from_millis(300);

pub struct Measurement {
    least_time: Duration,
    peak_bytes: u64,
}

impl fmt::Display for Measurement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let milliseconds = self.least_time.as_secs_f64() * 1e3;
        let decimals = usize::from(milliseconds < 9.95);
        write!(formatter, "{milliseconds:.decimals$} ({})", self.peak_bytes.div_ceil(1_000_000))
    }
}

fn least_of(mut run: impl FnMut() -> Duration) -> Duration {
    let start = Instant::now();
    (0..).take_while(|&runs| runs < 3 || start.elapsed() < PATIENCE).map(|_| run()).min().expect("it ran")
}

fn timed(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn this_program(folder: &Path) -> Command {
    let mut command = Command::new(env::current_exe().unwrap());
    command.current_dir(folder);
    command
}

/// Puts the input back as it was made.
fn restore(folder: &Path) {
    let (pristine, work) = (folder.join(PRISTINE), folder.join(WORK));
    for entry in WalkDir::new(&pristine).into_iter().map(Result::unwrap).filter(|entry| entry.file_type().is_file()) {
        let copy = work.join(entry.path().strip_prefix(&pristine).unwrap());
        // Roomwright replaces a file rather than writing into it, so a link is as good as a copy.
        let written = |path: &Path| path.metadata().and_then(|about| about.modified()).ok();
        if written(&copy) != written(entry.path()) {
            fs::create_dir_all(copy.parent().unwrap()).unwrap();
            let _ = fs::remove_file(&copy);
            fs::hard_link(entry.path(), copy).unwrap();
        }
    }
    let _ = fs::remove_dir_all(folder.join(OUT));
}

pub fn command(job: &Job, folder: &Path) -> Measurement {
    let (arguments, mut peak_bytes) = (&job.arguments, 0);
    let least_time = least_of(|| {
        restore(folder);
        let mut command = Command::new(env!("CARGO_BIN_EXE_roomwright"));
        command.current_dir(folder).args(arguments).stdout(Stdio::null()).stderr(Stdio::null());
        command.stdin(job.input.map_or(Stdio::null(), |name| fs::File::open(folder.join(name)).unwrap().into()));
        timed(|| {
            let used = command.spawn().unwrap().wait4().unwrap();
            assert!(used.status.success(), "{arguments:?} failed");
            peak_bytes = used.rusage.maxrss;
        })
    });
    Measurement { least_time, peak_bytes }
}

pub fn library(world: &World, index: usize, folder: &Path) -> Measurement {
    restore(folder);
    let mut command = this_program(folder);
    let mut child = command.args(["--call", world.name, &index.to_string()]).stdout(Stdio::piped()).spawn().unwrap();
    let mut nanoseconds = String::new();
    child.stdout.take().unwrap().read_to_string(&mut nanoseconds).unwrap();
    let peak_bytes = child.wait4().unwrap().rusage.maxrss;
    Measurement { least_time: Duration::from_nanos(nanoseconds.parse().unwrap()), peak_bytes }
}

/// The child's side of [`library`].
pub fn call_library(job: &Job) {
    print!("{}", least_of(|| timed(|| (job.library)().unwrap())).as_nanos());
}

pub fn studio(job: &Job, folder: &Path) -> Option<Measurement> {
    let (timed_call, before) = job.calls.split_last()?;
    restore(folder);
    let mut timed_call = timed_call.clone();
    if let Some(typed) = job.input {
        timed_call["play"]["lines"] = fs::read_to_string(folder.join(typed)).unwrap().lines().collect();
    }
    let home = tempfile::tempdir().unwrap();
    let mut server = Server::start(&mut Server::command(&folder.join(WORK), home.path()));
    let call = |call: &serde_json::Value| {
        let (mut response, mut status) = (server.post(call), [0; 12]);
        response.read_exact(&mut status).and_then(|()| io::copy(&mut response, &mut io::sink())).unwrap();
        assert!(status.ends_with(b"200"), "{call} failed");
    };
    before.iter().for_each(call);
    let least_time = least_of(|| {
        let time = timed(|| call(&timed_call));
        if timed_call.get("change").is_some() {
            call(&json!({ "undo": {} }));
        }
        time
    });
    Some(Measurement { least_time, peak_bytes: server.stop().unwrap().wait4().unwrap().rusage.maxrss })
}
