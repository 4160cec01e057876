use roomwright_zelda2::{
    Generator,
    palace::Figure,
    pool::{Need, Requirements, RoomRole},
    stats::{SetSample, StatsCollector},
};

use crate::palace_support::{BUILT_IN, changed, options};

#[test]
fn stats_add_up_and_explain_each_unused_room() {
    let rooms = BUILT_IN.rooms();
    let is_plain = |&index: &usize| {
        rooms[index].role() == RoomRole::Normal && rooms[index].linked_room_name.is_none() && !rooms[index].is_great()
    };
    let corridors: Vec<usize> =
        (0..rooms.len()).filter(is_plain).filter(|&index| rooms[index].exits().to_string() == "left, right").collect();
    let pool = changed(&BUILT_IN, |index, room| match corridors.iter().position(|&own| own == index) {
        Some(0) => room.tags = vec!["Expert".into()],
        Some(1) => room.requirements = Requirements(vec![vec![Need::REFLECT]]),
        Some(2) => room.connections = [0xFC; 4],
        Some(3) => room.name = "</svg><script>".into(),
        Some(5..) => room.enabled = false,
        _ => {}
    });
    let generator = Generator::new(&pool, options("")).unwrap();
    let sets: Vec<_> = (1..=30).map(|seed| generator.generate(seed).unwrap()).collect();
    let mut collector = StatsCollector::new(&pool, &generator);
    sets.iter().for_each(|set| collector.add(&SetSample::of(set)));
    let stats = collector.report();

    let palaces = || sets.iter().flat_map(|set| &set.palaces);
    assert_eq!((stats.sets, stats.sets_with_a_trap), (30, 0));
    assert_eq!(
        stats.rooms.iter().map(|room| room.uses).sum::<usize>(),
        palaces().map(|palace| palace.rooms.len()).sum::<usize>()
    );
    let spread = |name| stats.figures.iter().find(|spread| spread.figure == name).unwrap();
    assert_eq!(
        spread("loops").set.mean,
        palaces().map(|palace| palace.figures()[Figure::Loops]).sum::<usize>() as f64 / 30.0
    );
    assert_eq!(
        (spread("rooms").set.least, spread("rooms").set.median, spread("rooms").palaces[6].most),
        (181, 181, 55)
    );

    assert!(stats.rooms.iter().all(|room| room.why_never.is_some() == (room.uses == 0)));
    let why = |place: usize| stats.rooms[corridors[place]].why_never.clone().unwrap();
    assert!(why(0).contains("`Expert`") && why(1).contains("needs REFLECT"), "{} / {}", why(0), why(1));
    assert_eq!([why(2), why(5)], ["the room has no exit into the palace", "the room is not enabled"]);
    let corridor =
        stats.shapes.iter().find(|shape| shape.palaces == "regular" && shape.exits == ["left", "right"]).unwrap();
    assert!(corridor.is_short && corridor.layouts <= 2);

    assert!(stats.to_text(true).contains("</svg><script>"));
    let svg = stats.draw().into_scene().to_svg();
    assert!(svg.contains("&lt;/svg&gt;&lt;script&gt;") && !svg.contains("<script>"));
}

#[test]
fn an_option_that_removes_a_role_is_named_as_why_its_rooms_go_unused() {
    let generator = Generator::new(&BUILT_IN, options("thunderbird=removed item-rooms=0 fit-rom=false")).unwrap();
    let stats = StatsCollector::new(&BUILT_IN, &generator).report();
    for (role, option) in [(RoomRole::Thunderbird, "`thunderbird`"), (RoomRole::Item, "`item-rooms`")] {
        let index = BUILT_IN.rooms().iter().position(|room| room.role() == role).unwrap();
        assert!(stats.rooms[index].why_never.as_ref().unwrap().contains(option), "{:?}", stats.rooms[index]);
    }
}
