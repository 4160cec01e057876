use roomwright_core::Verbs;
use roomwright_skyward::StageFormat;

use crate::support::*;

fn names(bench: &Bench) -> Vec<String> {
    StageFormat::draw(&bench.input()).unwrap().pictures.into_iter().map(|picture| picture.name).collect()
}

fn svg(bench: &Bench) -> String {
    StageFormat::draw(&bench.input()).unwrap().into_scene().to_svg()
}

fn keys(svg: &str) -> Vec<String> {
    svg.split("data-key=\"").skip(1).map(|rest| rest[..rest.find('"').unwrap()].replace("&amp;", "&")).collect()
}

#[test]
fn the_options_choose_the_pictures() {
    let example = Bench::example;
    assert_eq!(names(&example()), ["exits", "Grotto", "Meadow"]);
    assert_eq!(names(&example().with("exits", "")), ["exits"]);
    assert_eq!(names(&example().with("stage", "grotto").with("room", "1")), ["Grotto room 1"]);
    assert_eq!(
        names(&example().with("stage", "Meadow").with("each-layer", "")),
        ["Meadow layer 0", "Meadow layer 1", "Meadow layer 2"]
    );
    assert_eq!(names(&example().with("flag", "12")), ["Grotto"]);
    assert_fails(StageFormat::draw(&example().with("stage", "Medow").input()), "did you mean `Meadow`?");
}

#[test]
fn each_key_selects_its_own_row() {
    let meadow = Bench::example().with("stage", "Meadow");
    let rows: Vec<_> = keys(&svg(&meadow)).iter().map(|key| Bench::example().list(key)).collect();
    assert!(rows.iter().all(|selected| selected.len() == 1));
    for section in ["OBJ", "OBJS", "STAG", "AREA", "PATH", "PNT", "PLY"] {
        assert!(rows.iter().any(|selected| selected[0]["section"] == section), "{section}");
    }
    let exits = keys(&svg(&Bench::example().with("exits", "")));
    assert_eq!(exits, ["stage=Grotto&section=SCEN&name=Meadow", "stage=Grotto", "stage=Meadow"]);
}

#[test]
fn objects_stand_at_the_game_s_own_coordinates() {
    assert!(
        svg(&Bench::room("SOBJ: [{name: A, posx: -1234.5, posy: 9, posz: 678}]")).contains("translate(-1234.5 678)")
    );
}

#[test]
fn a_layer_is_drawn_with_what_is_always_loaded() {
    let picture = svg(&Bench::example().with("stage", "Meadow").with("layer", "2"));
    assert_eq!(["Npckyu1", "saveObj", "SwWall"].map(|actor| picture.contains(actor)), [true, true, false]);
}

#[test]
fn a_flag_s_objects_are_ringed() {
    assert_eq!(svg(&Bench::example().with("flag", "Meadow:4")).matches(r#"r="11""#).count(), 2);
}

#[test]
fn odd_names_and_numbers_stay_harmless() {
    let picture = svg(&Bench::room(
        "SOBJ: [{name: '<b>&'}, {name: A, posx: 'hex:7FC00000'}, {name: B, posx: 3e38}], AREA: [{sizex: 9e7, \
        sizez: 9e7}]",
    ));
    assert!(picture.contains("&lt;b&gt;&amp;") && !picture.contains("<b>") && !picture.contains("NaN"));
    assert!(svg(&Bench::room("")).contains("0 objects"));
}

#[test]
fn far_objects_bring_a_close_up_of_the_rest() {
    let town: String = (0..50).map(|step| format!("{{name: A, posx: {}}}, ", step * 100)).collect();
    assert_eq!(names(&Bench::room(&format!("SOBJ: [{town}]"))), ["Test room 0"]);
    assert_eq!(
        names(&Bench::room(&format!("SOBJ: [{town} {{name: B, posz: 90000}}]"))),
        ["Test room 0 close-up", "Test room 0"]
    );
}
