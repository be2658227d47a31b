//! Finding what divides a table's cells.

/// One ASCII character.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Separator(u8);

impl Separator {
    pub const TAB: Self = Self(b'\t');
    pub const SEMICOLON: Self = Self(b';');
    pub const PIPE: Self = Self(b'|');
    pub const COMMA: Self = Self(b',');

    /// The comma comes last, as it is the likeliest to stand inside a name or a number.
    const COMMON: [Self; 4] = [Self::TAB, Self::SEMICOLON, Self::PIPE, Self::COMMA];

    pub fn new(character: char) -> Option<Self> {
        u8::try_from(character)
            .ok()
            .filter(|&byte| byte.is_ascii() && byte != b'"')
            .map(Self)
    }

    pub fn as_char(self) -> char {
        self.0.into()
    }

    pub(super) fn byte(self) -> u8 {
        self.0
    }

    /// Excel's `sep=;` line.
    pub(super) fn declared_by(line: &str) -> Option<Self> {
        let (word, rest) = line.trim_matches('"').split_at_checked(4)?;
        let first = rest
            .chars()
            .next()
            .filter(|_| word.eq_ignore_ascii_case("sep="))?;
        Self::new(first).filter(|_| rest.chars().all(|c| c == first) && !first.is_alphanumeric())
    }

    /// The separator that runs through the text below any title lines.
    pub fn of(text: &str) -> Option<Self> {
        if let Some(declared) = text.lines().next().and_then(Self::declared_by) {
            return Some(declared);
        }
        let records = separators_by_record(text);
        let holding = |which: usize| records.iter().filter(|found| found[which]).count();
        let runs_through = |&which: &usize| {
            let titles = records.iter().take_while(|found| !found[which]).count();
            let body = records.len() - titles;
            body > titles.min(4) && body * 2 >= titles && holding(which) * 10 >= body * 9
        };
        let commonest = || {
            (0..4)
                .rev()
                .max_by_key(|&which| holding(which))
                .filter(|&which| holding(which) * 2 >= records.len().max(1))
        };
        (0..4)
            .find(runs_through)
            .or_else(commonest)
            .map(|which| Self::COMMON[which])
    }
}

/// For each record that isn't blank, which of the common separators it has outside quotes.
fn separators_by_record(text: &str) -> Vec<[bool; 4]> {
    let (mut records, mut found, mut in_quotes) = (Vec::new(), [false; 4], false);
    for line in text.lines().filter(|line| !line.trim().is_empty()) {
        // A tab that only trails or indents divides nothing, unless tabs stand within other lines too.
        let mut may_open = true;
        for byte in line.trim().bytes() {
            if byte == b'"' {
                (in_quotes, may_open) = (!in_quotes && may_open, in_quotes);
            } else if !in_quotes {
                let which = Separator::COMMON
                    .iter()
                    .position(|separator| separator.0 == byte);
                which.inspect(|&which| found[which] = true);
                may_open = which.is_some() || (may_open && byte == b' ');
            }
        }
        found[0] |= line.contains('\t') && records.iter().any(|earlier: &[bool; 4]| earlier[0]);
        if !in_quotes {
            records.push(std::mem::take(&mut found));
        }
    }
    records.extend(in_quotes.then_some(found));
    records
}
