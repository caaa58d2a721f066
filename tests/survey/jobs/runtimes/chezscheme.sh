# packages: chezscheme
echo '(display (apply + (sort < (map (lambda (n) (mod (* n n) 1009)) (iota 50000)))))' >sum.ss
checked chezscheme --script sum.ss
