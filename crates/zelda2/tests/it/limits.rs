//! Input past each limit is refused with its place, and input just under it is read.

use roomwright_core::Source;
use roomwright_zelda2::pool::{Need, Pool, Requirements, abilities_of};

use crate::{
    palace_support::{BUILT_IN, generate, reopen},
    pool_support::{errors_of, pool_of},
};

fn record(more: &str) -> String {
    format!(
        r#"{{"name": "A", "bitmask": "0F", "connections": "00FCFC00", "enemies": "01", "sideviewData": "04600E08", {more}}}"#
    )
}

fn needing_jump(times: usize) -> String {
    format!(r#""requirements": [[{}]]"#, vec![r#""JUMP""#; times].join(","))
}

#[test]
fn a_pool_has_at_most_sixty_thousand_rooms() {
    for text in [format!("[{}]", ["{}"; 60_001].join(",")), "room \"A\"\n".repeat(60_001)] {
        assert_eq!(errors_of(&text), ["pool: the pool has more than 60000 rooms; split it"]);
    }
}

#[test]
fn a_record_has_at_most_sixteen_kibibytes() {
    let too_large = "this room's record is larger than the limit of 16 KiB";
    let pool = |times| format!("[{},\n{}]", record(&needing_jump(1)), record(&needing_jump(times)));
    assert_eq!(pool_of(&pool(2000)).rooms()[1].requirements.needs().count(), 2000);
    assert!(errors_of(&pool(2500))[0].starts_with(&format!("pool:2: {too_large}")));

    let text = format!("defaults\n author {}\nroom \"A\"\nroom \"B\"", "a".repeat(20_000));
    assert!(errors_of(&text)[0].starts_with(&format!("pool:3: {too_large}")));

    let set = generate(&BUILT_IN, "lengths=6", 1).unwrap().to_json();
    let set = set.replacen("\"requirements\": []", &needing_jump(2500), 1);
    assert!(reopen(&set).unwrap_err().to_string().contains(too_large));
}

#[test]
fn a_long_list_of_needs_takes_no_stack() {
    assert_eq!(abilities_of(&vec![Need::DASH; 1_000_000]), abilities_of(&[Need::DASH]));
}

#[test]
fn an_expression_is_bounded_in_depth_and_in_what_it_multiplies_out_to() {
    let names = |text: String| text.parse::<Requirements>().map(|read| read.needs().count()).map_err(String::from);
    let nested = |depth| format!("{}JUMP{}", "(".repeat(depth), ")".repeat(depth));
    assert_eq!(names(nested(16)), Ok(1));
    assert!(names(nested(17)).unwrap_err().contains("more than 16 deep"));
    assert_eq!(names(["(JUMP or DASH)"; 7].join(" and ")), Ok(7 * 128));
    for text in [["(JUMP or DASH)"; 8].join(" and "), ["JUMP"; 1025].join(" and "), ["JUMP"; 1025].join(" or ")] {
        assert!(names(text).unwrap_err().contains("more than 1024 names"));
    }
}

#[test]
fn what_a_room_takes_from_others_is_bounded() {
    let chain = |depth: usize| -> String {
        let copies = (1..=depth).map(|room| format!("room \"{room}\"\n like \"{}\"\n", room - 1));
        ["room \"0\"\n tags Easy\n".to_owned()].into_iter().chain(copies).collect()
    };
    assert!(pool_of(&chain(64)).rooms()[64].has_tag("Easy"));
    assert_eq!(
        errors_of(&chain(65)),
        ["pool:132: 65: `like` is chained through more than 64 rooms; name a room earlier in the chain"]
    );

    let wide = format!("exits left{}right", " ".repeat(40_000));
    let text = format!("room \"A\"\n {wide}\nroom \"B\"\n like \"A\"\n {wide}");
    assert_eq!(errors_of(&text), ["pool:5: B: the room has more than 64 KiB of lines; shorten it"]);
}

#[test]
fn reading_stops_at_the_thousandth_faulty_line() {
    for line in ["tags a\n", "room\n", "json-file ?\n"] {
        assert_eq!(errors_of(&format!("room \"A\"\n{}", line.repeat(3000))).len(), 1000, "{line}");
    }
}

#[test]
fn a_set_has_at_most_fourteen_palaces() {
    let mut set = generate(&BUILT_IN, "lengths=6", 1).unwrap();
    set.palaces.resize(14, set.palaces[0].clone());
    assert!(reopen(&set.to_json()).unwrap().faults().iter().any(|fault| fault.check.code == "PalaceMissing"));
    set.palaces.push(set.palaces[0].clone());
    assert!(reopen(&set.to_json()).unwrap_err().to_string().contains("the set has 15 palaces"));
}

#[test]
fn a_deeply_nested_value_is_exported() {
    let json =
        format!("[{}]", record(&format!(r#""requirements": [], "mine": {}{}"#, "[".repeat(200), "]".repeat(200))));
    let text = Pool::read(Source::new("pool.json", json.as_str())).unwrap().export(None).unwrap();
    assert_eq!(pool_of(&text).source().text(), json);
}
