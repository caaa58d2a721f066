# packages: ecl
checked ecl --norc --eval '(progn
  (print (mp:process-join (mp:process-run-function "sum" (lambda ()
    (length (sort (loop for i below 30000 collect (format nil "~x" i)) (function string<)))))))
  (ext:gc t) (print (expt 7 200)) (ext:quit 0))'
