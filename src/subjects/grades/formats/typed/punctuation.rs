//! Marks that mean one thing or another depending on the whole file: dashes, tabs and commas.

use super::line::{Line, most_scores, scored};
use super::tokens::{Span, is_hard};
use crate::base::error::{Error, Result};
use crate::subjects::grades::formats::sheet::Sheet;
use crate::subjects::grades::wording::some_of;

const DASHES: [char; 4] = ['-', '−', '–', '—'];

/// Settles each, and says whether commas are decimal marks.
pub fn settle(lines: &mut [Line]) -> Result<bool> {
    // A dash after every name divides; one here and there is a blank.
    if scored(lines).all(|line| is_a_dash(line.first_score()) && !line.is_punctuated()) {
        drop_scores(lines, |text, span| is_a_dash(&text[span.clone()]));
    }
    if are_double_tabs_padding(lines)? {
        drop_scores(lines, is_between_tabs);
    }
    let has_decimal_commas = has_decimal_commas(lines)?;
    if has_decimal_commas {
        for line in lines {
            line.join_decimal_commas();
        }
    }
    Ok(has_decimal_commas)
}

fn is_a_dash(text: &str) -> bool {
    ["-", "--", "–", "—"].contains(&text)
}

fn drop_scores(lines: &mut [Line], is_unwanted: fn(&str, &Span) -> bool) {
    for line in lines {
        line.scores.retain(|span| !is_unwanted(&line.text, span));
    }
}

/// A dash that touches a number may only divide. After every name it is refused, and where it is
/// rarer, reported.
pub fn check_minus_signs(lines: &[Line], sheet: &mut Sheet) -> Result<()> {
    let all_start_so = scored(lines).all(|line| line.first_score().starts_with(DASHES));
    let mut doubtful = Vec::new();
    for line in scored(lines) {
        let first = line.first_score();
        if all_start_so && is_negative(first) && !line.is_punctuated() {
            let cause =
                format!("the dash in \"{first:.40}\" could be a minus sign or could only divide");
            let hint =
                "put a space after a dash that divides, or a comma before a score below zero";
            return Err(Error::new(cause).at_line(line.number).hint(hint));
        }
        let gaps = std::iter::once(line.lead()).chain(line.gaps());
        let mut scores = gaps.zip(line.score_texts());
        if scores.any(|(gap, score)| is_negative(score) && (all_start_so || !is_hard(gap))) {
            doubtful.push(format!("line {}", line.number));
        }
    }
    if !doubtful.is_empty() {
        let lines = some_of(&doubtful);
        sheet
            .warnings
            .push(format!("took a dash for a minus sign on {lines}"));
    }
    if !lines.is_empty() && lines.iter().all(has_a_score_in_its_name) {
        sheet.warnings.push(format!(
            "took \"{:.40}\" for a name; put spaces round a dash that divides",
            lines[0].name()
        ));
    }
    Ok(())
}

fn is_negative(text: &str) -> bool {
    text.starts_with(DASHES) && text.contains(|c: char| c.is_ascii_digit())
}

/// `Moe-85`.
fn has_a_score_in_its_name(line: &Line) -> bool {
    let parts = line.name().rsplit_once(DASHES);
    parts.is_some_and(|(name, end)| name.ends_with(char::is_lowercase) && end.parse::<u8>().is_ok())
}

fn is_between_tabs(text: &str, span: &Span) -> bool {
    span.is_empty() && text[span.start..].starts_with('\t')
}

fn count_double_tabs(line: &Line) -> usize {
    let spans = line.scores.iter();
    spans
        .filter(|span| is_between_tabs(&line.text, span))
        .count()
}

/// Two tabs are a blank cell if that makes the rows line up, and padding if they line up without it.
fn are_double_tabs_padding(lines: &[Line]) -> Result<bool> {
    let Some(first) = lines.iter().find(|line| count_double_tabs(line) > 0) else {
        return Ok(false);
    };
    let all_agree = |count: fn(&Line) -> usize| scored(lines).all(|it| count(it) == count(first));
    let all_have_as_many = all_agree(count_double_tabs);
    if all_agree(|line| line.text.matches('\t').count()) && !all_have_as_many {
        return Ok(false);
    }
    let any_pads_its_name = scored(lines).any(|line| is_between_tabs(&line.text, &line.scores[0]));
    let any_has_none = scored(lines).any(|it| it.scores.len() > 1 && count_double_tabs(it) == 0);
    if any_has_none && !any_pads_its_name {
        return Ok(false);
    }
    if all_have_as_many || all_agree(|line| line.scores.len() - count_double_tabs(line)) {
        return Ok(true);
    }
    Err(
        Error::new("two tabs here could be a blank score or only spacing")
            .at_line(first.number)
            .hint("write - for a blank, or use one tab"),
    )
}

enum CommaUse {
    Decimal,
    Dividing,
    Unclear,
}

/// `12,5 14` has a decimal comma and `50,90` a dividing one.
fn has_decimal_commas(lines: &[Line]) -> Result<bool> {
    if let Some(line) = lines.iter().find(|line| starts_with_a_quoted_pair(line))
        && most_scores(lines) == 1
    {
        return Err(doubtful_comma(line));
    }
    let Some(first) = lines.iter().find(|line| has_a_bare_comma(line)) else {
        return Ok(false);
    };
    match comma_use(lines) {
        CommaUse::Decimal => Ok(true),
        CommaUse::Dividing => Ok(false),
        CommaUse::Unclear => Err(doubtful_comma(first)),
    }
}

/// What divides the file's other scores tells which.
fn comma_use(lines: &[Line]) -> CommaUse {
    let has_other_dividers = scored(lines).any(divides_otherwise);
    if scored(lines).any(is_a_list) {
        let all_lead_with_commas = scored(lines).all(|line| line.lead().contains(','));
        if has_other_dividers && !all_lead_with_commas {
            return CommaUse::Unclear;
        }
        return CommaUse::Dividing;
    }

    let mut with_bare_commas = scored(lines).filter(|line| has_a_bare_comma(line));
    let are_usual_fractions = scored(lines)
        .flat_map(after_bare_commas)
        .all(is_usual_fraction);
    let is_celled = scored(lines).all(|line| line.lead().contains([';', '\t', '|']));
    if has_other_dividers || is_celled {
        let shows_both =
            (has_other_dividers && is_celled) || with_bare_commas.any(divides_otherwise);
        if shows_both || are_usual_fractions {
            return CommaUse::Decimal;
        }
        return CommaUse::Unclear;
    }

    // `Moe 12,5`, or `Moe 12,5, 14`.
    let are_halves = scored(lines)
        .flat_map(after_bare_commas)
        .all(|digits| digits == "5");
    let has_spaced_commas = with_bare_commas.any(|line| line.gaps().any(|gap| gap != ","));
    if are_halves || (has_spaced_commas && are_usual_fractions) {
        return CommaUse::Unclear;
    }
    CommaUse::Dividing
}

/// `Moe,"50,90"`.
fn starts_with_a_quoted_pair(line: &Line) -> bool {
    let parts = line.first_score().split_once(',');
    parts.is_some_and(|(_, digits)| !is_usual_fraction(digits))
}

fn has_a_bare_comma(line: &Line) -> bool {
    line.gaps().any(|gap| gap == ",")
}

fn divides_otherwise(line: &Line) -> bool {
    line.gaps().any(|gap| !gap.contains(','))
}

/// Whether it has a comma that surely divides, or shows that its decimal mark is a dot.
fn is_a_list(line: &Line) -> bool {
    let mut pairs_of_gaps = line.gaps().zip(line.gaps().skip(1));
    line.lead().contains([',', '['])
        || pairs_of_gaps.any(|pair| pair == (",", ","))
        || line.score_texts().any(|score| score.contains('.'))
}

fn after_bare_commas(line: &Line) -> impl Iterator<Item = &str> {
    let scores = line.gaps().zip(line.score_texts().skip(1));
    scores.filter_map(|(gap, score)| (gap == ",").then_some(score))
}

fn is_usual_fraction(digits: &str) -> bool {
    (digits.len() == 1 && digits != "0") || ["25", "75"].contains(&digits)
}

fn doubtful_comma(line: &Line) -> Error {
    Error::new("a comma here could be a decimal mark or could divide two scores")
        .at_line(line.number)
        .hint("write decimals with a dot, and a space after each comma that divides")
}
