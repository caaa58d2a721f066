# packages: lynx
checked lynx -dump page.html
