//! Checks that the game can create each object: its actor exists, its section is read, and its model is loaded.

use roomwright_core::{Finding, checks, words};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::model::{
    Layer, SectionEntry, StageFile, Tag,
    catalogue::{GameActor, game_actor},
};

checks! {
    UNKNOWN_ACTOR = Warning UnknownActor "The game has no actor of an object's name."
        "The game creates nothing for such an object. It compares the first 7 bytes of the name, and letter case \
        matters. Correct the name. If your mod adds this actor, give it an entry in a table of actors, and name that \
        table in the option `actors`.";
    OBJECT_NEVER_CREATED = Warning ObjectNeverCreated "An object is in a section that the game does not read there."
        "In a room's root, outside any layer, the game creates only the objects of SOBJ and STAG. Move the object to \
        layer 0, which is always loaded.";
    MODEL_NOT_LOADED = Warning ModelNotLoaded "No ARCN list that is loaded with an object names the object's model."
        "ARCN lists the archives of models that a layer needs. An object that is moved or added to another layer needs \
        its model there: add the name with `edit PATH add ARCN name=MODEL layer=N`, and put the model's archive into \
        that layer's archive with `oarcadd` in a patch list. A .bzs does not say which model an actor has, so the \
        names are inferred from the game's files. A file without any ARCN is not checked.";
}

/// Searching for a similar name is slow, so only this many names in a file get a suggestion.
const MAX_SUGGESTIONS: usize = 16;

/// Reports each actor once for each layer and section.
pub fn check(file: &StageFile, stage_file: Option<&StageFile>) -> Vec<Finding> {
    let mut models = FxHashMap::<&[u8], Vec<Layer>>::default();
    for name in [file].into_iter().chain(stage_file).flat_map(|file| file.entries_where(|_, tag| tag == Tag::ARCN)) {
        let layers = models.entry(name.bytes).or_default();
        layers.extend(Some(name.address.layer).filter(|layer| !layers.contains(layer)));
    }
    let has_models = file.bzs.sections().any(|(_, section)| section.tag() == Tag::ARCN);
    let (mut findings, mut seen) = (Vec::new(), FxHashSet::default());
    for object in
        file.objects().filter(|object| seen.insert((object.address.layer, object.address.tag, object.name_bytes())))
    {
        if !file.actors.exists(object.name_bytes()) {
            let finding = object.located_finding(&UNKNOWN_ACTOR, "the game has no such actor".into());
            let meant = (findings.len() < MAX_SUGGESTIONS).then(|| file.actors.closest(&object.name())).flatten();
            findings
                .push(finding.remedy(meant.map_or("check the name".into(), |name| format!("did you mean `{name}`?"))));
        } else if file.ignores_objects(object.address.layer, object.address.tag) {
            let message = format!("the game ignores the objects of {} outside the layers", object.address.tag);
            findings.push(object.located_finding(&OBJECT_NEVER_CREATED, message).remedy("move them to layer 0"));
        } else if has_models {
            findings.extend(missing_model(&object, &models));
        }
    }
    findings
}

/// An actor may have several models, of which an object needs only some, so any one of them is enough.
fn missing_model(object: &SectionEntry, listed: &FxHashMap<&[u8], Vec<Layer>>) -> Option<Finding> {
    let (layer, name) = (object.address.layer, object.name());
    let known: Vec<&str> = game_actor(object.name_bytes()).into_iter().flat_map(GameActor::models).collect();
    // Many models have their actor's name.
    let models = || known.iter().copied().chain([&*name]);
    let layers_of = |model: &str| listed.get(model.as_bytes()).into_iter().flatten();
    if models().flat_map(layers_of).any(|&own| own == layer || own.is_always_loaded()) {
        return None;
    }
    let (model, message) = match models().find(|model| layers_of(model).next().is_some()) {
        Some(model) => {
            (model, format!("the model {model} is only in the ARCN of {}", words::list(layers_of(model), "and")))
        }
        None => (*known.first()?, format!("no ARCN names the model {}", words::list(&known, "or"))),
    };
    let remedy = format!("add it with `edit PATH add ARCN name={model} layer={}`", layer.key());
    Some(object.located_finding(&MODEL_NOT_LOADED, message).remedy(remedy))
}
