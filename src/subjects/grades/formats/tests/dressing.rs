//! Making up a gradebook, and dressing it at random as teachers do.

use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

const FIRST_NAMES: [&str; 14] = [
    "Ada", "Bo", "Cleo", "Max", "Min", "Zoë", "Mark", "Dev", "Inés", "Sum", "Li", "Omar", "Pia",
    "Ugo",
];
const LAST_NAMES: [&str; 14] = [
    "Oak", "Elm", "Ash", "Date", "Low", "Fir", "Yew", "O'Bay", "de Pino", "Teak", "Lärche", "Box",
    "Gum", "Palm",
];
const TITLES: [&str; 12] = [
    "Quiz 1",
    "Quiz 2",
    "Essay",
    "Lab report",
    "Maps",
    "Klausur",
    "Práctica 3",
    "作文",
    "Mean Value Theorem",
    "Total Internal Reflection",
    "Name",
    "First",
];

/// What a language calls things. Only English is in the readers' vocabulary throughout.
struct Language {
    name: &'static str,
    id: &'static str,
    counter: &'static str,
    sum: &'static str,
    mean: &'static str,
    percent: &'static str,
    greatest: &'static str,
    points: &'static str,
    remark: &'static str,
}

const LANGUAGES: [Language; 3] = [
    Language {
        name: "Student",
        id: "Student ID",
        counter: "No.",
        sum: "Total",
        mean: "Average",
        percent: "%",
        greatest: "Max",
        points: "Points possible",
        remark: "Comments",
    },
    Language {
        name: "Pupil's full name",
        id: "Reg",
        counter: "Sl",
        sum: "Coursework",
        mean: "Standing",
        percent: "Result",
        greatest: "Best",
        points: "Max",
        remark: "Word home",
    },
    Language {
        name: "Oppilas",
        id: "Tunniste",
        counter: "Rivi",
        sum: "Yhteensä",
        mean: "Keskiarvo",
        percent: "Osuus",
        greatest: "Paras",
        points: "Enintään",
        remark: "Huomautus",
    },
];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Cell {
    Number(f64),
    Blank,
    Mark(&'static str),
}

#[derive(Debug)]
pub struct Gradebook {
    /// First and last names.
    pub students: Vec<(&'static str, &'static str)>,
    pub titles: Vec<&'static str>,
    pub points: Vec<f64>,
    pub cells: Vec<Vec<Cell>>,
}

/// A gradebook as a file's rows.
#[derive(Debug)]
pub struct Dressed {
    pub book: Gradebook,
    pub rows: Vec<Vec<String>>,
    pub gives_points: bool,
    pub ids: Option<Vec<String>>,
    pub separator: char,
    /// The row and column of one student's score.
    pub some_score: (usize, usize),
}

impl Dressed {
    pub fn text(&self) -> String {
        let mut text = String::new();
        for row in &self.rows {
            let cells: Vec<String> = row.iter().map(|cell| self.quoted(cell)).collect();
            text += &cells.join(&self.separator.to_string());
            text.push('\n');
        }
        text
    }

    fn quoted(&self, cell: &str) -> String {
        if cell.contains(self.separator) {
            return format!("\"{cell}\"");
        }
        cell.to_owned()
    }
}

/// A column of the file.
#[derive(Clone, Default)]
struct Column {
    heading: String,
    points: Option<f64>,
    cells: Vec<String>,
    /// The numbers among its cells, if a row of class figures would sum them up.
    figures: Vec<f64>,
}

/// A heading or a label, and how its numbers are worked out.
type Formula<'a, T> = (&'a str, &'a dyn Fn(&[T]) -> f64);

struct Dresser {
    random: Xoshiro256PlusPlus,
    language: &'static Language,
    has_decimal_commas: bool,
}

pub fn dressed_gradebook(seed: u64) -> Dressed {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let separator = *[',', ',', ';', '\t'].choose(&mut random).unwrap();
    let mut dresser = Dresser {
        language: LANGUAGES.choose(&mut random).unwrap(),
        has_decimal_commas: separator == ';',
        random,
    };
    let book = dresser.gradebook();
    let ids = dresser
        .chance(0.6)
        .then(|| dresser.ids(book.students.len()));
    let mut dressed = Dressed {
        book,
        rows: Vec::new(),
        gives_points: dresser.chance(0.75),
        ids,
        separator,
        some_score: (0, 0),
    };
    dresser.add_titles(&mut dressed.rows);
    if dresser.chance(0.2) {
        dresser.dress_long(&mut dressed);
    } else {
        dresser.dress_wide(&mut dressed);
    }
    let width = dressed.rows.iter().map(Vec::len).max().unwrap();
    for row in &mut dressed.rows {
        row.resize(width, String::new());
    }
    dressed
}

impl Dresser {
    fn chance(&mut self, probability: f64) -> bool {
        self.random.random_bool(probability)
    }

    fn some_of(&mut self, all: &[&'static str], count: usize) -> Vec<&'static str> {
        let mut all = all.to_vec();
        all.shuffle(&mut self.random);
        all.truncate(count);
        all
    }

    fn gradebook(&mut self) -> Gradebook {
        let class_size = self.random.random_range(8..=14);
        let first_names = self.some_of(&FIRST_NAMES, class_size);
        let last_names = self.some_of(&LAST_NAMES, class_size);
        let count = self.random.random_range(2..=5);
        let titles = self.some_of(&TITLES, count);
        let choices = [20.0, 25.0, 50.0, 100.0];
        let points: Vec<f64> = (0..count)
            .map(|_| *choices.choose(&mut self.random).unwrap())
            .collect();
        let mut cells = Vec::new();
        for student in 0..class_size {
            cells.push(
                points
                    .iter()
                    .map(|&it| self.cell(it, student > 0))
                    .collect(),
            );
        }
        Gradebook {
            students: first_names.into_iter().zip(last_names).collect(),
            titles,
            points,
            cells,
        }
    }

    fn cell(&mut self, points: f64, may_be_unscored: bool) -> Cell {
        if may_be_unscored && self.chance(0.08) {
            let marks = [
                Cell::Blank,
                Cell::Mark("abs"),
                Cell::Mark("M"),
                Cell::Mark("EX"),
                Cell::Mark("#N/A"),
            ];
            return *marks.choose(&mut self.random).unwrap();
        }
        let score = (self.random.random_range(0.2..1.0) * points).round();
        Cell::Number(if self.chance(0.1) { score - 0.5 } else { score })
    }

    fn ids(&mut self, count: usize) -> Vec<String> {
        let digits = self.random.random_range(4..=14);
        let prefix = *["", "", "0", "S", "ab-"].choose(&mut self.random).unwrap();
        let mut next = 10_u64.pow(digits - 1);
        let mut ids = Vec::new();
        for _ in 0..count {
            next += self.random.random_range(1..400);
            ids.push(format!("{prefix}{next}"));
        }
        ids.shuffle(&mut self.random);
        ids
    }

    fn number(&self, number: f64) -> String {
        let text = ((number * 100.0).round() / 100.0).to_string();
        if self.has_decimal_commas {
            text.replace('.', ",")
        } else {
            text
        }
    }

    fn text_of(&self, cell: Cell) -> String {
        match cell {
            Cell::Number(number) => self.number(number),
            Cell::Blank => String::new(),
            Cell::Mark(mark) => mark.to_owned(),
        }
    }

    fn add_titles(&mut self, rows: &mut Vec<Vec<String>>) {
        let titles: [&[&str]; 4] = [
            &["Year 9 science"],
            &["Teacher:", "Pat Sample"],
            &[],
            &["Autumn 2026"],
        ];
        for title in titles {
            if self.chance(0.25) {
                rows.push(title.iter().map(|cell| cell.to_string()).collect());
            }
        }
    }

    /// Who each student is. The names are in the first column that this gives an index for.
    fn identity_columns(&mut self, dressed: &Dressed) -> (Vec<Column>, usize) {
        let students = &dressed.book.students;
        let column = |heading: &str, cell: &dyn Fn(&(&str, &str)) -> String| Column {
            heading: heading.to_owned(),
            cells: students.iter().map(cell).collect(),
            ..Column::default()
        };
        let mut columns = match self.random.random_range(0..3) {
            0 => vec![column(self.language.name, &|(first, last)| {
                format!("{first} {last}")
            })],
            1 => vec![column(self.language.name, &|(first, last)| {
                format!("{last}, {first}")
            })],
            _ => vec![
                column("Last name", &|(_, last)| last.to_string()),
                column("First name", &|(first, _)| first.to_string()),
            ],
        };
        let mut names = 0;
        if let Some(ids) = &dressed.ids {
            let ids = Column {
                heading: self.language.id.to_owned(),
                cells: ids.clone(),
                ..Column::default()
            };
            names = usize::from(self.chance(0.5));
            columns.insert(if names == 1 { 0 } else { columns.len() }, ids);
        }
        (columns, names)
    }

    fn dress_long(&mut self, dressed: &mut Dressed) {
        let (identity, _) = self.identity_columns(dressed);
        let headings = [
            ["Assignment", "Score", "Out of"],
            ["Task", "Mark", "Max"],
            ["Tehtävä", "Pisteet", "Max"],
        ];
        let width = if dressed.gives_points { 3 } else { 2 };
        let mut header: Vec<String> = identity.iter().map(|it| it.heading.clone()).collect();
        header.extend(
            headings.choose(&mut self.random).unwrap()[..width]
                .iter()
                .map(|it| it.to_string()),
        );
        dressed.rows.push(header);
        dressed.some_score = (dressed.rows.len(), identity.len() + 1);

        let book = &dressed.book;
        let mut places: Vec<(usize, usize)> = Vec::new();
        for student in 0..book.students.len() {
            places.extend((0..book.titles.len()).map(|work| (student, work)));
        }
        if self.chance(0.5) {
            places.sort_by_key(|&(_, work)| work);
        }
        for (student, work) in places {
            let mut row: Vec<String> = identity
                .iter()
                .map(|it| it.cells[student].clone())
                .collect();
            row.push(book.titles[work].to_owned());
            row.push(self.text_of(book.cells[student][work]));
            if dressed.gives_points {
                row.push(self.number(book.points[work]));
            }
            dressed.rows.push(row);
        }
    }

    fn dress_wide(&mut self, dressed: &mut Dressed) {
        let (mut columns, mut names) = self.identity_columns(dressed);
        let book = &dressed.book;
        if self.chance(0.3) {
            let counter = Column {
                heading: self.language.counter.to_owned(),
                cells: (1..=book.students.len()).map(|it| it.to_string()).collect(),
                ..Column::default()
            };
            columns.insert(0, counter);
            names += 1;
        }
        let first_score = columns.len();
        for work in 0..book.titles.len() {
            let cells = || book.cells.iter().map(|row| row[work]);
            columns.push(Column {
                heading: book.titles[work].to_owned(),
                points: dressed.gives_points.then_some(book.points[work]),
                cells: cells().map(|cell| self.text_of(cell)).collect(),
                figures: cells().filter_map(figure).collect(),
            });
        }
        self.add_computed_columns(book, &mut columns);
        self.add_header(&mut dressed.rows, &mut columns, names, first_score);

        dressed.some_score = (dressed.rows.len(), first_score);
        for student in 0..book.students.len() {
            dressed
                .rows
                .push(columns.iter().map(|it| it.cells[student].clone()).collect());
        }
        self.add_class_figures(&mut dressed.rows, &columns, names);
    }

    fn add_computed_columns(&mut self, book: &Gradebook, columns: &mut Vec<Column>) {
        let language = self.language;
        let possible: f64 = book.points.iter().sum();
        let sum = |row: &[Cell]| row.iter().copied().filter_map(figure).sum::<f64>();
        let count = |row: &[Cell]| row.iter().copied().filter_map(figure).count().max(1) as f64;
        let weighted = |row: &[Cell]| {
            let parts = row.iter().zip([0.3, 0.5, 0.4, 0.25, 0.6]);
            parts
                .map(|(&cell, weight)| figure(cell).unwrap_or(0.0) * weight)
                .sum::<f64>()
        };
        let formulas: [Formula<'_, Cell>; 4] = [
            (language.sum, &sum),
            (language.mean, &|row| sum(row) / count(row)),
            (language.percent, &|row| sum(row) / possible * 100.0),
            ("Outcome", &weighted),
        ];
        for (heading, formula) in formulas {
            let has_rows_to_show_it = book.students.len() >= columns.len() + 4;
            if self.chance(0.3) && (heading != "Outcome" || has_rows_to_show_it) {
                let figures: Vec<f64> = book.cells.iter().map(|row| formula(row)).collect();
                columns.push(Column {
                    heading: heading.to_owned(),
                    points: None,
                    cells: figures.iter().map(|&it| self.number(it)).collect(),
                    figures,
                });
            }
        }
        let words: [(&str, &[&str]); 2] = [
            ("Band", &["A", "B+", "C"]),
            (language.remark, &["", "good work", "see me"]),
        ];
        for (heading, choices) in words {
            if self.chance(0.25) {
                let cells = book
                    .students
                    .iter()
                    .map(|_| choices.choose(&mut self.random).unwrap().to_string());
                columns.push(Column {
                    heading: heading.to_owned(),
                    cells: cells.collect(),
                    ..Column::default()
                });
            }
        }
    }

    /// The points go in the headings, or in a row above or below them, with or without a label.
    fn add_header(
        &mut self,
        rows: &mut Vec<Vec<String>>,
        columns: &mut [Column],
        names: usize,
        first_score: usize,
    ) {
        let points = columns
            .iter()
            .map(|it| it.points.map(|points| self.number(points)));
        let mut points: Vec<String> = points.map(Option::unwrap_or_default).collect();
        let gives_points = columns[first_score].points.is_some();
        let place = if gives_points {
            self.random.random_range(0..4)
        } else {
            4
        };
        match place {
            0 => {
                let form = *["{t} /{p}", "{t} ({p} pts)", "{t} (out of {p})"]
                    .choose(&mut self.random)
                    .unwrap();
                for (column, points) in columns
                    .iter_mut()
                    .zip(&points)
                    .filter(|(_, it)| !it.is_empty())
                {
                    column.heading = form.replace("{t}", &column.heading).replace("{p}", points);
                }
            }
            1 => {
                points[names] = "Out of".into();
                rows.push(points.clone());
            }
            2 => points[names] = self.language.points.into(),
            _ => {}
        }

        let mut header: Vec<String> = columns.iter().map(|it| it.heading.clone()).collect();
        if self.language.name == "Student" && place != 1 && self.chance(0.3) {
            let mut lower = vec![String::new(); columns.len()];
            lower[..first_score].swap_with_slice(&mut header[..first_score]);
            if self.chance(0.5) {
                std::mem::swap(&mut lower, &mut header);
            }
            rows.push(std::mem::replace(&mut header, lower));
        }
        rows.push(header);
        if place == 2 || place == 3 {
            rows.push(points);
        }
    }

    fn add_class_figures(&mut self, rows: &mut Vec<Vec<String>>, columns: &[Column], names: usize) {
        if !self.chance(0.5) {
            return;
        }
        if self.chance(0.5) {
            rows.push(Vec::new());
        }
        let is_labelled = self.chance(0.7);
        let mean = |figures: &[f64]| figures.iter().sum::<f64>() / figures.len() as f64;
        let greatest = |figures: &[f64]| figures.iter().copied().fold(0.0, f64::max);
        let mut statistics: Vec<Formula<'_, f64>> = vec![(self.language.mean, &mean)];
        if self.chance(0.5) {
            statistics.insert(
                self.random.random_range(0..2),
                (self.language.greatest, &greatest),
            );
        }
        for (label, statistic) in statistics {
            let mut row = vec![String::new(); columns.len()];
            for (cell, column) in row.iter_mut().zip(columns) {
                if !column.figures.is_empty() {
                    *cell = self.number(statistic(&column.figures));
                }
            }
            if is_labelled {
                row[names] = label.to_owned();
            }
            rows.push(row);
        }
    }
}

fn figure(cell: Cell) -> Option<f64> {
    match cell {
        Cell::Number(number) => Some(number),
        Cell::Blank | Cell::Mark(_) => None,
    }
}
