# packages: cppcheck
echo 'int main(void) { char a[4]; a[4] = 0; return a[0]; }' >overrun.c
checked cppcheck --template=gcc overrun.c
