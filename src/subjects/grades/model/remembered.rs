//! One thing that a course remembers of its files' layout.

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Remembered {
    /// The name of the system that wrote the file. Another's may use the same heading otherwise.
    pub system: String,
    /// `column` or `row`.
    pub part: String,
    pub label: String,
    pub role: String,
}
