#include "table/formats/workbook.h"

static bool is_space(char character)
{
    return (unsigned char)character <= ' ';
}

static Span take_name(Span *xml)
{
    Span name = {xml->start, xml->start};
    for (; name.end < xml->end; name.end++) {
        char next = *name.end;
        if (is_space(next) || next == '>' || next == '/' || next == '=')
            break;
        if (next == ':')
            name.start = name.end + 1;
    }
    xml->start = name.end;
    return name;
}

// Most stretches are a few bytes long, where memchr would cost more.
static const char *find(Span xml, char wanted)
{
    while (xml.start < xml.end && *xml.start != wanted)
        xml.start++;
    return xml.start;
}

// A > may stand inside the quotes of an attribute.
static const char *find_tag_end(Span xml)
{
    for (; xml.start < xml.end && *xml.start != '>'; xml.start++)
        if (*xml.start == '"' || *xml.start == '\'')
            xml.start = MIN(find((Span){xml.start + 1, xml.end}, *xml.start), xml.end - 1);
    return xml.start;
}

// Removes a comment or a CDATA section, if one comes next, and gives the section's text.
static inline bool take_section(Span *xml, Span *text)
{
    if (span_length(*xml) < strlen("<!") || xml->start[1] != '!')
        return false;
    const char *close = span_take(xml, "<![CDATA[") ? "]]>" : span_take(xml, "<!--") ? "-->" : ">";
    const char *end = span_find(*xml, close);
    *text = (Span){xml->start, end && *close == ']' ? end : xml->start};
    xml->start = end ? end + strlen(close) : xml->end;
    return true;
}

bool xml_take_tag(Span *xml, Tag *tag)
{
    do
        xml->start = find(*xml, '<');
    while (take_section(xml, &tag->name));
    if (span_length(*xml) < strlen("<a>"))
        return false;
    tag->closes = xml->start[1] == '/';
    xml->start += 1 + tag->closes;
    tag->name = take_name(xml);
    tag->attributes = (Span){xml->start, find_tag_end(*xml)};
    tag->is_empty = tag->attributes.end[-1] == '/';
    xml->start = MIN(tag->attributes.end, xml->end - 1) + 1;
    return tag->attributes.end < xml->end;
}

bool xml_take_element(Span *xml, const char *name, const char *within, Tag *tag)
{
    while (xml_take_tag(xml, tag) && !(tag->closes && tag_is(tag, within)))
        if (!tag->closes && tag_is(tag, name))
            return true;
    return false;
}

bool xml_take_attribute(Span *attributes, Span *name, Span *value)
{
    Span rest = *attributes;
    while (rest.start < rest.end && is_space(*rest.start))
        rest.start++;
    *name = take_name(&rest);
    while (rest.start < rest.end && *rest.start != '"' && *rest.start != '\'')
        rest.start++;
    if (rest.start == rest.end)
        return false;
    *value = (Span){rest.start + 1, find((Span){rest.start + 1, rest.end}, *rest.start)};
    attributes->start = MIN(value->end, rest.end - 1) + 1;
    return true;
}

Span tag_attribute(const Tag *tag, const char *name)
{
    Span rest = tag->attributes;
    for (Span found, value; xml_take_attribute(&rest, &found, &value);)
        if (span_equal(found, span_of(name)))
            return value;
    return span_of("");
}

size_t tag_number(const Tag *tag, const char *name, size_t most)
{
    Span value = tag_attribute(tag, name);
    size_t number;
    return span_take_index(&value, most, &number) ? number : 0;
}

bool tag_flag(const Tag *tag, const char *name)
{
    return span_is_one_of(tag_attribute(tag, name), WORDS("1", "true"));
}

// Removes a character's number, written between `prefix` and `suffix`.
static bool take_code(Span *text, const char *prefix, int base, const char *suffix, gunichar *code)
{
    Span rest = *text;
    if (!span_take(&rest, prefix))
        return false;
    const char *first = rest.start;
    *code = 0;
    for (; rest.start < rest.end && g_ascii_isxdigit(*rest.start); rest.start++)
        *code = *code * (gunichar)base + (gunichar)g_ascii_xdigit_value(*rest.start);
    bool sized = *suffix != '_' || rest.start - first == 4;
    if (!sized || !span_take(&rest, suffix) || *code == 0 || !g_unichar_validate(*code))
        return false;
    *text = rest;
    return true;
}

// A reference, or a workbook's _x000D_.
static bool take_escape(Span *text, gunichar *code)
{
    static const char *const entities[][2] = {
        {"&amp;", "&"}, {"&lt;", "<"}, {"&gt;", ">"}, {"&quot;", "\""}, {"&apos;", "'"}};
    for (size_t i = 0; i < G_N_ELEMENTS(entities); i++) {
        *code = (gunichar)*entities[i][1];
        if (span_take(text, entities[i][0]))
            return true;
    }
    return take_code(text, "&#x", 16, ";", code) || take_code(text, "&#", 10, ";", code) ||
           take_code(text, "_x", 16, "_", code);
}

void xml_take_text(Span *xml, Buffer *out)
{
    for (Span text;;) {
        for (text = (Span){xml->start, xml->start}; text.end < xml->end; text.end++)
            if (*text.end == '<' || *text.end == '&' || *text.end == '_')
                break;
        buffer_add(out, text);
        xml->start = text.end;
        gunichar code;
        char bytes[6];
        if (xml->start == xml->end || *xml->start == '<') {
            if (!take_section(xml, &text))
                return;
            buffer_add(out, text);
        } else if (take_escape(xml, &code)) {
            buffer_add(out, (Span){bytes, bytes + g_unichar_to_utf8(code, bytes)});
        } else {
            buffer_put(out, *xml->start++);
        }
    }
}

void xml_take_runs(Span *xml, const char *within, Buffer *out)
{
    for (Tag tag; xml_take_tag(xml, &tag) && !(tag.closes && tag_is(&tag, within));) {
        if (tag.closes || tag.is_empty)
            continue;
        if (tag_is(&tag, "t"))
            xml_take_text(xml, out);
        else if (tag_is(&tag, "rPh")) // how to pronounce it
            xml_take_element(xml, "", "rPh", &tag);
    }
}

char *tag_text(const Tag *tag, const char *name)
{
    Span value = tag_attribute(tag, name);
    g_auto(Buffer) text = {0};
    xml_take_text(&value, &text);
    return text.bytes ? span_copy((Span){text.bytes, text.bytes + text.size}) : g_strdup("");
}
