# packages: ocaml
echo 'let () = print_int (List.fold_left ( + ) 0 (List.init 1000 succ))' >sum.ml
checked ocamlopt.opt sum.ml -o sum
./sum
