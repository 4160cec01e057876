//! Operations and options, parsed from what a person types.

use roomwright_core::{Assignment, Verb, arguments};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
enum Icon {
    /// A chest.
    Chest,
    /// A boss.
    Boss,
}

#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(tag = "operation", rename_all = "kebab-case")]
enum Operation {
    /// Place an icon
    PlaceIcon { x: u8, icon: Option<Icon>, key: Option<String> },
    /// Copy objects
    Copy {
        #[schemars(title = "N", extend("keyword" = true))]
        layer: Option<u8>,
        #[serde(default)]
        fields: Vec<Assignment>,
    },
    /// Add a line
    Add {
        #[schemars(extend("rest" = true))]
        line: String,
    },
    /// Remove objects
    #[schemars(extend("aliases" = ["delete"]))]
    Remove,
}

fn parse(line: &str) -> Result<Value, String> {
    let words: Vec<&str> = line.split(' ').collect();
    arguments::parse_operation::<Operation>(&words).map(|operation| json!(operation)).map_err(|error| error.to_string())
}

#[test]
fn help_comes_from_the_type() {
    let lines = arguments::operations::<Operation>().into_iter().map(|own| format!("{}: {}", own.usage(), own.help));
    let expected = [
        "place-icon X [chest|boss] [KEY]: Place an icon",
        "copy [layer=N] [FIELD=VALUE…]: Copy objects",
        "add LINE: Add a line",
        "remove: Remove objects",
    ];
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn words_fill_the_fields() {
    assert_eq!(parse("Place-Icon 3 BOSS"), Ok(json!({"operation": "place-icon", "x": 3, "icon": "boss", "key": null})));
    assert_eq!(parse("place-icon 3 map"), Ok(json!({"operation": "place-icon", "x": 3, "icon": null, "key": "map"})));
    assert_eq!(parse("copy x=1 Layer=2 y=3"), Ok(json!({"operation": "copy", "layer": 2, "fields": ["x=1", "y=3"]})));
    assert_eq!(parse("copy 2"), Ok(json!({"operation": "copy", "layer": 2, "fields": []})));
    assert_eq!(parse("add bricks 1,2"), Ok(json!({"operation": "add", "line": "bricks 1,2"})));
    assert_eq!(parse("delete"), Ok(json!({"operation": "remove"})));
}

#[test]
fn wrong_words_are_explained() {
    let message = |line| parse(line).unwrap_err();
    assert_eq!(message("remov"), "unknown operation `remov`; did you mean `remove`?");
    assert_eq!(message("place-icon 300"), "invalid value `300` for `x`: expected a whole number from 0 to 255");
    assert!(message("remove all").starts_with("wrong arguments; write `remove`"));
    assert!(message("add").starts_with("wrong arguments; write `add LINE`"));
    assert_eq!(message("copy banana"), "invalid assignment `banana`; write FIELD=VALUE");
}

#[test]
fn an_option_knows_its_verbs() {
    #[derive(Default, Deserialize, JsonSchema)]
    #[serde(default, rename_all = "kebab-case")]
    struct Options {
        /// One picture for each layer
        #[schemars(extend("verbs" = [Verb::Draw]))]
        each_layer: bool,
    }
    let [option] = &arguments::options::<Options>()[..] else { panic!("there is one option") };
    assert!(option.verbs().eq([Verb::Draw]) && option.value_name().is_none());
    assert!(arguments::parse_options::<Options>([("each-layer", "")]).unwrap().each_layer);
}
