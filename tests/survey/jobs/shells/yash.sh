# packages: yash
checked yash -c 'names=($(cut -d , -f 2 table.csv)); for name in "$names"; do echo ${name/ka/KA}; done'
