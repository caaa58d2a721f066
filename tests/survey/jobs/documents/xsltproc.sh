# packages: xsltproc
echo '<out xsl:version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:for-each select="//record">
<xsl:sort select="."/><xsl:copy-of select="."/></xsl:for-each></out>' >sort.xsl
checked xsltproc sort.xsl records.xml
