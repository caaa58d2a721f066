# packages: w3m
checked w3m -dump page.html
