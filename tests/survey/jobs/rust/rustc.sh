# packages: rustc
echo 'fn main() { println!("{}", std::path::Path::new("words.txt").exists()); }' >exists.rs
checked rustc -C prefer-dynamic exists.rs
./exists
