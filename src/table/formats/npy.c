// NumPy's format: a Python dictionary that gives the type, order and shape, then the raw array.
#include "table/formats/formats.h"
#include "util/memory.h"
#include "util/text.h"

#include <math.h>

enum {
    VERSION_AT = 6,
    HEADER_LENGTH_AT = 8,
    LONGEST_HEADER = 1 << 16,
    BLOCK_VALUES = 1 << 14, // converted and checked while they are in the cache
    FEWEST_BLOCK_ROWS = 8,  // so that column order reads whole cache lines
};

static const char magic[] = "\x93NUMPY";
static const char not_numbers[] = "the array does not hold plain numbers; save array.astype(float)";

typedef struct {
    const char *data;
    char kind;   // f, i, u or b; or U or S for strings
    size_t size; // of a value
    bool swapped;
    bool by_column;
    size_t rows;
    size_t columns;
} Array;

bool npy_recognise(const Reading *reading)
{
    return span_starts_with(reading->text, magic);
}

// Removes the preamble and the dictionary from `text`. NULL if they are cut short.
static char *take_header(Span *text)
{
    const uint8_t *bytes = (const uint8_t *)text->start;
    if (span_length(*text) < HEADER_LENGTH_AT + sizeof(uint32_t))
        return NULL;
    size_t width = bytes[VERSION_AT] == 1 ? sizeof(uint16_t) : sizeof(uint32_t);
    size_t length = 0;
    for (size_t i = 0; i < width; i++)
        length |= (size_t)bytes[HEADER_LENGTH_AT + i] << 8 * i;
    text->start += HEADER_LENGTH_AT + width;
    if (length > MIN(span_length(*text), LONGEST_HEADER))
        return NULL;
    text->start += length;
    return span_copy((Span){text->start - length, text->start});
}

// The groups of the first match, the whole of it first; or NULL.
static char **match_groups(const char *pattern, const char *header)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    return g_regex_match(regex, header, 0, &match) ? g_match_info_fetch_all(match) : NULL;
}

static bool describe_array(Span text, bool transpose, Array *array, GError **error)
{
    g_autofree char *header = take_header(&text);
    if (!header)
        return fail(error, "the NumPy header is damaged or cut short");
    g_auto(GStrv) type =
        match_groups("'descr': *'([<>|=])(f[248]|[iu][1248]|b1|[US][1-9][0-9]{0,3})'", header);
    g_auto(GStrv) order = match_groups("'fortran_order': *(True|False)", header);
    g_auto(GStrv) shape = match_groups("'shape': *\\( *([0-9]+)L?, *([0-9]*)L?,? *\\)", header);
    if (!type || !order)
        return fail(error, "%s", not_numbers);
    if (!shape)
        return fail(error, "the array is not 2-D; save array.reshape(len(array), -1)");
    size_t sides[] = {g_ascii_strtoull(shape[1], NULL, 10),
                      *shape[2] ? g_ascii_strtoull(shape[2], NULL, 10) : 1};
    *array = (Array){
        .data = text.start,
        .kind = type[2][0],
        .size =
            g_ascii_strtoull(type[2] + 1, NULL, 10) * (type[2][0] == 'U' ? sizeof(gunichar) : 1),
        .swapped = *type[1] == (G_BYTE_ORDER == G_LITTLE_ENDIAN ? '>' : '<'),
        .by_column = (*order[1] == 'T') != transpose,
        .rows = sides[transpose],
        .columns = sides[!transpose],
    };
    if (!reading_check_size(array->rows, array->columns, error))
        return false;
    return array->rows * array->columns * array->size <= span_length(text) ||
           fail(error, "the file is too short for the %zu x %zu array that its header promises",
                array->rows, array->columns);
}

static double from_half(uint16_t bits)
{
    int exponent = bits >> 10 & 31;
    int fraction = bits & 1023;
    double size = exponent == 0 ? ldexp(fraction, -24) : ldexp(fraction + 1024, exponent - 25);
    if (exponent == 31)
        size = fraction ? NAN : INFINITY;
    return bits >> 15 ? -size : size;
}

// Converts `count` neighbours in the file to doubles `stride` apart.
static void convert(const Array *array, size_t first, size_t count, double *out, size_t stride)
{
    const char *in = array->data + first * array->size;
    g_autofree char *swapped = array->swapped ? g_malloc(count * array->size) : NULL;
    for (size_t i = 0, size = array->size; swapped && i < count * size; i++)
        swapped[i] = in[i ^ (size - 1)];
    in = swapped ? swapped : in;
#define CONVERT(type, to_double)                             \
    for (size_t i = 0; i < count; i++) {                     \
        type value;                                          \
        memcpy(&value, in + i * sizeof value, sizeof value); \
        out[i * stride] = to_double(value);                  \
    }                                                        \
    break
    switch (array->kind << 4 | (int)array->size) {
    case 'f' << 4 | 8:
        CONVERT(double, (double));
    case 'f' << 4 | 4:
        CONVERT(float, (double));
    case 'f' << 4 | 2:
        CONVERT(uint16_t, from_half);
    case 'i' << 4 | 8:
        CONVERT(int64_t, (double));
    case 'i' << 4 | 4:
        CONVERT(int32_t, (double));
    case 'i' << 4 | 2:
        CONVERT(int16_t, (double));
    case 'i' << 4 | 1:
        CONVERT(int8_t, (double));
    case 'u' << 4 | 8:
        CONVERT(uint64_t, (double));
    case 'u' << 4 | 4:
        CONVERT(uint32_t, (double));
    case 'u' << 4 | 2:
        CONVERT(uint16_t, (double));
    default:
        CONVERT(uint8_t, (double));
    }
#undef CONVERT
}

// Adding one to an exponent of all ones carries into the sign. Unlike isfinite, this vectorises.
static bool all_finite(const double *values, size_t count)
{
    const uint64_t exponent_one = 1ULL << 52;
    uint64_t carries = 0;
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        carries |= (bits & 0x7FF * exponent_one) + exponent_one;
    }
    return carries >> 63 == 0;
}

// Returns whether every value is finite.
static bool copy_array(const Array *array, Matrix values, Job *job)
{
    size_t block = MAX(BLOCK_VALUES / values.columns, FEWEST_BLOCK_ROWS);
    bool finite = true;
#pragma omp parallel for schedule(static) reduction(& : finite) if (values.rows > 4 * block)
    for (size_t row = 0; row < values.rows; row += block) {
        if (job_cancelled(job))
            continue;
        size_t rows = MIN(block, values.rows - row);
        double *out = matrix_row(values, row);
        if (array->by_column)
            for (size_t i = 0; i < values.columns; i++)
                convert(array, i * values.rows + row, rows, out + i, values.columns);
        else
            convert(array, row * values.columns, rows * values.columns, out, 1);
        finite &= all_finite(out, rows * values.columns);
    }
    return finite;
}

static bool refuse_infinities(Matrix values, GError **error)
{
    for (size_t i = 0; i < values.rows * values.columns; i++)
        if (isinf(values.values[i]))
            return fail(
                error,
                "row %zu, column %zu is infinite; correct it, or make it NaN to mark it as missing",
                i / values.columns + 1, i % values.columns + 1);
    return true;
}

static bool holds_strings(const Array *array)
{
    return array->kind == 'U' || array->kind == 'S';
}

// Strings are padded with zeros, and a U is in UTF-32.
static void add_string(const Array *array, size_t row, Buffer *lines)
{
    size_t width = array->kind == 'U' ? sizeof(gunichar) : 1;
    const char *start = array->data + row * array->size;
    for (const char *at = start; at < start + array->size; at += width) {
        gunichar character = (guchar)*at;
        if (width > 1)
            memcpy(&character, at, width);
        character = array->swapped && width > 1 ? GUINT32_SWAP_LE_BE(character) : character;
        char utf8[6];
        if (character >= ' ')
            buffer_add(lines, width > 1 ? (Span){utf8, utf8 + g_unichar_to_utf8(character, utf8)}
                                        : (Span){at, at + 1});
    }
}

bool npy_to_lines(Reading *reading, GError **error)
{
    Array array;
    if (!describe_array(reading->text, false, &array, error))
        return false;
    if (array.columns > 1)
        return fail(error, "the array has %zu columns; save one label for each row", array.columns);
    g_auto(Buffer) lines = {0};
    for (size_t row = 0; row < array.rows; row++) {
        double number = NAN;
        if (holds_strings(&array))
            add_string(&array, row, &lines);
        else
            convert(&array, row, 1, &number, 1);
        if (!isnan(number))
            buffer_add(&lines, span_of(text_exact(number).text));
        buffer_put(&lines, '\n');
    }
    return reading_replace(reading, buffer_finish(&lines, error));
}

bool npy_read(Reading *reading, GError **error)
{
    Array array;
    if (!describe_array(reading->text, reading->options->transpose, &array, error))
        return false;
    if (holds_strings(&array))
        return fail(error, "%s", not_numbers);
    Table *table = reading->table;
    table->values = matrix_alloc(array.rows, array.columns, error);
    if (!table->values.values)
        return false;
    table->complete = copy_array(&array, table->values, reading->job);
    if (!job_continues(reading->job, error) ||
        (!table->complete && !refuse_infinities(table->values, error)))
        return false;

    survey_start(&reading->survey, array.columns);
    reading->survey.is_array = true;
    table->format = g_strdup("NumPy array");
    return numeric_columns_finish(reading, error);
}
