# packages: poppler-utils ghostscript
gs -q -sDEVICE=pdfwrite -o page.pdf -c '/Times-Roman 40 selectfont 20 20 moveto (Kalomi) show showpage'
checked pdftotext page.pdf -
checked pdftoppm -r 30 page.pdf | cksum
