# packages: bc
echo 'scale = 300; 4 * a(1)' | checked bc -l
