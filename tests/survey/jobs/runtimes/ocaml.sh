# packages: ocaml-base ocaml-interp
cat >count.ml <<'END'
module Words = Set.Make (String)
let text = really_input_string (open_in "words.txt") 100000
let () = print_int (Words.cardinal (Words.of_list (String.split_on_char ' ' text))); Gc.compact ()
END
checked ocamlrun /usr/bin/ocaml count.ml
