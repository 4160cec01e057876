//! `fmt`: fields in their declared order and one value on each line, with every value and comment kept.

use std::path::Path;

use roomwright_core::{
    Changes, Files, Result, Source,
    json::{self, Layout, ast},
};

use super::{
    contents::Contents,
    declaration::ObjectType,
    export,
    folder::{self, FileRole},
};
use crate::model::relative_name;

/// Formats a game's folder, one of its files, or an export.
pub(crate) fn format_path(files: &Files, path: &Path) -> Result<Changes> {
    let mut changes = Changes::new();
    if files.is_folder(path) {
        for source in &Contents::read(files, path)?.sources {
            changes.rewrite(source, &format_file(source, FileRole::of(&relative_name(path, source.path())))?);
        }
    } else {
        let source = files.text(path)?;
        let role = folder::folder_of(files, path).map(|(_, role)| role);
        changes.rewrite(&source, &if role.is_some() { format_file(&source, role)? } else { format_export(&source)? });
    }
    Ok(changes)
}

/// An export's text, with the game's files in it formatted.
pub(crate) fn format_export(export: &Source) -> Result<String> {
    let mut files = export::unpack(export)?;
    for (name, bytes) in files.iter_mut().filter(|(name, _)| FileRole::of(name).is_some()) {
        let source = Source::decode(export.path().join(&name), bytes)?;
        *bytes = source.encode(&format_file(&source, FileRole::of(name))?);
    }
    Ok(export::repack(export, &files))
}

fn format_file(source: &Source, role: Option<FileRole>) -> Result<String> {
    let Some(object_types @ [_, ..]) = role.map(FileRole::object_types) else { return Ok(source.text().into()) };
    let mut lines = source.lines().map(|span| &source.text()[span]);
    let first_indented = lines.find(|line| line.starts_with([' ', '\t']) && line.trim_start().starts_with('"'));
    let indent = if first_indented.is_some_and(|line| line.starts_with('\t')) { "\t" } else { "  " };
    json::format(source, DeclaredOrder(object_types), indent)
}

/// The layout of a value that holds objects of these types.
#[derive(Clone, Copy)]
struct DeclaredOrder(&'static [&'static ObjectType]);

impl Layout for DeclaredOrder {
    fn key_order(self, object: &ast::Object<'_>) -> impl Fn(&str) -> usize {
        let fields = if self.0.is_empty() { &[] } else { ObjectType::select(self.0, object).fields };
        move |key| match fields.iter().position(|field| field.key.eq_ignore_ascii_case(key)) {
            _ if key == "$schema" => 0,
            position => 1 + position.unwrap_or(fields.len()),
        }
    }

    fn under_key(self, key: &str) -> Self {
        Self(self.0.iter().find_map(|object| object.field(key)).map_or(&[], |field| field.object_types()))
    }
}
