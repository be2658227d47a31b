use std::fs;

use crate::files::folder::files_in;

#[test]
fn a_folder_lists_in_natural_order_without_litter() {
    let folder = tempfile::tempdir().unwrap();
    let kept = ["HW2.txt", "hw3/late.txt", "hw10.txt"];
    let litter = [".DS_Store", "~$hw2.xlsx", "hw2.txt~", ".git/config"];
    for name in kept.iter().chain(&litter) {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, "x").unwrap();
    }

    let expected = kept.map(|name| folder.path().join(name));
    assert_eq!(files_in(folder.path()).unwrap(), expected);
}

#[test]
fn folders_may_be_nested_only_to_the_limit() {
    let folder = tempfile::tempdir().unwrap();
    let deepest = folder.path().join("a/".repeat(32));
    fs::create_dir_all(&deepest).unwrap();
    assert!(files_in(folder.path()).is_ok());

    fs::create_dir(deepest.join("a")).unwrap();
    assert_eq!(
        files_in(folder.path()).unwrap_err().cause(),
        "it is past the limit of 32 folders within folders"
    );
}
