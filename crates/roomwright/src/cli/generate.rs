//! The verbs that build palaces.

use std::{
    collections::HashSet,
    hash::{BuildHasher, RandomState},
    io::Write,
    num::{NonZeroU64, NonZeroUsize},
    ops::RangeInclusive,
    path::{Path, PathBuf},
    sync::mpsc,
};

use clap::{Arg, ArgAction, ArgMatches, Args, FromArgMatches};
use indicatif::{ProgressBar, ProgressStyle};
use roomwright::{
    Error, Files, Result,
    core::words,
    zelda2::{
        Generator, Options,
        options::OPTIONS,
        palace::{PalaceSet, draw},
        pool::Pool,
        randomizer::RandomizerPool,
        rom::{self, Patch},
    },
};

use super::{
    output::{self, Outcome},
    save::Force,
};

/// The options of a set, as flags made from the library's table of them.
struct OptionFlags(Vec<(&'static str, Vec<String>)>);

/// The flag that turns off a switch which is on by default.
fn negation(name: &str) -> String {
    format!("no-{name}")
}

impl Args for OptionFlags {
    fn augment_args(command: clap::Command) -> clap::Command {
        let defaults = Options::default();
        command.args(OPTIONS.iter().flat_map(|option| {
            let flag =
                |name: String| Arg::new(name.clone()).long(name).action(ArgAction::Append).help_heading("Palaces");
            let switch = |name, value| flag(name).num_args(0).default_missing_value(value);
            let (name, negation) = (option.name.to_owned(), negation(option.name));
            match option.value {
                Some(value) => vec![flag(name).value_name(value).help(option.help_with_choices(&defaults))],
                None if option.value_in(&defaults) == true => vec![
                    switch(name, "true").help(format!("{} [default]", option.help)),
                    switch(negation, "false").overrides_with(option.name).help(format!("Turn off --{}", option.name)),
                ],
                None => vec![switch(name, "true").help(option.help)],
            }
        }))
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for OptionFlags {
    fn from_arg_matches(matches: &ArgMatches) -> std::result::Result<Self, clap::Error> {
        let values = |flag: &str| matches.try_get_many::<String>(flag).ok().flatten();
        let given = |name| Some((name, values(name).or_else(|| values(&negation(name)))?.cloned().collect()));
        Ok(Self(OPTIONS.iter().filter_map(|option| given(option.name)).collect()))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> std::result::Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|flags| *self = flags)
    }
}

/// What `generate` and `stats` share.
#[derive(Args)]
pub struct GeneratorArguments {
    /// A room pool; without one, the built-in pool
    pool: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "T")]
    threads: Option<NonZeroUsize>,
    /// A TOML file of the options below, by their flags' names; a flag overrides it
    #[arg(long, value_name = "FILE")]
    settings: Option<PathBuf>,
    #[command(flatten)]
    flags: OptionFlags,
}

impl GeneratorArguments {
    pub fn open(&self) -> Result<(Pool, Generator)> {
        let (files, mut options) = (Files::disk(), Options::default());
        if let Some(path) = &self.settings {
            options.apply_settings_file(&files.text(path)?)?;
        }
        for (name, texts) in &self.flags.0 {
            let texts: Vec<&str> = texts.iter().map(String::as_str).collect();
            options.set(name, &texts)?;
        }
        let pool = self.pool.as_ref().map_or_else(|| Ok(Pool::built_in()), |path| Pool::open(&files, path))?;
        let generator = Generator::new(&pool, options)?;
        generator.warnings().iter().for_each(|warning| output::message(&format!("warning: {warning}")));
        Ok((pool, generator))
    }

    /// Like [`Generator::generate_each`], with a progress bar where standard error is a terminal.
    pub fn generate_each<T: Send>(
        &self,
        generator: &Generator,
        seeds: RangeInclusive<u64>,
        prepare: impl Fn(PalaceSet) -> Result<T> + Sync,
        mut deliver: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        let count = (seeds.end() - seeds.start()).saturating_add(1);
        let progress = if count == 1 { ProgressBar::hidden() } else { ProgressBar::new(count) };
        let style = ProgressStyle::with_template("{wide_bar} {human_pos}/{human_len} sets, {eta} left");
        progress.set_style(style.expect("the template is valid"));
        let mut warned = HashSet::new();
        let prepare = |set: PalaceSet| Ok((set.borrowed_rooms(), prepare(set)?));
        let result = generator.generate_each(seeds, self.threads, prepare, |(warnings, made): (Vec<String>, T)| {
            for warning in warnings.into_iter().filter(|warning| warned.insert(warning.clone())) {
                progress.suspend(|| output::message(&format!("warning: {warning}")));
            }
            deliver(made).map(|()| progress.inc(1))
        });
        progress.finish_and_clear();
        result
    }
}

pub fn seed_range(first: u64, count: NonZeroU64) -> Result<RangeInclusive<u64>> {
    let last = first.checked_add(count.get() - 1);
    last.map(|last| first..=last)
        .ok_or_else(|| Error::usage(format!("--seed and --count run past the last seed, {}", u64::MAX)))
}

/// Build seven proven Zelda II palaces from a room pool
#[derive(Args)]
#[command(
    after_help = "Examples:\n  roomwright generate\n  roomwright generate PalaceRooms.json --seed 1 --style tower\n  \
    roomwright generate PalaceRooms.json --count 1000 --jsonl > sets.jsonl"
)]
pub struct Generate {
    /// The seed [default: random, and printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Generate this many sets, with consecutive seeds, each in its own folder
    #[arg(long, value_name = "K")]
    count: Option<NonZeroU64>,
    /// The folder for palaces.json, the patch palaces.ips, the maps and index.html [default: palaces-<seed>]
    #[arg(short, long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print each set as one line of JSON, and write no file
    #[arg(long, conflicts_with = "out")]
    jsonl: bool,
    #[command(flatten)]
    force: Force,
    #[command(flatten)]
    generator: GeneratorArguments,
}

impl Generate {
    pub fn run(self) -> Result<Outcome> {
        let (_, generator) = self.generator.open()?;
        let first = self.seed.unwrap_or_else(|| {
            // Nine digits are easy to pass on, and safe as a number in any language's JSON.
            let seed = RandomState::new().hash_one(()) % 1_000_000_000;
            output::message(&format!("Seed {seed}"));
            seed
        });
        let seeds = seed_range(first, self.count.unwrap_or(NonZeroU64::MIN))?;
        let mut trapped = Traps::default();
        if self.jsonl {
            let mut out = output::stream();
            let prepare = |set: PalaceSet| Ok((generator.to_line(&set), Traps::of(&set)));
            let written = self.generator.generate_each(&generator, seeds, prepare, |(line, traps)| {
                trapped.add(traps);
                out.write_all(&line).map_err(output::stdout_error)
            });
            out.flush().map_err(output::stdout_error).and(written)?;
        } else {
            let root = self.out.clone().unwrap_or_else(|| format!("palaces-{first}").into());
            if root.is_file() {
                return Err(Error::usage(format!("{} is a file, and --out names a folder", root.display())));
            }
            let folder = |seed: u64| if self.count.is_some() { root.join(seed.to_string()) } else { root.clone() };
            let (written, folders) = mpsc::channel();
            let prepare = |set: PalaceSet| {
                let patch = rom::patch_for(&set);
                self.save(&set, patch.as_ref().ok(), &folder(set.seed))?;
                written.send(folder(set.seed)).expect("the other end outlives this");
                let advice = (set.seed == first).then(|| how_to_play(&set, patch.is_ok(), &folder(first)));
                Ok((Traps::of(&set), advice, patch.is_err()))
            };
            let (mut first_advice, mut without_patch) = (None, 0);
            let saved = self.generator.generate_each(&generator, seeds, prepare, |(traps, advice, lacks_patch)| {
                trapped.add(traps);
                first_advice = first_advice.take().or(advice);
                without_patch += usize::from(lacks_patch);
                Ok(())
            });
            saved.map_err(|error| error.after_changing(folders.try_iter()))?;
            let made = self.count.map_or("seven palaces".into(), |count| {
                words::count(count.get() as usize, "set") + " of seven palaces"
            });
            output::message(&format!("Generated {made}. Open {}", folder(first).join("index.html").display()));
            output::message(&first_advice.unwrap_or_default());
            if without_patch > 0 && self.count.is_some() {
                output::message(&format!("{PATCH_FILE} is missing from {}.", words::count(without_patch, "set")));
            }
        }
        trapped.report();
        Ok(Outcome::Fine)
    }

    fn save(&self, set: &PalaceSet, patch: Option<&Patch>, folder: &Path) -> Result<()> {
        let mut changes = draw::palace_set(set, &[], None)?.to_folder(folder);
        changes.create(folder.join("palaces.json"), set.to_json());
        let changes = match patch {
            Some(patch) => {
                changes.create(folder.join(PATCH_FILE), patch.to_ips());
                changes
            }
            // The patch of an earlier set must not stay beside this one.
            None => Files::disk().replace_folder(folder, |file| file == Path::new(PATCH_FILE), changes)?,
        };
        self.force.apply(changes).commit()
    }
}

const PATCH_FILE: &str = "palaces.ips";

/// The ways to play a set that was saved in a folder.
fn how_to_play(set: &PalaceSet, has_patch: bool, folder: &Path) -> String {
    let path = output::shell_word(folder);
    let as_patch = match (!has_patch).then(|| rom::fit_errors(set).remove(0)) {
        None => format!(
            "To play, patch your US ROM of Zelda II, open the result in an NES emulator, and start a new game:\n  \
            roomwright rom {path} --base zelda2.nes -o seed-{}.nes\n\
            Any IPS patcher does the same with {}.",
            set.seed,
            folder.join(PATCH_FILE).display()
        ),
        Some(reason) => format!("There is no {PATCH_FILE}, because the set does not fit the ROM: {reason}."),
    };
    let in_randomizer = RandomizerPool::of(set).map_or(String::new(), |_| {
        format!(
            "\nTo play with the Randomizer's item shuffle and overworld:\n  \
            roomwright convert {path} --to randomizer -o PalaceRooms.json"
        )
    });
    as_patch + &in_randomizer
}

/// The traps that were asked for, by the `vanilla` style or a loose drop rule.
#[derive(Default)]
struct Traps {
    first_few: Vec<String>,
    count: usize,
}

impl Traps {
    const MOST_NAMED: usize = 10;

    fn of(set: &PalaceSet) -> Self {
        let described = set.palaces.iter().flat_map(|palace| {
            set.known_traps(palace)
                .into_iter()
                .map(|trap| format!("seed {}, {}: {}", set.seed, palace.title(), trap.why))
        });
        let first_few: Vec<String> = described.collect();
        Self { count: first_few.len(), first_few }
    }

    fn add(&mut self, other: Self) {
        self.count += other.count;
        self.first_few.extend(other.first_few.into_iter().take(Self::MOST_NAMED - self.first_few.len()));
    }

    fn report(&self) {
        self.first_few.iter().for_each(|trap| output::message(&format!("trap: {trap}")));
        if self.count > self.first_few.len() {
            output::message(&format!(
                "{} in all; each set lists its traps under `traps`",
                words::count(self.count, "trap")
            ));
        }
    }
}
