# packages: scheme48
echo '(let loop ((n 300) (product 1)) (if (= n 0) product (loop (- n 1) (* n product))))' |
    checked /usr/lib/scheme48-*/scheme48vm \
        -i /usr/lib/scheme48-*/scheme48.image -a batch
