//! Stub libraries: text that lists what the host provides, and what each of those needs exported in return.
//! See `StubFile::parse` in lld's wasm/InputFiles.cpp.

pub const MAGIC: &[u8] = b"#STUB";

pub struct Stub<'a> {
    pub import: &'a str,
    pub needs: Vec<&'a str>,
}

/// Empty if the file is no stub library.
pub fn read(file: &[u8]) -> Vec<Stub<'_>> {
    if !file.starts_with(MAGIC) {
        return Vec::new();
    }
    let lines = file.split(|&byte| byte == b'\n');
    let lines = lines.filter_map(|line| str::from_utf8(line.trim_ascii()).ok());
    lines
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .map(read_line)
        .collect()
}

fn read_line(line: &str) -> Stub<'_> {
    let (import, needs) = line.split_once(':').unwrap_or((line, ""));
    let needs = needs.split(',').map(str::trim).filter(|name| !name.is_empty());
    Stub {
        import: import.trim(),
        needs: needs.collect(),
    }
}
