# packages: flex
printf '%%%%\n[a-z]+ return 1;\n[0-9]+(\\.[0-9]*)? return 2;\n.|\\n ;\n' >tokens.l
checked flex -t tokens.l
