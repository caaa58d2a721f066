# packages: argon2
printf survey | checked argon2 saltsalt -id -m 12 -p 2 -e
