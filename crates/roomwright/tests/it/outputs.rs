//! What every format's outputs have in common.

use crate::desk::Desk;

#[test]
fn an_output_replaces_an_earlier_one_and_never_a_file_of_the_games() {
    let desk = Desk::after("new pool .");
    for line in ["new adventure game", "new minimap Data", "new stage ."] {
        desk.run(line, 0);
    }
    for path in ["pool.json", "game/game.json", "Data/Dungeon/grotto_0.txt", "Stage/Meadow/Meadow_stg_l0.arc.LZ"] {
        let before = desk.bytes(path);
        assert!(desk.messages(&format!("export {path} -o {path}"), 1).contains("another kind of file"), "{path}");
        desk.run(&format!("convert game --to dot -o {path}"), 1);
        assert_eq!(desk.bytes(path), before);
        for _ in 0..2 {
            desk.run(&format!("export {path} -o {path}.text"), 0);
        }
    }
}
