mod aligned;
mod folder;
mod literal;
mod saved;
mod table;
mod text;
mod workbook;
