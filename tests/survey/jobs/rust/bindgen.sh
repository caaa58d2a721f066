# packages: bindgen
echo 'struct tally { char kind; long count : 9; }; int add(struct tally *);' >tally.h
checked bindgen --no-rustfmt-bindings tally.h
