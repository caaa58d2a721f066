# packages: ghostscript
echo '/Times-Roman 40 selectfont 20 20 moveto (Kalomi) show showpage' |
    checked gs -q -sDEVICE=png16m -r30 -o - - | cksum
