# packages: cargo rustc
mkdir -p crate/src
cd crate || exit
printf '[package]\nname = "sum"\nversion = "0.1.0"\n' >Cargo.toml
echo 'fn main() { println!("{}", (1..100).sum::<u32>()); }' >src/main.rs
checked cargo run --offline --quiet
