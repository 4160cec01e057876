use std::path::Path;

use roomwright_core::{
    Changes, Files, Filter, Finding, Format, Input, Result, Row, Severity, Verbs, arguments, report,
};
use roomwright_minimap::{Minimap, MinimapFile, MinimapFormat};

/// Three rooms over an arrow, two icons and an override, with the mixed commas that real files have.
pub const SMALL: &str = "22\n32\n3\n3\n4,13,4,\n5,18,6\n0,1,2\n\n0,3.boss,0,\n1.key,0,0,\n0,0,0\n\n1\nwall,1,1,17";
/// The floor of the folder that `new` makes.
pub const GROTTO: &str = "Data/Dungeon/grotto_0.txt";
pub const MAP: &str = "Data/Maps/grotto.map";
pub const SCRIPT: &str = "Data/scripts.zScript";
pub const CLEAN: [&str; 0] = [];
pub const OLD_MAP: &str = "Data/Maps/grotto_old.map";
pub const SIDE_ROOM: &str = "Data/Maps/grotto_2d.map";

/// Files in memory, and the path that verbs run on.
#[derive(Clone)]
pub struct TestDir {
    pub files: Files,
    pub path: String,
    options: Vec<(String, String)>,
    table: Option<String>,
}

impl TestDir {
    pub fn file(text: impl AsRef<[u8]>) -> Self {
        Self::on(Files::memory().with("floors/cave_0.txt", text), "floors/cave_0.txt")
    }

    pub fn on(files: Files, path: &str) -> Self {
        Self { files, path: path.into(), options: Vec::new(), table: None }
    }

    pub fn example() -> Self {
        Self::on(Files::memory(), "Data").after(&MinimapFormat.example(Path::new("Data")).unwrap())
    }

    /// The example with a door at 2,2 to a side room that has these objects.
    pub fn with_side_room(objects: &[&str]) -> Self {
        let door = "370\n2;400;300;;;cellar;grotto_2d.map;cellar;0;1;\n";
        Self::example().replacing(MAP, "369\n", door).with(SIDE_ROOM, bare_map(objects))
    }

    /// The example with an old copy of its map, in which the chest of 0,1 is at 0,2.
    pub fn with_old_map() -> Self {
        let example = Self::example();
        example.with(OLD_MAP, example.text_of(MAP)).replacing(OLD_MAP, "1;64;176;", "1;64;304;")
    }

    pub fn at(&self, path: &str) -> Self {
        Self { path: path.into(), ..self.clone() }
    }

    pub fn flag(&self, name: &str, value: &str) -> Self {
        Self { options: [&self.options[..], &[(name.into(), value.into())]].concat(), ..self.clone() }
    }

    pub fn table(&self, name: &str) -> Self {
        Self { table: Some(name.into()), ..self.clone() }
    }

    pub fn filter(&self, conditions: &str) -> Filter {
        Filter { table: self.table.clone(), ..Filter::parse(conditions.split_whitespace()).unwrap() }
    }

    pub fn after(&self, changes: &Changes) -> Self {
        let mut dir = self.clone();
        dir.files.apply(changes);
        dir
    }

    pub fn with(&self, path: &str, text: impl AsRef<[u8]>) -> Self {
        self.after(&Changes::one(path, text.as_ref()))
    }

    pub fn without(&self, path: &str) -> Self {
        let mut dir = self.clone();
        dir.files.put(path, None);
        dir
    }

    #[track_caller]
    pub fn replacing(&self, path: &str, old: &str, new: &str) -> Self {
        assert!(self.text_of(path).contains(old), "{path} lacks {old:?}");
        self.with(path, self.text_of(path).replacen(old, new, 1))
    }

    pub fn text_of(&self, path: &str) -> String {
        String::from_utf8(self.files.read(Path::new(path)).unwrap()).unwrap()
    }

    pub fn text(&self) -> String {
        self.text_of(&self.path)
    }

    pub fn map(&self) -> Minimap {
        MinimapFile::read(&self.files, Path::new(&self.path)).unwrap().map().clone()
    }

    pub fn input(&self) -> Input<MinimapFormat> {
        let options = arguments::parse_options(self.options.iter().map(|(name, value)| (&**name, &**value)));
        Input::new(&self.files, &self.path).with_options(options.unwrap())
    }

    pub fn rows(&self, conditions: &str) -> Vec<Row> {
        MinimapFormat::list(&self.input(), &self.filter(conditions)).unwrap().rows
    }

    pub fn findings(&self) -> Vec<Finding> {
        match MinimapFormat::check(&self.input()) {
            Ok(findings) | Err(roomwright_core::Error::Unreadable(findings)) => findings,
            Err(other) => panic!("{other}"),
        }
    }

    /// The errors and warnings, as "severity Code subject".
    pub fn problems(&self) -> Vec<String> {
        self.findings().iter().filter(|finding| finding.severity != Severity::Note).map(brief).collect()
    }

    pub fn notes(&self) -> Vec<String> {
        self.findings().iter().filter(|finding| finding.severity == Severity::Note).map(brief).collect()
    }

    pub fn fixed(&self) -> Self {
        (0..20).fold(self.clone(), |dir, _| dir.after(&report::apply_fixes(&dir.findings()).0))
    }

    pub fn try_edit(&self, command: &str) -> Result<Self> {
        let (conditions, words): (Vec<&str>, Vec<&str>) =
            command.split(' ').partition(|word| word.contains(['=', '<']));
        let operation = arguments::parse_operation(&words)?;
        self.commit(MinimapFormat::edit(&self.input(), &operation, &self.filter(&conditions.join(" ")))?)
    }

    #[track_caller]
    pub fn edit(&self, command: &str) -> Self {
        self.try_edit(command).unwrap()
    }

    pub fn set(&self, conditions: &str, values: &str) -> Result<Self> {
        let values: Vec<_> = values.split(' ').map(|value| value.parse().unwrap()).collect();
        self.commit(MinimapFormat::set(&self.input(), &self.filter(conditions), &values)?)
    }

    /// Applies changes under the same rule as on a disk.
    pub fn commit(&self, changes: Changes) -> Result<Self> {
        self.files.check_changes(&changes).map(|()| self.after(&changes))
    }
}

/// A map in the oldest version, with no tiles, of `name;x;y;…` objects.
pub fn bare_map(objects: &[&str]) -> String {
    let (names, rests): (Vec<_>, Vec<_>) = objects.iter().map(|object| object.split_once(';').unwrap()).unzip();
    let lines: Vec<String> = rests.iter().enumerate().map(|(index, rest)| format!("{index};{rest}")).collect();
    format!("2\ntiles.png\n0\n0\n0\n{0}\n{1}\n{0}\n{2}\n", objects.len(), names.join("\n"), lines.join("\n"))
}

fn brief(finding: &Finding) -> String {
    format!("{} {} {}", finding.severity, finding.code(), finding.subject).trim_end().into()
}

#[track_caller]
pub fn refusal<T>(result: Result<T>) -> String {
    result.err().expect("it should be refused").to_string()
}

/// Whether the game would load the text and open the inventory on it, written apart from the reader under test.
pub fn game_survives(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let mut lines = text.split_terminator('\n');
    let number = |field: &str| field.trim().parse::<i32>().ok();
    let mut load = || {
        let mut header = || lines.next().map_or(Some(0), number);
        let (_, _, width, height) =
            (header()?, header()?, usize::try_from(header()?).ok()?, usize::try_from(header()?).ok()?);
        for is_tiles in [true, false] {
            for _ in 0..height {
                for field in lines.next()?.split(',').collect::<Vec<_>>().get(..width)? {
                    match field.split('.').collect::<Vec<_>>()[..] {
                        _ if is_tiles => number(field)?,
                        [kind, _] => number(kind)?,
                        _ => 0,
                    };
                }
            }
            lines.next();
        }
        for _ in 0..lines.next().and_then(number).unwrap_or(0) {
            (lines.next()?.split(',').count() == 4).then_some(())?;
        }
        Some(())
    };
    load().is_some()
}
