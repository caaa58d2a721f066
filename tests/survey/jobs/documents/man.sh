# packages: man-db
printf '.TH KALO 1\n.SH NAME\nkalo \\- count words\n' >kalo.1
checked man --local-file kalo.1
