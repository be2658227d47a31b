use std::collections::HashMap;

use super::describe::{NamedCommand, about, examples, own_arguments, runnable_commands};
use crate::app::grammar::grammar;

#[test]
fn every_command_has_help_and_an_example_of_its_own() {
    let root = grammar();
    for NamedCommand { path, command } in runnable_commands(&root) {
        assert!(!about(command).is_empty(), "`{path}` lacks help");
        for arg in own_arguments(command) {
            let id = arg.get_id();
            assert!(arg.get_help().is_some(), "`{path}` doesn't explain {id}");
        }
        let examples = examples(command);
        let has_its_own = examples.iter().any(|example| example.starts_with(&path));
        assert!(has_its_own, "`{path}` has no example of its own");
    }
}

#[test]
fn no_two_commands_share_their_help() {
    let root = grammar();
    let mut seen = HashMap::new();
    for NamedCommand { path, command } in runnable_commands(&root) {
        assert_eq!(seen.insert(about(command), path.clone()), None, "`{path}`");
    }
}
