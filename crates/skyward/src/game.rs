//! Facts about the game's own stages, which hold for both releases.

/// Stages that share their saved scene flags.
pub struct Region {
    /// The flag index in `STIF`.
    pub index: i8,
    /// The first is shown; patch lists and the community use the others too.
    pub names: &'static [&'static str],
    stages: &'static str,
}

/// The flag index of a stage that shares its flags with none.
pub const NO_REGION: i8 = -1;

const fn region(index: i8, names: &'static [&'static str], stages: &'static str) -> Region {
    Region { index, names, stages }
}

#[rustfmt::skip]
pub static REGIONS: &[Region] = &[
    region(0, &["Skyloft"],
        "D000 F000 F001r F002r F004r F005r F006r F007r F008r F009r F012r F013r F014r F015r F016r F017r F018r"),
    region(1, &["Faron Woods"], "F100 F100_1 F101"),
    region(2, &["Lake Floria"], "F102 F102_1 F102_2"),
    region(3, &["Flooded Faron Woods"], "F103 F103_1"),
    region(4, &["Eldin Volcano"], "F200 F202_3 F202_4 F210 F211"),
    region(5, &["Volcano Summit", "Eldin Volcano Summit"], "F201_1 F201_2 F201_3 F201_4 F202 F202_1 F202_2 F221"),
    region(7, &["Lanayru Desert"], "F300 F300_1 F300_2 F300_3 F300_4"),
    region(8, &["Lanayru Sand Sea"], "F301 F301_1 F301_2 F301_3 F301_4 F301_5 F301_6 F301_7"),
    region(9, &["Lanayru Gorge"], "F302 F303"),
    region(10, &["Sealed Grounds"], "B400 F400 F401 F402 F403 F404 F406 F407"),
    region(11, &["Skyview Temple", "Skyview"], "B100 B100_1 D100"),
    region(12, &["Ancient Cistern"], "B101 B101_1 D101"),
    region(14, &["Earth Temple"], "B200 B210 D200"),
    region(15, &["Fire Sanctuary"], "B201 B201_1 D201 D201_1"),
    region(17, &["Lanayru Mining Facility", "Mining Facility"], "B300 D300 D300_1 F300_5"),
    region(18, &["Sandship"], "B301 D301 D301_1"),
    region(20, &["Sky Keep"], "D003_0 D003_1 D003_2 D003_3 D003_4 D003_5 D003_6 D003_7 D003_8"),
    region(21, &["The Sky"], "F010r F011r F019r F020 F023"),
    region(22, &["Faron Silent Realm"], "S100"),
    region(23, &["Eldin Silent Realm"], "S200"),
    region(24, &["Lanayru Silent Realm"], "S300"),
    region(25, &["Skyloft Silent Realm"], "S000"),
    region(NO_REGION, &[], "Demo F021 F405"),
];

/// Exits of the game's own that lead nowhere: from a stage, to a stage, room and entrance.
#[rustfmt::skip]
pub static DEAD_EXITS: &[(&str, &str, i64, i64)] = &[
    ("D200", "t_fji", 0, 0), ("D200", "D200", 10, 1),
    ("D300", "D300_1", 1, 1), ("D300", "D300_1", 4, 1), ("D300", "D300_1", 6, 1),
    ("F000", "F017r", 0, 2),
    ("F020", "F000", -1, -1), ("F020", "F020", 0, 26), ("F020", "F020", 0, 27), ("F020", "F102", 0, 5),
    ("F023", "t_fji", 0, 0), ("F301_2", "F301", 0, 8), ("F301_3", "F301", 0, 6),
];

/// Story flags past the Wii's last that the HD release itself uses, each with its stage.
pub static HD_STORY_FLAGS: &[(&str, u16)] = &[("F400", 1201)];

impl Region {
    pub fn stages(&self) -> impl Iterator<Item = &str> {
        self.stages.split(' ')
    }
}

/// The names of all the game's stages.
pub fn stages<'a>() -> impl Iterator<Item = &'a str> {
    REGIONS.iter().flat_map(Region::stages)
}

/// The region of one of the game's stages.
pub fn region_of(stage: &str) -> Option<&'static Region> {
    REGIONS.iter().find(|region| region.stages().any(|own| own.eq_ignore_ascii_case(stage)))
}

pub fn region_numbered(index: i8) -> Option<&'static Region> {
    REGIONS.iter().find(|region| region.index == index && index != NO_REGION)
}

/// A region's name, or else its index.
pub fn region_name(index: i8) -> String {
    region_numbered(index).map_or_else(|| index.to_string(), |region| region.names[0].into())
}
