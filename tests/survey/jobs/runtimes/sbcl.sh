# packages: sbcl
checked sbcl --noinform --non-interactive --no-userinit --eval '(progn
  (print (sb-thread:join-thread (sb-thread:make-thread (lambda ()
    (prog1 (length (loop for i below 300000 collect (cons i i))) (gc :full t))))))
  (print (handler-case (/ 1.0 (read-from-string "0.0")) (division-by-zero () :trapped))))'
