//! Cargo notices a changed template file by itself, but not an added one.

fn main() {
    println!("cargo::rerun-if-changed=../../assets/templates");
}
