#include "table/formats/xml.h"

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

bool xml_take_tag(Span *xml, Tag *tag)
{
    xml->start = find(*xml, '<');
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

Span xml_text(Span xml)
{
    return (Span){xml.start, find(xml, '<')};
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

void xml_append_text(Span text, GString *out)
{
    while (text.start < text.end) {
        gunichar code;
        if ((*text.start == '&' || *text.start == '_') && take_escape(&text, &code))
            g_string_append_unichar(out, code);
        else
            g_string_append_c(out, *text.start++);
    }
}
