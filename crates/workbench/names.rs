//! Matching the names that users type.

/// A name without its case and without what only parts its words: `Day & Night` is `daynight`.
///
/// Other punctuation stays, since `Conway++` and `Conway--` are rules of their own.
pub(crate) fn key(name: &str) -> String {
    let name = name.trim();
    let words = name.trim_end_matches('-');
    let kept = words.chars().filter(|&c| !c.is_whitespace() && !"-_&'’.".contains(c));
    kept.flat_map(char::to_lowercase).chain(name[words.len()..].chars()).collect()
}

/// "did you mean …?" with up to three names that resemble the typed one, the nearest first.
pub(crate) fn suggest<S: AsRef<str>>(
    typed: &str,
    names: impl IntoIterator<Item = S>,
) -> Option<String> {
    let typed: String = key(typed).chars().take(100).collect();
    let likeness = |name: &str| {
        let name = key(name);
        let nested =
            typed.len().min(name.len()) >= 3 && (name.contains(&typed) || typed.contains(&name));
        strsim::normalized_damerau_levenshtein(&typed, &name).max(if nested { 0.6 } else { 0.0 })
    };
    let mut near: Vec<_> = (names.into_iter())
        .map(|name| (likeness(name.as_ref()), format!("`{}`", name.as_ref())))
        .filter(|&(likeness, _)| likeness >= 0.6)
        .collect();
    near.sort_by(|a, b| b.0.total_cmp(&a.0));
    let near: Vec<_> = near.into_iter().take(3).map(|(_, name)| name).collect();
    Some(match near.split_last()? {
        (only, []) => format!("did you mean {only}?"),
        (last, rest) => format!("did you mean {} or {last}?", rest.join(", ")),
    })
}

/// The start of a user's text, short enough to quote in a message.
pub(crate) fn abridge(text: &str) -> String {
    match text.char_indices().nth(60) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
