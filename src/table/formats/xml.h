// As much of XML as a workbook needs. GMarkup would copy every name and attribute of the millions
// of cells.
#pragma once

#include "table/span.h"

typedef struct {
    Span name; // without its namespace
    Span attributes;
    bool closes;   // </name>
    bool is_empty; // <name/>
} Tag;

// Removes everything up to the end of the next tag. False if there is none.
bool xml_take_tag(Span *xml, Tag *tag);

// The same for the next tag that opens a `name`. Stops at the end of the element `within`.
bool xml_take_element(Span *xml, const char *name, const char *within, Tag *tag);

static inline bool tag_is(const Tag *tag, const char *name)
{
    return span_equal(tag->name, span_of(name));
}

// Removes the next attribute, whose name loses its namespace. False if there is none.
bool xml_take_attribute(Span *attributes, Span *name, Span *value);

// The value as it is written; empty without the attribute.
Span tag_attribute(const Tag *tag, const char *name);

// What stands before the next tag.
Span xml_text(Span xml);

// Appends text with its references, and a workbook's _x000D_, replaced by what they stand for.
void xml_append_text(Span text, GString *out);
