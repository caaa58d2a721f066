# packages: re2c
echo '/*!re2c [a-z]+ { return 1; } [0-9]+ ("." [0-9]*)? { return 2; } * { return 0; } */' >tokens.re
checked re2c --no-generation-date tokens.re
