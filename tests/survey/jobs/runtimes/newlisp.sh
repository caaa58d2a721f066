# packages: newlisp
checked newlisp -e '(length (unique (parse (read-file "words.txt") " ")))'
