//! The tests of the command line, as one program.

mod adventure;
mod convert;
mod desk;
mod generate;
mod interruptions;
mod limits;
mod manual;
mod minimap;
mod names;
mod outputs;
mod pool;
mod server;
mod skyward;
mod studio;
