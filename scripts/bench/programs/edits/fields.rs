//! A WebAssembly library that reads a line of fields, which its host writes into a buffer.

static mut BUFFER: [u8; 256] = [0; 256];

#[unsafe(no_mangle)]
pub extern "C" fn buffer() -> *mut u8 {
    (&raw mut BUFFER).cast()
}

fn line(length: usize) -> &'static str {
    // SAFETY: the host calls one function at a time, and writes only between calls.
    let bytes = unsafe { std::slice::from_raw_parts(buffer(), length.min(256)) };
    std::str::from_utf8(bytes).unwrap_or_default()
}

#[unsafe(no_mangle)]
pub extern "C" fn count_words(length: usize) -> usize {
    line(length).split_whitespace().count() // or: line(length).split_ascii_whitespace().count()
}

#[unsafe(no_mangle)]
pub extern "C" fn is_shouted(length: usize) -> bool {
    line(length).chars().all(char::is_uppercase) // or: line(length).bytes().all(|byte| byte.is_ascii_uppercase())
}

#[unsafe(no_mangle)]
pub extern "C" fn amount(length: usize) -> f64 {
    line(length).parse::<f64>().unwrap_or(0.0) // or: line(length).parse::<u32>().unwrap_or(0).into()
}
