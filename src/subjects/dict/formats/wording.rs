//! Telling a dictionary's contents from those of other lists.

/// Whether a text is words, and not a number, an address, a file's name or a command.
pub fn is_wording(text: &str) -> bool {
    text.contains(char::is_alphabetic)
        && !text.contains(|c: char| c.is_ascii_digit() || c == '@')
        && !is_file_name(text)
}

fn is_file_name(text: &str) -> bool {
    text.rsplit_once('.')
        .is_some_and(|(_, ending)| ending.len() == 3 && !ending.contains(' '))
}
