#ifndef DEFCHECK_REPORTER_XML_TEXT_H
#define DEFCHECK_REPORTER_XML_TEXT_H

/* A copy of arbitrary bytes, with '?' for each that XML cannot hold. The caller frees it. */
char *dc_xml_legal_text(const char *bytes);

#endif
