# packages: guile-3.0
checked guile-3.0 -c '
(use-modules (ice-9 threads) (ice-9 textual-ports))
(define words (string-tokenize (call-with-input-file "words.txt" get-string-all)))
(gc)
(display (join-thread (call-with-new-thread (lambda () (gc) (car (sort words string>?))))))
(display (call/cc (lambda (return) (for-each return words))))'
