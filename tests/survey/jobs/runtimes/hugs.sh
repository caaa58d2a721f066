# packages: hugs
echo 'main = readFile "table.csv" >>= putStr . unlines . map reverse . lines' >Mirror.hs
checked runhugs Mirror.hs
