//! Articles, plurals and lists.

pub fn with_article(noun: &str) -> String {
    let starts_with_vowel = noun.starts_with(['a', 'e', 'i', 'o']) || noun.starts_with("un");
    format!("{} {noun}", if starts_with_vowel { "an" } else { "a" })
}

/// `1 symbol`, `1,929 symbols`.
pub fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(phrases: &[String], conjunction: &str) -> String {
    match phrases {
        [] => String::new(),
        [only] => only.clone(),
        [most @ .., last] => format!("{} {conjunction} {last}", most.join(", ")),
    }
}

/// `a, b`, or `a, b and 7 more`: at most `most` of `names`, which are the first of `total`.
pub fn first_few(names: &[String], most: usize, total: usize) -> String {
    let shown = &names[..names.len().min(most)];
    let mut list = shown.join(", ");
    if total > shown.len() {
        list += &format!(" and {} more", total - shown.len());
    }
    list
}
