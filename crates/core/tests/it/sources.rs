//! Text as people save it, and JSON as they type it.

use roomwright_core::{Changes, Source, Splice, json};

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
}

#[test]
fn an_edit_keeps_the_encoding_and_every_other_byte() {
    let saved: [fn(&str) -> Vec<u8>; 4] = [
        |text| text.into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
        |text| utf16(text, u16::to_be_bytes),
    ];
    for save in saved {
        let source = Source::decode("file", &save("é one\r\ntwo\r\n")).unwrap();
        assert_eq!((source.text(), source.newline()), ("é one\r\ntwo\r\n", "\r\n"));
        let mut changes = Changes::new();
        changes.splice(&source, [Splice::new(8..11, "2"), Splice::new(3..6, "1")]);
        assert_eq!(changes.get("file"), Some(&save("é 1\r\n2\r\n")[..]));
    }
}

#[test]
fn any_line_end_ends_a_line() {
    let source = Source::new("file", "a\nb\r\n\rc\n");
    assert_eq!(source.lines().map(|span| &source.text()[span]).collect::<Vec<_>>(), ["a", "b", "", "c"]);
    assert_eq!([0, 2, 4, 6].map(|offset| source.line_of(offset)), [1, 2, 2, 4]);
}

#[test]
fn bytes_that_are_no_text_are_refused_with_their_line() {
    let error = roomwright_core::Error::from(Source::decode("file", b"one\ncaf\xE9\n").unwrap_err());
    assert_eq!(error.to_string(), "file:2: this is not UTF-8 text; save the file as UTF-8");
}

#[test]
fn json_may_have_comments_and_trailing_commas_but_no_missing_ones() {
    let parse = |text: &str| json::parse(&Source::new("file", text)).map(|_| ()).map_err(|error| error.to_string());
    assert_eq!(parse("// note\n[1, /* two */ 2,]"), Ok(()));
    assert!(parse("[1,\n2 3]").unwrap_err().starts_with("file:2: not valid JSON"));
    assert!(parse(" ").unwrap_err().contains("holds no JSON"));
    assert!(parse(&"[".repeat(100_000)).unwrap_err().contains("limit of 512"));
}
