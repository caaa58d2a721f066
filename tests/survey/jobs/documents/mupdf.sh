# packages: mupdf-tools qpdf
checked mutool convert -o page.pdf page.html 2>/dev/null
checked qpdf --linearize --static-id page.pdf linear.pdf
checked mutool draw -q -F text linear.pdf 1 2>/dev/null
