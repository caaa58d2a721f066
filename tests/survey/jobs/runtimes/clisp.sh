# packages: clisp
checked clisp -q -norc -x '(length (sort (loop for i below 9000 collect (format nil "~x" i)) (quote string<)))'
