//! `fmt`: the usual order of fields and a value to a line, with every value and comment kept.

use std::sync::LazyLock;

use roomwright_core::{
    Changes, Input, Result, Source,
    json::{
        Comments, Ranged, ast, {self},
    },
};
use serde_json::{Value, json};

use super::{blueprint, contents::Contents, export, folder, folder::FileRole, load::is_links_file};
use crate::model::{ItemKind, relative_name};

/// Tidies a game's folder, one of its files, or an export.
pub(crate) fn fmt(input: Input<'_>) -> Result<Changes> {
    let mut changes = Changes::new();
    let mut rewrite = |source: &Source, role: Option<FileRole>| match role.and_then(Shape::of_file) {
        Some(shape) => tidy(source, shape).map(|text| changes.rewrite(source, &text)),
        None => Ok(()),
    };
    if input.files.is_folder(input.path) {
        for source in &Contents::read(input)?.sources {
            rewrite(source, FileRole::of(&relative_name(input.path, source.path())))?;
        }
    } else if let Some((_, role)) = folder::folder_of(input.files, input.path) {
        rewrite(&input.text()?, Some(role))?;
    } else {
        let source = input.text()?;
        changes.rewrite(&source, &export(&source)?);
    }
    Ok(changes)
}

/// An export's text, with the game's files in it tidied.
pub(crate) fn export(export: &Source) -> Result<String> {
    let mut files = export::unpack(export)?;
    for (name, bytes) in &mut files {
        if let Some(shape) = FileRole::of(name).and_then(Shape::of_file) {
            let source = Source::decode(export.path().join(&name), bytes)?;
            *bytes = source.encode(&tidy(&source, shape)?);
        }
    }
    Ok(export::repack(export, &files))
}

/// What an object is, which settles the order of its fields.
#[derive(Clone, Copy)]
enum Shape {
    Game,
    Phase,
    Goal,
    Map,
    Place,
    Inventory,
    Item,
    Character,
    Link,
    Trigger,
    /// A place or an item, by its `type`.
    Preset,
    /// A file that is one list, or the value of an unknown field.
    Other,
}

impl Shape {
    fn of_file(role: FileRole) -> Option<Self> {
        Some(match role {
            FileRole::Game => Self::Game,
            FileRole::Map => Self::Map,
            FileRole::Inventory => Self::Inventory,
            FileRole::Character => Self::Character,
            FileRole::Phase | FileRole::FallbackPhase => Self::Phase,
            FileRole::Presets | FileRole::Links | FileRole::Triggers => Self::Other,
            FileRole::Words => return None,
        })
    }

    fn of_field(field: &str) -> Self {
        match field.to_lowercase().as_str() {
            "playerstart" | "goal" | "checkpoint" | "endpoint" => Self::Goal,
            "items" | "gives" | "reveals" => Self::Item,
            "triggers" | "dialogue" => Self::Trigger,
            "links" => Self::Link,
            "presets" => Self::Preset,
            field if field == "places" || field.starts_with("default-") => Self::Place,
            _ => Self::Other,
        }
    }

    /// The usual order is that in which a blueprint is written.
    fn fields(self, object: &ast::Object<'_>) -> &'static [String] {
        static ORDERS: LazyLock<[Vec<String>; 10]> = LazyLock::new(|| {
            use blueprint::{Character, Game, Goal, Inventory, Item, Link, Map, Phase, Place, Trigger};
            // In the order of `Shape`.
            let blanks = [
                json!(Game::default()),
                json!(Phase::default()),
                json!(Goal::default()),
                json!(Map::default()),
                json!(Place::default()),
                json!(Inventory::default()),
                json!(Item::default()),
                json!(Character::default()),
                json!(Link::default()),
                json!(Trigger::default()),
            ];
            blanks.map(|blank: Value| blank.as_object().into_iter().flat_map(|fields| fields.keys().cloned()).collect())
        });
        let kind = json::property(object, "type").and_then(|kind| kind.value.as_string_lit());
        let is_item =
            kind.is_some_and(|kind| ItemKind::NAMES.iter().any(|name| name.eq_ignore_ascii_case(kind.value.trim())));
        let shape = match self {
            Self::Preset if is_item => Self::Item,
            Self::Preset => Self::Place,
            Self::Map if is_links_file(object) => Self::Other,
            shape => shape,
        };
        ORDERS.get(shape as usize).map_or(&[], Vec::as_slice)
    }
}

fn tidy(source: &Source, shape: Shape) -> Result<String> {
    let (tree, text, newline) = (json::parse(source)?, source.text(), source.newline());
    let first_indented = source
        .lines()
        .map(|span| &text[span])
        .find(|line| line.starts_with([' ', '\t']) && line.trim_start().starts_with('"'));
    let indent = if first_indented.is_some_and(|line| line.starts_with('\t')) { "\t" } else { "  " };
    let mut writer = Writer { text, indent, comments: Comments::of(source) };
    let (above, body) = (writer.comments.before(tree.start()), writer.value(&tree, shape, newline));
    let lines: Vec<&str> = above.into_iter().chain([body.as_str()]).chain(writer.comments.before(text.len())).collect();
    Ok(lines.join(newline) + newline)
}

struct Writer<'a> {
    text: &'a str,
    indent: &'static str,
    comments: Comments<'a>,
}

/// A field of an object, or an element of a list.
struct Member<'a, 'text> {
    start: usize,
    /// A field's name as typed, with its colon.
    label: String,
    value: &'a ast::Value<'text>,
    shape: Shape,
    rank: usize,
}

impl Writer<'_> {
    /// `margin` is the line break and the indentation of the line on which the value starts.
    fn value(&mut self, value: &ast::Value<'_>, shape: Shape, margin: &str) -> String {
        let (brackets, members): (_, Vec<Member<'_, '_>>) = match value {
            ast::Value::Object(object) => {
                let order = shape.fields(object);
                let members = object.properties.iter().map(|field| {
                    let name = field.name.as_str();
                    let place = order.iter().position(|known| known.eq_ignore_ascii_case(name));
                    let rank = if name == "$schema" { 0 } else { 1 + place.unwrap_or(order.len()) };
                    let label = format!("{}: ", &self.text[json::span(&field.name)]);
                    Member { start: field.start(), label, value: &field.value, shape: Shape::of_field(name), rank }
                });
                (["{", "}"], members.collect())
            }
            ast::Value::Array(list) => {
                let elements = list.elements.iter();
                (
                    ["[", "]"],
                    elements
                        .map(|value| Member { start: value.start(), label: String::new(), value, shape, rank: 0 })
                        .collect(),
                )
            }
            scalar => return self.text[json::span(scalar)].into(),
        };
        let inner = [margin, self.indent].concat();
        let ends = members.iter().skip(1).map(|next| next.start).chain([value.end()]);
        let with_comments = members.iter().zip(ends).map(|(member, next)| {
            let above = self.comments.before(member.value.start());
            let written = self.value(member.value, member.shape, &inner);
            (member, above, written, self.comments.after(member.value.end(), next))
        });
        let mut rows: Vec<_> = with_comments.collect();
        // The sort is stable, so the last of repeated fields is still the one that counts.
        rows.sort_by_key(|(member, ..)| member.rank);
        let mut body = String::new();
        for (place, (member, above, written, beside)) in rows.iter().enumerate() {
            body.extend(above.iter().flat_map(|&comment| [inner.as_str(), comment]));
            let comma = if place + 1 < rows.len() { "," } else { "" };
            body.extend([inner.as_str(), &member.label, written, comma, beside]);
        }
        body.extend(self.comments.before(value.end()).into_iter().flat_map(|comment| [inner.as_str(), comment]));
        [brackets[0], &body, if body.is_empty() { "" } else { margin }, brackets[1]].concat()
    }
}
