//! The forms in which a report can be written.

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Table,
    Csv,
    Tsv,
    Json,
    #[value(alias = "md")]
    Markdown,
    Html,
    /// Aligned columns with no borders.
    #[value(skip)]
    Plain,
    #[value(skip)]
    Xlsx,
}

impl Format {
    /// The format that a file's lower-case extension names, if it names one.
    pub fn of_extension(extension: &str) -> Option<Self> {
        match extension {
            "csv" => Some(Self::Csv),
            "tsv" | "tab" => Some(Self::Tsv),
            "json" => Some(Self::Json),
            "md" | "markdown" => Some(Self::Markdown),
            "html" | "htm" => Some(Self::Html),
            "xlsx" => Some(Self::Xlsx),
            _ => None,
        }
    }

    /// Whether people read it, rather than programs. Only people get totals, notes and bars.
    pub fn is_for_people(self) -> bool {
        matches!(
            self,
            Self::Table | Self::Plain | Self::Markdown | Self::Html
        )
    }
}
