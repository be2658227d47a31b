//! A scene of lines, fills and labels as braille, SVG or PNG.
