//! Sorts a module's functions by name. Copies of one generic function then lie together, and compress much better.

use std::{collections::HashMap, convert::Infallible};

use anyhow::Result;
use wasm_encoder::{
    CodeSection, FunctionSection, Module,
    reencode::{Error, Reencode},
};
use wasmparser::{
    CodeSectionReader, CustomSectionReader, FunctionSectionReader, KnownCustom, Name, Parser, Payload, TypeRef,
};

/// The same module in the new order, without its names and other custom sections.
pub fn sorted_by_name(wasm: &[u8]) -> Result<Vec<u8>> {
    let (mut imported, mut defined, mut names) = (0, 0, HashMap::new());
    for payload in Parser::new(0).parse_all(wasm) {
        match payload? {
            Payload::ImportSection(imports) => {
                for import in imports.into_imports() {
                    imported += u32::from(matches!(import?.ty, TypeRef::Func(_)));
                }
            }
            Payload::FunctionSection(functions) => defined = functions.count(),
            Payload::CustomSection(section) => {
                let KnownCustom::Name(parts) = section.as_known() else { continue };
                for part in parts {
                    let Name::Function(functions) = part? else { continue };
                    names =
                        functions.into_iter().map(|it| it.map(|it| (it.index, it.name))).collect::<Result<_, _>>()?;
                }
            }
            _ => {}
        }
    }
    let mut order: Vec<u32> = (0..defined).collect();
    // A name ends in a hash, which says nothing about the code.
    order.sort_by_key(|own| names.get(&(imported + own)).map(|name| name.rsplit_once("::h").map_or(*name, |it| it.0)));
    let mut new_indexes: Vec<u32> = (0..imported + defined).collect();
    (imported..).zip(&order).for_each(|(new, own)| new_indexes[(imported + own) as usize] = new);

    let mut module = Module::new();
    Reordering { order, new_indexes }.parse_core_module(&mut module, Parser::new(0), wasm)?;
    Ok(module.finish())
}

struct Reordering {
    /// The module's own functions, by their old positions.
    order: Vec<u32>,
    /// For each old index, imported functions included.
    new_indexes: Vec<u32>,
}

impl Reencode for Reordering {
    type Error = Infallible;

    fn function_index(&mut self, old: u32) -> Result<u32, Error> {
        Ok(self.new_indexes[old as usize])
    }

    fn parse_function_section(&mut self, new: &mut FunctionSection, old: FunctionSectionReader) -> Result<(), Error> {
        let types: Vec<u32> = old.into_iter().collect::<Result<_, _>>()?;
        self.order.iter().for_each(|&own| _ = new.function(types[own as usize]));
        Ok(())
    }

    fn parse_code_section(&mut self, new: &mut CodeSection, old: CodeSectionReader) -> Result<(), Error> {
        let bodies: Vec<_> = old.into_iter().collect::<Result<_, _>>()?;
        self.order.clone().into_iter().try_for_each(|own| self.parse_function_body(new, bodies[own as usize].clone()))
    }

    fn parse_custom_section(&mut self, _: &mut Module, _: CustomSectionReader) -> Result<(), Error> {
        Ok(())
    }
}
