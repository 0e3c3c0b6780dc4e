//! Suggestions for a misspelt word.

/// The candidate that `word` most likely misspells, if any is close.
pub fn nearest<S: AsRef<str>>(word: &str, candidates: impl IntoIterator<Item = S>) -> Option<S> {
    // The distance is quadratic in the length, and nobody types a name longer than this.
    const LONGEST: usize = 300;
    let allowed = (word.len() / 3).clamp(1, 3);
    let distance = |candidate: &str| {
        let comparable = word.len() <= LONGEST && candidate.len().abs_diff(word.len()) <= allowed;
        comparable
            .then(|| strsim::osa_distance(word, candidate))
            .filter(|&edits| edits <= allowed)
    };
    let scored = candidates
        .into_iter()
        .filter_map(|candidate| Some((distance(candidate.as_ref())?, candidate)));
    scored
        .min_by_key(|&(edits, _)| edits)
        .map(|(_, candidate)| candidate)
}
