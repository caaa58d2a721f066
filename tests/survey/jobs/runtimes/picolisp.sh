# packages: picolisp
checked picolisp -'println (length (sort (in "words.txt" (make (while (line T) (link @))))))' -bye
