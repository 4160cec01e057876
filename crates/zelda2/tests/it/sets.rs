//! Stored sets: reading, checking and solving them.

use std::collections::BTreeSet;

use roomwright_core::{
    Error, Files, Filter, Format, Input, UsageError, Verbs, Verdict, arguments, graph::RoomId, testing,
};
use roomwright_zelda2::{
    PalaceEvidence, PalaceFormat, PalaceOptions,
    options::KeyRule,
    palace::{PalaceSet, schema},
};
use serde_json::{Value, json};

use crate::palace_support::{BUILT_IN, changed, generate, open_with_real_pool, reopen, upstream_lines};

fn input(text: String) -> Input<PalaceFormat> {
    Input::new(&Files::memory().with("palaces.json", text), "palaces.json")
}

fn sample() -> PalaceSet {
    generate(&BUILT_IN, "", 1).unwrap()
}

fn line_of(set: &PalaceSet) -> String {
    let mut line = Vec::new();
    set.write_line(&mut line);
    String::from_utf8(line).unwrap()
}

#[test]
fn a_set_comes_back_whole_without_its_pool() {
    let pool = changed(&BUILT_IN, |_, room| {
        room.name += " é \"2\"".repeat(usize::from(room.linked_room_name.is_none())).as_str()
    });
    let set = generate(&pool, "style=random", 3).unwrap();
    assert_eq!(reopen(&set.to_json()).unwrap(), set);
    assert_eq!(reopen(&format!("\u{feff}// mine\r\n{}", set.to_json().replace('\n', "\r\n"))).unwrap(), set);
}

#[test]
fn a_pools_hash_is_part_of_the_format() {
    let text = r#"[{"name": "A", "enabled": true, "connections": "00FCFC00", "bitmask": "0F", "enemies": "01",
        "requirements": ["GLOVE", ["JUMP", "DASH"]], "sideviewData": "04600E08"}]"#;
    assert_eq!(crate::pool_support::pool_of(text).hash(), "56b2366fc017dab7");
}

#[test]
fn a_line_opens_only_with_the_pool_that_it_came_from() {
    assert_eq!(reopen(&line_of(&sample())).unwrap(), sample());
    let other = changed(&BUILT_IN, |index, room| room.is_drop_zone |= index == 40);
    let set = generate(&other, "", 1).unwrap();
    assert!(reopen(&line_of(&set)).unwrap_err().to_string().ends_with("name its pool with the option `pool`"));
    let open = |pool: &str| {
        let files = Files::memory().with("set.jsonl", line_of(&set)).with("pool.json", pool);
        PalaceSet::open(&files, "set.jsonl".as_ref(), Some("pool.json".as_ref()))
    };
    assert_eq!(open(other.source().text()).unwrap(), set);
    assert!(open(BUILT_IN.source().text()).unwrap_err().to_string().contains("generated from another pool"));
}

#[test]
fn a_damaged_set_is_refused_with_its_line() {
    let text = sample().to_json();
    for (old, new, expected) in [
        ("\"version\": 1", "\"version\": 2", "this set has version 2"),
        ("\"number\": 3", "\"number\": 9", "there is no palace 9"),
        ("\"left\": null", "\"left\": 400", "links to room 400, but palace 1 has"),
        ("\"map\": 0", "\"map\": \"first\"", "invalid type"),
        ("\"keys\": \"enough\"", "\"keys\": \"some\"", "invalid value `some` for `keys`"),
    ] {
        let message = reopen(&text.replacen(old, new, 1)).unwrap_err().to_string();
        let line: usize = message.split(':').nth(1).unwrap().parse().unwrap();
        let changed_line = 1 + text[..text.find(old).unwrap()].matches('\n').count();
        assert!(message.contains(expected) && (line == 1 || line.abs_diff(changed_line) < 9), "{message}");
    }
    for end in (0..text.len()).step_by(text.len() / 40) {
        assert_eq!(reopen(&text[..end]).unwrap_err().exit_status(), 2);
    }
}

#[test]
fn findings_in_a_file_of_lines_point_at_their_line() {
    let mut broken = generate(&BUILT_IN, "", 2).unwrap();
    broken.palaces[2].rooms[4].links = [None; 4];
    let files =
        Files::memory().with("sets.jsonl", [line_of(&sample()), "\n// edited\n".into(), line_of(&broken)].concat());
    let findings = PalaceFormat::check(&Input::new(&files, "sets.jsonl")).unwrap();
    assert!(!findings.is_empty() && findings.iter().all(|finding| finding.line() == Some(4)));
    assert!(findings.iter().any(|finding| finding.subject == broken.palaces[2].rooms[4].record.name));
    assert_eq!(PalaceFormat::solve(&Input::new(&files, "sets.jsonl")).unwrap().len(), 14);
}

#[test]
fn the_published_schema_is_current() {
    testing::assert_published("schemas/zelda2-palaces.schema.json", &format!("{:#}\n", schema()));
}

#[test]
#[ignore = "needs ROOMWRIGHT_CORPUS"]
fn traps_and_faults_agree_with_the_separate_program_on_the_randomizers_palaces() {
    let kebab = |code: &str| {
        code.chars()
            .flat_map(|letter| letter.is_uppercase().then_some('-').into_iter().chain(letter.to_lowercase()))
            .skip(1)
            .collect::<String>()
    };
    let mut compared = 0;
    for line in upstream_lines() {
        let (set, stored) = (open_with_real_pool(&line), serde_json::from_str::<Value>(&line).unwrap());
        let faults = set.faults();
        assert!(faults.iter().all(|fault| fault.palace.is_some()), "{faults:?}");
        for (place, palace) in set.palaces.iter().enumerate() {
            let (expect, evidence) = (&stored["palaces"][place]["expect"], palace.solve(&set.options, KeyRule::Any));
            let wanted: BTreeSet<String> = serde_json::from_value(expect["faults"].clone()).unwrap();
            // That program knows neither tiles nor keys. They add traps, and keep some players away from its traps.
            let is_known = |code: &&str| !["Trap", "PalaceKeys", "PalaceProgress"].contains(code);
            let is_stub = |message: &str| message.starts_with("the stub would have other walls");
            let own: Vec<_> =
                faults.iter().filter(|fault| fault.palace == Some(place) && !is_stub(&fault.message)).collect();
            let context = format!("{} seed {} palace {}", palace.style, set.seed, palace.number);
            let codes: BTreeSet<_> = own.iter().map(|fault| fault.check.code).filter(is_known).map(kebab).collect();
            assert_eq!(codes, wanted, "{context}: {own:?}");
            assert!(
                expect["trapped_ability_sets"] == 0 || evidence.trapped_ability_sets > 0,
                "{context}: {evidence:?}"
            );
            let graph = palace.graph();
            let is_walkable = |route: &[RoomId]| {
                route
                    .windows(2)
                    .all(|step| step[1] == graph.entrance || palace.rooms[step[0]].links.contains(&Some(step[1])))
            };
            assert!(
                is_walkable(&evidence.route) && evidence.traps.iter().all(|trap| is_walkable(&trap.route)),
                "{context}: {evidence:?}"
            );
            assert_eq!(evidence.verdict == Verdict::Winnable, !evidence.route.is_empty(), "{context}");
            compared += 1;
        }
    }
    assert_eq!(compared, 181 * 7);
}

#[test]
fn a_set_is_known_whatever_the_order_of_its_keys() {
    let Value::Object(keys) = serde_json::from_str(&sample().to_json()).unwrap() else { panic!() };
    let text = Value::from_iter(keys.into_iter().rev()).to_string();
    let files = Files::memory().with("set.json", &text);
    assert!(PalaceFormat.recognises(&roomwright_core::Probe::new(&files, "set.json".as_ref()).unwrap()));
    assert_eq!(reopen(&text).unwrap(), sample());
}

#[test]
fn the_example_is_the_set_of_seed_1() {
    testing::assert_published("crates/zelda2/data/example-palaces.jsonl", &line_of(&sample()));
    let example = PalaceFormat.example("new".as_ref()).unwrap();
    assert!(example.get("new/palaces.json").unwrap() == sample().to_json().as_bytes());
}

#[test]
fn a_line_of_solve_can_be_read_back() {
    let set = generate(&BUILT_IN, "style=reconstructed drops=anything-goes", 2).unwrap();
    let solutions = PalaceFormat::solve(&input(set.to_json())).unwrap();
    assert!(solutions.iter().any(|solution| !solution.evidence.traps.is_empty()));
    for solution in solutions {
        let line = serde_json::to_string(&solution.evidence).unwrap();
        assert!(line.ends_with(r#","seed":2}"#), "{line}");
        assert_eq!(serde_json::from_str::<PalaceEvidence>(&line).unwrap(), solution.evidence);
    }
}

#[test]
fn options_choose_palaces_and_abilities() {
    let names = |given: &[(&str, &str)]| {
        let options: PalaceOptions = arguments::parse_options(given.iter().copied())?;
        let drawing = PalaceFormat::draw(&input(sample().to_json()).with_options(options))?;
        Ok::<_, Error>(Vec::from_iter(drawing.pictures.into_iter().map(|picture| (picture.name, picture.caption))))
    };
    assert_eq!(names(&[]).unwrap().len(), 7);
    let [(name, caption)] = &names(&[("palace", "3"), ("abilities", "jump, Glove")]).unwrap()[..] else { panic!() };
    assert!(name == "palace-3" && caption.contains("with JUMP and GLOVE"), "{name}: {caption}");
    assert!(names(&[("palace", "1"), ("abilities", "none")]).unwrap()[0].1.contains("with no abilities"));
    assert!(names(&[("abilities", "glov")]).unwrap_err().to_string().contains("did you mean `GLOVE`?"));
    assert!(matches!(names(&[("palace", "8")]), Err(Error::Usage(UsageError::InvalidValue { .. }))));
}

#[test]
fn conditions_on_rooms_have_types() {
    let input = input(sample().to_json());
    let list = |conditions: &[&str]| PalaceFormat::list(&input, &Filter::parse(conditions)?).map(|table| table.rows);
    assert_eq!(list(&["hasDrop=yes"]).unwrap(), list(&["hasDrop=true"]).unwrap());
    assert!(!list(&["hasDrop=yes"]).unwrap().is_empty());
    assert_eq!(list(&["role=Entrance", "left=none", "at=0,0", "style=random_walk"]).unwrap().len(), 7);
    for (field, value) in &list(&["palace=2", "room=3"]).unwrap()[0] {
        let same = format!("{field}={}", roomwright_core::records::cell_text(value));
        assert_eq!(list(&["palace=2", "room=3", &same]).unwrap().len(), 1, "{same}");
        let is_text = ["name", "author", "requirements"].contains(&field.as_str());
        let wrong_type = list(&[&format!("{field}=banana")]);
        assert!(is_text || matches!(wrong_type, Err(Error::Usage(UsageError::InvalidValue { .. }))), "{field}");
    }
}

#[test]
fn diff_gives_each_changed_field_and_ignores_the_seed() {
    let mut new = PalaceSet { seed: 9, ..sample() };
    new.palaces[1].rooms[2].mirrored = true;
    let removed = new.palaces.pop().unwrap();
    let diff = |conditions: &[&str]| {
        let filter = Filter::parse(conditions).unwrap();
        PalaceFormat::diff(&input(sample().to_json()), &input(new.to_json()), &filter).unwrap()
    };
    assert_eq!(diff(&[]).len(), 1 + removed.rooms.len());
    assert_eq!(
        json!(diff(&["palace<7"])),
        json!([{
            "kind": "changed", "subject": "room 2 of palace 2", "details": ["mirrored: false → true"],
            "changes": [{ "field": "mirrored", "old": false, "new": true }],
        }])
    );
}
