//! The built program, run as a user would run it. One binary, a module a topic.

mod desk;

mod cipher;
mod concat;
mod dict;
mod freq;
mod games;
mod grades;
mod marking;
mod shapes;
mod words;
