# packages: php-cgi
echo '<?php echo str_word_count(file_get_contents("words.txt")), " ", $_GET["name"];' >page.php
checked php-cgi page.php name=kalo
