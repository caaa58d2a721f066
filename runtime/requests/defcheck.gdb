# gdb commands for a program that runs under defcheck.

define defcheck-bits
    printf "%s", ((const char *(*)(unsigned long, unsigned long)) defcheck_definedness)((unsigned long) ($arg0), $arg1)
end

document defcheck-bits
Print which bits of a range are undefined.
Usage: defcheck-bits ADDRESS SIZE
Each byte shows as 00 if it is defined, ff if it is undefined, and __ if it is unaddressable.
end
