#include "xml-text.h"

#include "support.h"

#include <libxml/chvalid.h>
#include <libxml/parserInternals.h>

char *dc_xml_legal_text(const char *bytes)
{
    char *legal = xstrdup(bytes);
    xmlChar *text = BAD_CAST legal;
    for (int left = xmlStrlen(text), length; left; text += length, left -= length) {
        length = left;
        int character = xmlGetUTF8Char(text, &length);
        xmlChar shortest[8];
        if (character < 0 || !xmlIsCharQ(character) ||
            xmlCopyCharMultiByte(shortest, character) != length) {
            *text = '?';
            length = 1;
        }
    }
    return legal;
}
