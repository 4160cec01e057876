//! Each verb of each format, as its three interfaces spell it.

use std::{fs, hint::black_box};

use roomwright::{
    Document, Files, Filter, Result, Target,
    adventure::{self, Session},
    format_named,
    minimap::GameData,
    skyward::{
        Stages,
        flags::{CrossReference, FlagQuery, KnownFlags},
        patch::{self, Patch, PatchList},
    },
    zelda2::{
        Generator, Options,
        palace::PalaceSet,
        pool::Pool,
        rom::{self, Rom, RomImport},
        stats::{SetSample, StatsCollector},
    },
};
use serde_json::{Value, json};

use crate::inputs;

/// The input as it was made, and the copy that verbs work on.
pub const PRISTINE: &str = "pristine";
pub const WORK: &str = "work";
/// The input after its world's `set`.
pub const CHANGED: &str = "changed";
pub const EXPORTED: &str = "exported";
pub const OUT: &str = "out";

const SETS: u64 = 1000;

pub struct World {
    pub name: &'static str,
    pub heading: &'static str,
    /// The document, inside the folder of inputs.
    pub path: &'static str,
    pub make: fn(usize) -> Result<roomwright::Changes>,
    /// Whether `make` heeds its scale.
    pub grows: bool,
    /// A condition that picks a few things, and a change to make to them.
    pub set: Option<[&'static str; 2]>,
    jobs: fn(&'static World) -> Vec<Job>,
}

pub static WORLDS: [World; 5] = [
    World {
        name: "pool",
        heading: "A room pool of 972 rooms",
        path: "pool.json",
        make: inputs::pool,
        grows: true,
        set: Some(["pool_index=500", "author=Kim"]),
        jobs: |world| {
            let own = [generate(), statistics(), import(), world.edit(world.path, "pool_index=500", "copy Twin")];
            own.into_iter().chain(world.editable_jobs()).chain([world.fmt()]).collect()
        },
    },
    World {
        name: "palaces",
        heading: "A palace set, which has no larger size",
        path: "palaces.json",
        make: inputs::palaces,
        grows: false,
        set: None,
        jobs: |world| {
            let one =
                [world.draw(), world.list(), world.diff(), rom()].into_iter().chain(world.conversions(&Target::ALL));
            [world.check(), world.solve()].into_iter().chain(one).collect()
        },
    },
    World {
        name: "adventure",
        heading: "An adventure of 400 rooms and 10 locks",
        path: "game",
        make: inputs::adventure,
        grows: true,
        set: Some(["name=room 7", "name=pantry"]),
        jobs: |world| {
            let own = [play(), world.solve(), world.edit(world.path, "", "add-item 0.5,0.5,0.5 spoon")];
            let conversions = world.conversions(&[Target::Tiled, Target::Dot]);
            own.into_iter().chain(world.editable_jobs()).chain([world.fmt()]).chain(conversions).collect()
        },
    },
    World {
        name: "minimap",
        heading: "Minimaps of 24 dungeons, with their maps and script",
        path: "Data",
        make: inputs::minimaps,
        grows: true,
        set: Some(["key=cavea_map", "key=other_key"]),
        jobs: |world| {
            let own = [derive(), world.edit("Data/Dungeon/cavea_0.txt", "", "add-room 3,3 W")];
            let conversions = world.conversions(&[Target::Adventure, Target::Tiled, Target::Dot]);
            own.into_iter().chain(world.editable_jobs()).chain([world.fmt()]).chain(conversions).collect()
        },
    },
    World {
        name: "stage",
        heading: "90 packed stages with 19,440 objects",
        path: "Stage",
        make: inputs::stages,
        grows: true,
        set: Some(["stage=S0007", "posy=25"]),
        jobs: |world| {
            let own = [flags(), patch(), world.edit(world.path, "stage=S0007", "shift 1 2 3")];
            let conversions = world.conversions(&[Target::Adventure, Target::Tiled, Target::Dot]);
            own.into_iter().chain(world.editable_jobs()).chain(conversions).collect()
        },
    },
];

pub struct Job {
    pub title: String,
    pub arguments: Vec<String>,
    /// A file of typed lines: the command's standard input, and the `lines` of the studio's `play`.
    pub input: Option<&'static str>,
    /// From the path to the result in memory.
    pub library: Box<dyn Fn() -> Result<()>>,
    /// The studio's calls, of which the last is timed.
    pub calls: Vec<Value>,
}

impl Job {
    /// Spaces part the command's arguments, and ␣ is a space inside one.
    fn new<T>(title: &str, line: &str, library: impl Fn() -> Result<T> + 'static) -> Self {
        Self {
            title: title.into(),
            arguments: line.split(' ').map(|word| word.replace('␣', " ")).collect(),
            library: Box::new(move || library().map(|result| drop(black_box(result)))),
            input: None,
            calls: Vec::new(),
        }
    }

    fn in_studio(self, calls: impl Into<Vec<Value>>) -> Self {
        Self { calls: calls.into(), ..self }
    }
}

impl World {
    pub fn jobs(&'static self) -> Vec<Job> {
        (self.jobs)(self)
    }

    pub fn at(&self, folder: &str) -> String {
        format!("{folder}/{}", self.path)
    }

    pub fn change(&self, document: &Document) -> Result<roomwright::Changes> {
        let Some([condition, assignment]) = self.set else { return Ok(roomwright::Changes::new()) };
        document.set(&Filter::parse([condition])?, &[assignment.parse()?])
    }

    /// A verb whose first argument is the document.
    fn verb<T>(&'static self, verb: &str, rest: &str, library: impl Fn(Document) -> Result<T> + 'static) -> Job {
        let line = format!("{verb} {} {rest}", self.at(WORK));
        Job::new(&format!("`{verb}`"), line.trim_end(), move || library(Document::open(self.at(WORK))?))
    }

    fn viewing(&self, call: &str) -> [Value; 1] {
        [json!({ call: { "path": self.path } })]
    }

    fn editable_jobs(&'static self) -> [Job; 7] {
        let export = self.verb("export", "-o out/text", |document| document.export("out/text".as_ref()));
        let build = Job::new("`build`", &format!("build {EXPORTED} -o {}", self.at(OUT)), move || {
            Document::open(EXPORTED)?.build(self.at(OUT).as_ref())
        });
        [self.set(), self.check(), self.draw(), self.list(), self.diff(), export, build]
    }

    fn check(&'static self) -> Job {
        let call = json!({ "findings": { "query": { "path": self.path } } });
        self.verb("check", "", |document| document.check()).in_studio([call])
    }

    fn solve(&'static self) -> Job {
        self.verb("solve", "", |document| document.solve()).in_studio(self.viewing("solve"))
    }

    fn draw(&'static self) -> Job {
        let draw = |document: Document| document.draw_to(OUT.as_ref(), 1.0, &mut |_| Ok(()));
        self.verb("draw", "-o out", draw).in_studio(self.viewing("draw"))
    }

    fn list(&'static self) -> Job {
        let list = |document: Document| document.list_json(&Filter::default());
        self.verb("list", "--json", list).in_studio(self.viewing("list"))
    }

    fn fmt(&'static self) -> Job {
        self.verb("fmt", "", |document| document.fmt())
    }

    fn setting(&self) -> Option<Value> {
        let [condition, assignment] = self.set?;
        Some(changing(self.path, json!({ "set": [assignment.split_once('=')], "where": [condition] })))
    }

    fn set(&'static self) -> Job {
        let rest = format!("--where {}", self.set.unwrap_or_default().map(|text| text.replace(' ', "␣")).join(" "));
        self.verb("set", &rest, |document| self.change(&document)).in_studio(Vec::from_iter(self.setting()))
    }

    fn edit(&self, path: &'static str, condition: &'static str, operation: &'static str) -> Job {
        let (conditions, words) =
            (Vec::from_iter(condition.split_terminator(' ')), Vec::from_iter(operation.split(' ')));
        let empty = Document::open_in(Files::memory(), path, format_named(self.name).ok()).unwrap();
        let typed = empty.parse_operation(&words).unwrap();
        let call = changing(path, json!({ "edit": typed, "where": conditions }));
        let line = format!("edit {WORK}/{path} {operation}")
            + &conditions.iter().map(|one| format!(" --where {one}")).collect::<String>();
        let job = Job::new("`edit`", &line, move || {
            Document::open(format!("{WORK}/{path}"))?.edit(typed.clone(), &Filter::parse(&conditions)?)
        });
        job.in_studio([call])
    }

    /// In the studio this is the preview of a save.
    fn diff(&'static self) -> Job {
        let job = self.verb("diff", &self.at(CHANGED), |document| document.diff(&Document::open(self.at(CHANGED))?));
        job.in_studio(self.setting().map(|set| vec![set, json!({ "preview": {} })]).unwrap_or_default())
    }

    fn conversions(&'static self, targets: &[Target]) -> Vec<Job> {
        let convert = |&target: &Target| {
            let convert = move |document: Document| document.convert(target, "out/world".as_ref());
            let job = self.verb("convert", &format!("--to {target} -o out/world"), convert);
            Job { title: format!("`convert --to {target}`"), ..job }
        };
        targets.iter().map(convert).collect()
    }
}

fn changing(path: &str, action: Value) -> Value {
    json!({ "change": { "path": path, "label": "benchmark", "actions": [action] } })
}

fn generator() -> Result<(Pool, Generator)> {
    let pool = Pool::open(&Files::disk(), "work/pool.json".as_ref())?;
    Generator::new(&pool, Options::default()).map(|generator| (pool, generator))
}

fn generate() -> Job {
    let job = Job::new("`generate`", "generate work/pool.json --seed 1 --jsonl", || Ok(generator()?.1.generate(1)?));
    job.in_studio([json!({ "palaces": { "path": "pool.json", "generate": { "seed": "1", "options": [] } } })])
}

fn statistics() -> Job {
    let job = Job::new("`stats`, 1,000 sets", &format!("stats work/pool.json --count {SETS}"), || {
        let (pool, generator) = generator()?;
        let mut tally = StatsCollector::new(&pool, &generator);
        let count = |sample| {
            tally.add(&sample);
            Ok(())
        };
        generator.generate_each(1..=SETS, None, |set| Ok(SetSample::of(&set)), count)?;
        Ok(tally.report())
    });
    job.in_studio([json!({ "statistics": { "path": "pool.json", "options": [], "count": SETS } })])
}

fn import() -> Job {
    Job::new("`import`", "import work/edited.nes -o work/pool.json", || {
        let files = Files::disk();
        RomImport::default().run(&Rom::open(&files, "work/edited.nes".as_ref())?, &files, "work/pool.json".as_ref())
    })
}

fn rom() -> Job {
    let job = Job::new("`rom`", "rom work/palaces.json -o out/palaces.ips", || {
        Ok(rom::patch_for(&PalaceSet::open(&Files::disk(), "work/palaces.json".as_ref(), None)?)?.to_ips())
    });
    job.in_studio([json!({ "patch": { "path": "palaces.json" } })])
}

fn play() -> Job {
    const WALKTHROUGH: &str = "work/walkthrough.txt";
    let job = Job::new("`play` to the end", "play work/game --expect-win", move || {
        let mut session = Session::new(adventure::World::open(&Files::disk(), "work/game")?, 1);
        Ok(fs::read_to_string(WALKTHROUGH).unwrap().lines().map(|line| session.send(line)).collect::<Vec<_>>())
    });
    let call = json!({ "play": { "path": "game", "seed": 1 } });
    Job { input: Some(WALKTHROUGH), ..job.in_studio([call]) }
}

fn derive() -> Job {
    Job::new("`derive`", "derive work/Data -o out", || {
        GameData::require(&Files::disk(), "work/Data".as_ref())?.derive_all()
    })
}

fn flags() -> Job {
    let job = Job::new("`flags`", "flags work/Stage S0007:22", || {
        let stages = Stages::open(&Files::disk(), "work/Stage")?;
        let query = FlagQuery::parse("S0007:22", &stages)?;
        Ok(CrossReference::new(&stages, &KnownFlags::default()).table_of(&query))
    });
    job.in_studio([json!({ "flag-users": { "query": { "path": "Stage" }, "flag": "S0007:22" } })])
}

fn patch() -> Job {
    Job::new("`patch`", "patch work/Stage work/patches.yaml -o out", || {
        let files = Files::disk();
        let list = PatchList::read(&files.text("work/patches.yaml".as_ref())?)?;
        Patch::new(&list, patch::Options::all(true)).apply(&files, Stages::open(&files, "work/Stage")?)
    })
}
