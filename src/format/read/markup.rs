//! What forums, Markdown and e-mail put around a pattern.

/// The line without its wrapping, and whether it may close a code block.
pub(super) fn strip(line: &str) -> (&str, bool) {
    // Ctrl-Z ends a file from DOS, and NUL pads one.
    let text = line.trim_matches(|c: char| c.is_whitespace() || c == '\x1a' || c == '\0');
    let is_markup = |byte: u8| matches!(byte, b'>' | b'[' | b'`' | b'~');
    if !text.bytes().fold(false, |any, byte| any | is_markup(byte)) {
        return (text, false);
    }
    let mut text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '>');
    if text.starts_with("```") || text.starts_with("~~~") {
        let language = text.trim_start_matches(['`', '~']).trim_start();
        if language.chars().all(char::is_alphanumeric) {
            return (&text[..0], true);
        }
    }
    // A post may go on before and after the tags, on the same line.
    for _ in ["<pre>", "<code>"] {
        if !is_comment(text)
            && let Some((_, end)) = find_tag(text, "")
        {
            text = text[end..].trim_start();
        }
    }
    text = text.trim_start_matches('`').trim_start();
    if is_comment(text) {
        return (text, false);
    }
    let inside = find_tag(text, "/").map_or(text, |(start, _)| &text[..start]);
    let inside = inside.trim_end_matches('`');
    (inside.trim_end(), inside.len() < text.len())
}

/// In a comment, a tag is just more comment. MCell's `#L` lines hold cells.
fn is_comment(text: &str) -> bool {
    text.starts_with(['#', '!']) && !text.starts_with("#L ")
}

/// The start and end of the first tag such as `[code]`, `[code=rle]` or `<pre>`, if `slash` is
/// empty, or such as `[/code]` if it is not.
fn find_tag(text: &str, slash: &str) -> Option<(usize, usize)> {
    const LONGEST: usize = 100;
    text.match_indices(['[', '<']).find_map(|(start, _)| {
        let rest = text[start + 1..].strip_prefix(slash)?;
        let name = rest.bytes().take_while(u8::is_ascii_alphabetic).count();
        if !["code", "pre"]
            .iter()
            .any(|tag| rest[..name].eq_ignore_ascii_case(tag))
        {
            return None;
        }
        let end = rest
            .bytes()
            .take(LONGEST)
            .position(|byte| byte == b']' || byte == b'>')?;
        Some((start, text.len() - rest.len() + end + 1))
    })
}
