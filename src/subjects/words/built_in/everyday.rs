//! How everyday a word is, from the number of times that WordNet's tagged texts use it.
//!
//! The list holds the words of ENABLE that were tagged at least once. An inflected form has the
//! count of its base. Pronouns, articles and the like, which WordNet leaves out, count as 1,000.
//! Offensive senses are not counted.

use std::sync::LazyLock;

use super::table::PackedTable;

static COUNTS: LazyLock<PackedTable> =
    LazyLock::new(|| PackedTable::open(include_bytes!("../../../../data/words/everyday.table")));

/// Every word with its tagged count, in lower case and alphabetical order.
pub fn words() -> impl Iterator<Item = (&'static str, u32)> {
    COUNTS
        .entries()
        .filter_map(|(word, count)| Some((word, count.parse().ok()?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count(wanted: &str) -> u32 {
        let found = words().find(|&(word, _)| word == wanted);
        found.map_or(0, |(_, count)| count)
    }

    #[test]
    fn common_words_count_for_more_than_rare_ones() {
        assert!(count("the") >= 1000);
        assert!(count("houses") > count("hammer"));
        assert!(count("hammer") > 0);
        assert_eq!(count("qat"), 0);
        assert_eq!(count("shit"), 0);
    }
}
