# packages: gambc
checked gsi -e '(display (thread-join! (thread-start! (make-thread (lambda () (expt 3 5000))))))'
