//! Saying in words how a pupil's line departs from the right one.

const MOST_WORDS_QUOTED: usize = 6;
const MOST_CHARACTERS_QUOTED: usize = 60;
/// Lines that share more than this part of their letter pairs are attempts at the same line.
const LEAST_LIKENESS: f64 = 0.5;

/// The place where two texts first differ. The lines have single spaces between their words.
pub struct LineFault<'a> {
    /// The number of the given line in the pupil's file.
    pub number: usize,
    pub given: &'a str,
    pub next_given: Option<&'a str>,
    pub wanted: &'a str,
    pub next_wanted: Option<&'a str>,
}

impl LineFault<'_> {
    pub fn describe(&self) -> String {
        let number = self.number;
        if let Some(second_line) = self.fused_second_line() {
            let start = quote_start(second_line);
            return format!("line {number} runs two lines together, at {start}");
        }

        let given = quote_start(self.given);
        let wanted = quote_start(self.wanted);
        let wanted_comes_next = self.next_given == Some(self.wanted);
        let given_belongs_next = self.next_wanted == Some(self.given);
        if wanted_comes_next && given_belongs_next {
            return format!("line {number} is out of order: {given}");
        }
        if wanted_comes_next {
            return extra_line(number, self.given);
        }
        if given_belongs_next {
            return format!("{wanted} is missing before line {number}");
        }
        if !are_alike(self.given, self.wanted) {
            return format!("line {number} is {given}, should be {wanted}");
        }
        self.describe_first_wrong_word()
    }

    /// What follows the wanted line on the given one, if that starts with the next wanted line.
    fn fused_second_line(&self) -> Option<&str> {
        let rest = self.given.strip_prefix(self.wanted)?.trim();
        if rest.starts_with(self.next_wanted?) {
            Some(rest)
        } else {
            None
        }
    }

    fn describe_first_wrong_word(&self) -> String {
        let number = self.number;
        let pairs = self.given.split(' ').zip(self.wanted.split(' '));
        let right_words = pairs.take_while(|(given, wanted)| given == wanted).count();
        let given = after_words(self.given, right_words).map(quote_start);
        let wanted = after_words(self.wanted, right_words).map(quote_start);
        match (given, wanted) {
            (Some(given), Some(wanted)) => format!("line {number} has {given}, should be {wanted}"),
            (Some(given), None) => format!("line {number} should end before {given}"),
            (None, wanted) => format!("line {number} stops before {}", wanted.unwrap_or_default()),
        }
    }
}

pub fn extra_line(number: usize, line: &str) -> String {
    format!("line {number} should not be there: {}", quote_start(line))
}

pub fn are_alike(one: &str, other: &str) -> bool {
    strsim::sorensen_dice(&one.to_lowercase(), &other.to_lowercase()) > LEAST_LIKENESS
}

/// The first few words of a line, in quotes.
pub fn quote_start(line: &str) -> String {
    let words: Vec<&str> = line.split(' ').take(MOST_WORDS_QUOTED).collect();
    let words = words.join(" ");
    let start: String = words.chars().take(MOST_CHARACTERS_QUOTED).collect();
    if start.len() < line.len() {
        format!("\"{start}...\"")
    } else {
        format!("\"{start}\"")
    }
}

/// What is left of a line after so many words, if anything is.
fn after_words(line: &str, count: usize) -> Option<&str> {
    line.splitn(count + 1, ' ').nth(count)
}
