//! Minimaps, through the library.

mod building;
mod cancelling;
mod check_messages;
mod corpus;
mod derive;
mod drawing;
mod editing;
mod evidence;
mod export;
mod folder_checks;
mod limits;
mod maps;
mod mods;
mod one_file;
mod properties;
mod saved_forms;
mod support;
mod tables;
