//! Compiles the crate again when a file comes to, or leaves, a folder that it embeds.

fn main() {
    println!("cargo::rerun-if-changed=../../sql/checks");
}
