//! Rebuilds the program when an embedded SQL file is added or changed.

fn main() {
    println!("cargo::rerun-if-changed=../sql");
}
