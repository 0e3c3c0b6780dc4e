//! Writes the JavaScript and TypeScript faces of a module, as `wasm-bindgen --target web` does.
//!
//! That command also holds a test runner and an HTTP client, and takes several times as long to compile.

use std::error::Error;

use wasm_bindgen_cli_support::Bindgen;

const USAGE: &str = "usage: whyalive-bindgen MODULE FOLDER NAME [--strip]";

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (module, folder, name, strips) = match arguments.as_slice() {
        [module, folder, name] => (module, folder, name, false),
        [module, folder, name, flag] if flag == "--strip" => (module, folder, name, true),
        _ => return Err(USAGE.into()),
    };
    Bindgen::new()
        .input_path(module)
        .out_name(name)
        .web(true)?
        .typescript(true)
        .omit_default_module_path(false)
        .demangle(!strips)
        .remove_name_section(strips)
        .remove_producers_section(strips)
        .generate(folder)?;
    Ok(())
}
