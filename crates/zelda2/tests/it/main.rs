//! The tests of this crate, as one program.

mod assembly;
// mod build;
mod built_in;
mod checks;
mod draw;
mod edit;
mod generate;
mod import;
mod limits;
mod locks;
mod mirror;
mod options;
mod palace_check_messages;
mod palace_draw;
mod palace_support;
mod pool;
mod pool_support;
mod records;
mod rom;
mod rom_reader;
mod sets;
mod stats;
mod stored;
mod styles;
mod test_pool;
mod text;
