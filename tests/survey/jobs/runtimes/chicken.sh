# packages: chicken-bin
checked csi -e '(print (let loop ((n 50000)) (if (= n 0) 0 (+ n (call/cc (lambda (k) (k (loop (- n 1)))))))))'
