//! The tests of the command line, as one program.

mod adventure;
mod convert;
mod desk;
mod generate;
mod manual;
mod minimap;
mod outputs;
mod pool;
mod skyward;
mod studio;
