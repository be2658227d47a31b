//! Marks that mean one thing or another depending on the whole file: dashes, tabs and commas.

use super::line::{Line, is_hard};
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::wording::some_of;

/// Settles each, and says whether commas are decimal marks.
pub fn settle(lines: &mut [Line]) -> Result<bool> {
    let is_dash = |line: &Line, at: usize| {
        line.scores
            .get(at)
            .is_some_and(|span| ["-", "--", "–", "—"].contains(&line.at(span)))
    };
    // A dash after every name divides; one here and there is a blank.
    if scored(lines).all(|line| is_dash(line, 0) && !is_hard(line.lead())) {
        for line in lines.iter_mut() {
            line.scores = (0..line.scores.len())
                .filter(|&at| !is_dash(line, at))
                .map(|at| line.scores[at].clone())
                .collect();
        }
    }
    settle_tabs(lines)?;
    let has_decimal_commas = has_decimal_commas(lines)?;
    if has_decimal_commas {
        lines.iter_mut().for_each(Line::join_decimal_commas);
    }
    Ok(has_decimal_commas)
}

/// A dash that touches a number may only divide. After every name it is refused, and where it is rarer, reported.
pub fn check_minus_signs(lines: &[Line], sheet: &mut Sheet) -> Result<()> {
    const DASHES: [char; 4] = ['-', '−', '–', '—'];
    let is_negative =
        |text: &str| text.starts_with(DASHES) && text.contains(|c: char| c.is_ascii_digit());
    let all_start_so = scored(lines).all(|line| line.at(&line.scores[0]).starts_with(DASHES));
    let mut doubtful = Vec::new();
    for line in scored(lines) {
        let first = line.at(&line.scores[0]);
        if all_start_so && is_negative(first) && !is_hard(line.lead()) {
            return Err(Error::new(format!(
                "the dash in \"{first:.40}\" could be a minus sign or could only divide"
            ))
            .at_line(line.number)
            .hint("put a space after a dash that divides, or a comma before a score below zero"));
        }
        let mut scores = std::iter::once(line.lead())
            .chain(line.gaps())
            .zip(&line.scores);
        if scores.any(|(gap, span)| is_negative(line.at(span)) && (all_start_so || !is_hard(gap))) {
            doubtful.push(format!("line {}", line.number));
        }
    }
    sheet.warnings.extend(
        (!doubtful.is_empty())
            .then(|| format!("took a dash for a minus sign on {}", some_of(&doubtful))),
    );
    let ends_in_a_score = |line: &Line| {
        line.name().rsplit_once(DASHES).is_some_and(|(name, end)| {
            name.ends_with(char::is_lowercase) && end.parse::<u8>().is_ok()
        })
    };
    if let Some(line) = lines.first().filter(|_| lines.iter().all(ends_in_a_score)) {
        sheet.warnings.push(format!(
            "took \"{:.40}\" for a name; put spaces round a dash that divides",
            line.name()
        ));
    }
    Ok(())
}

fn scored(lines: &[Line]) -> impl Iterator<Item = &Line> + Clone {
    lines.iter().filter(|line| !line.scores.is_empty())
}

/// Two tabs are a blank cell if that makes the rows line up, and padding if they line up without it.
fn settle_tabs(lines: &mut [Line]) -> Result<()> {
    let is_tabbed_blank = |line: &Line, span: &std::ops::Range<usize>| {
        span.is_empty() && line.text[span.start..].starts_with('\t')
    };
    let blanks = |line: &Line| {
        line.scores
            .iter()
            .filter(|span| is_tabbed_blank(line, span))
            .count()
    };
    let Some(doubtful) = lines.iter().find(|line| blanks(line) > 0) else {
        return Ok(());
    };
    let agree =
        |count: &dyn Fn(&Line) -> usize| scored(lines).all(|line| count(line) == count(doubtful));
    if agree(&|line| line.text.matches('\t').count()) && lines.len() > 1 && !agree(&blanks) {
        return Ok(());
    }
    let is_padded = |line: &Line| is_tabbed_blank(line, &line.scores[0]);
    if !scored(lines).any(is_padded)
        && scored(lines).any(|line| line.scores.len() > 1 && blanks(line) == 0)
    {
        return Ok(());
    }
    if !agree(&|line| line.scores.len() - blanks(line)) && !agree(&blanks) {
        return Err(
            Error::new("two tabs here could be a blank score or only spacing")
                .at_line(doubtful.number)
                .hint("write - for a blank, or use one tab"),
        );
    }
    for line in lines {
        line.scores = line
            .scores
            .iter()
            .filter(|span| !is_tabbed_blank(line, span))
            .cloned()
            .collect();
    }
    Ok(())
}

/// `12,5 14` has a decimal comma and `50,90` a dividing one. What divides the file's other scores tells which.
fn has_decimal_commas(lines: &[Line]) -> Result<bool> {
    let has_bare = |line: &&Line| line.gaps().any(|gap| gap == ",");
    let is_quoted_pair = |line: &&Line| {
        let fraction = line
            .scores
            .first()
            .and_then(|only| line.at(only).split_once(','))
            .map(|(_, fraction)| fraction);
        fraction.is_some_and(|digits| !is_usual_fraction(digits))
    };
    if let Some(line) = lines
        .iter()
        .find(is_quoted_pair)
        .filter(|_| lines.iter().all(|line| line.scores.len() <= 1))
    {
        return Err(doubtful_comma(line));
    }
    let Some(first) = lines.iter().find(has_bare) else {
        return Ok(false);
    };
    let all = || scored(lines);
    let is_list = |line: &Line| {
        line.lead().contains([',', '['])
            || line
                .gaps()
                .zip(line.gaps().skip(1))
                .any(|pair| pair == (",", ","))
            || line.scores.iter().any(|span| line.at(span).contains('.'))
    };
    let divides_otherwise = |line: &Line| line.gaps().any(|gap| !gap.contains(','));
    let fractions = || {
        all().flat_map(|line| {
            line.gaps()
                .zip(&line.scores[1..])
                .filter(|(gap, _)| *gap == ",")
                .map(|(_, span)| line.at(span))
        })
    };
    let are_usual_fractions = fractions().all(is_usual_fraction);
    let is_celled = all().all(|line| line.lead().contains([';', '\t', '|']));
    let is_sure = match (all().any(is_list), all().any(divides_otherwise)) {
        (true, false) => return Ok(false),
        (true, true) if all().all(|line| line.lead().contains(',')) => return Ok(false),
        (true, true) => false,
        (false, true) => {
            is_celled || all().filter(has_bare).any(divides_otherwise) || are_usual_fractions
        }
        (false, false) if is_celled => are_usual_fractions,
        (false, false) => {
            let is_mixed = all()
                .filter(has_bare)
                .any(|line| line.gaps().any(|gap| gap != ","));
            if !(fractions().all(|digits| digits == "5") || (is_mixed && are_usual_fractions)) {
                return Ok(false);
            }
            false
        }
    };
    if is_sure {
        Ok(true)
    } else {
        Err(doubtful_comma(first))
    }
}

fn is_usual_fraction(digits: &str) -> bool {
    (digits.len() == 1 && digits != "0") || ["25", "75"].contains(&digits)
}

fn doubtful_comma(line: &Line) -> Error {
    Error::new("a comma here could be a decimal mark or could divide two scores")
        .at_line(line.number)
        .hint("write decimals with a dot, and a space after each comma that divides")
}
