//! The tests of the command line, as one program.

mod adventure;
mod convert;
mod generate;
mod git;
mod interruptions;
mod library;
mod limits;
mod manual;
mod minimap;
mod names;
mod outputs;
mod playing;
mod pool;
mod records;
mod rom_image;
mod server;
mod skyward;
mod studio;
mod test_dir;
mod writing;
