# packages: aspell aspell-en
echo 'The kernal reeds evry byte' | checked aspell --lang=en pipe
