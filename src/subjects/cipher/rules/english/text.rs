//! Judging a text by both models.

use super::cost::Cost;
use super::division::Divisions;
use super::letter_model::LetterModel;
use crate::subjects::cipher::model::Sample;

/// The mean of the two models' costs.
pub fn english_cost(text: &Sample) -> Cost {
    let symbol_costs = symbol_costs(text);
    let by_letters: Cost = symbol_costs.iter().copied().map(Cost::from).sum();
    let by_words = Divisions::of(text, &symbol_costs).least_cost();
    (by_letters + by_words) / 2
}

/// Divides an unbroken text into words.
pub fn likeliest_words(text: &Sample) -> Vec<&[u8]> {
    let divisions = Divisions::of(text, &symbol_costs(text));
    let words = divisions.cheapest().into_iter();
    words.map(|word| &text.symbols[word]).collect()
}

fn symbol_costs(text: &Sample) -> Vec<u8> {
    let model = LetterModel::of(text.spacing);
    model.symbol_costs(&text.symbols).collect()
}
