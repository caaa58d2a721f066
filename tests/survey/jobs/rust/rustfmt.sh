# packages: rustfmt
echo 'fn main(){let v:Vec<_>=(1..9).map(|n|{n*n}).collect();if v.len()>1{println!("{:?}",v)}}' | checked rustfmt
