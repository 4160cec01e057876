//! A folder of pictures.

use std::path::Path;

use roomwright_core::{
    Changes,
    scene::{Drawing, Node, Picture, Scene},
};

fn parts_of(count: usize, bytes_each: usize) -> Vec<Changes> {
    let picture = |number: usize| {
        let mut scene = Scene::new(10.0, 10.0);
        scene.add(Node::text(0.0, 0.0, 9.0, format!("number {number} {}", "x".repeat(bytes_each))));
        Picture { name: format!("p{number}"), title: String::new(), caption: String::new(), scene }
    };
    let mut parts = Vec::new();
    let mut keep = |part| {
        parts.push(part);
        Ok(())
    };
    Drawing::write("All".into(), (0..count).map(picture), Path::new("out"), 1.0, &mut keep).unwrap();
    parts
}

#[test]
fn only_a_very_large_folder_comes_in_parts_and_its_page_links_to_the_pictures() {
    for (count, bytes_each, is_large) in [(0, 1, false), (300, 1, false), (3, 3 << 20, false), (450, 50_000, true)] {
        let parts = parts_of(count, bytes_each);
        let text = |name: &str| str::from_utf8(parts.iter().find_map(|part| part.get(name)).unwrap()).unwrap();
        assert_eq!((parts.len() > 1, text("out/index.html").contains(r#"src="p0.svg""#)), (is_large, is_large));
        assert_eq!(parts.iter().map(Changes::len).sum::<usize>(), count + 1);
        assert!((0..count).all(|number| text(&format!("out/p{number}.svg")).contains(&format!("number {number} "))));
    }
}
