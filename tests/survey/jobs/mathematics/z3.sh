# packages: z3
echo '(declare-const x Int) (declare-const y Int) (assert (and (= (* x y) 391) (< 1 x y))) (check-sat) (get-model)' |
    checked z3 -in
