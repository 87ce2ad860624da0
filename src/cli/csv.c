#include "cli/csv.h"

#include "util/text.h"

#include <math.h>
#include <string.h>

enum { BLOCK_ROWS = 8192, COUNT_BYTES = 24, LINE_BYTES = 2 * COUNT_BYTES + DISTANCE_BYTES };

// A number such as -1.5 starts like a formula, but is harmless.
static bool looks_like_formula(const char *name)
{
    const char *start = name + strspn(name, " \t\r\n");
    if (!*start || !strchr("=+-@", *start))
        return false;
    char *end = NULL;
    return !isfinite(g_ascii_strtod(name, &end)) || *end || strpbrk(name, "xX");
}

// The bytes of a control code, which would act on the terminal that shows the file; otherwise 0.
static size_t control_length(const char *at)
{
    if (g_ascii_iscntrl(*at))
        return g_ascii_isspace(*at) ? 0 : 1;
    bool is_c1 = at[0] == '\xC2' && (guchar)at[1] >= 0x80 && (guchar)at[1] <= 0x9F;
    return is_c1 ? 2 : 0;
}

static void append_name(GString *out, const char *name)
{
    g_string_append(out, looks_like_formula(name) ? "\"'" : "\"");
    for (const char *at = name; *at; at++) {
        if (*at == '"')
            g_string_append_c(out, '"');
        size_t control = control_length(at);
        g_string_append_c(out, control > 0 ? ' ' : *at);
        if (control > 0)
            at += control - 1;
    }
    g_string_append_c(out, '"');
}

// The eight decimal digits of `value`, one a byte, the first in the lowest. Each step splits every
// field at once, dividing by a multiplication and a shift.
static uint64_t eight_digits(uint32_t value)
{
    uint64_t fours = value / 10000 | (uint64_t)(value % 10000) << 32;
    uint64_t hundreds = (fours * 10486 >> 20) & 0x0000007F0000007F;
    uint64_t twos = hundreds | (fours - 100 * hundreds) << 16;
    uint64_t tens = (twos * 103 >> 10) & 0x000F000F000F000F;
    return tens | (twos - 10 * tens) << 8;
}

static void put_digits(char *out, uint64_t digits)
{
    uint64_t characters = GUINT64_TO_LE(digits + 0x3030303030303030);
    memcpy(out, &characters, sizeof characters);
}

// `count` is at least 1. It may write up to seven bytes past the end that it returns.
static char *put_count(char *out, size_t count)
{
    if (count >= 100000000)
        return out + g_snprintf(out, COUNT_BYTES, "%zu", count);
    uint64_t digits = eight_digits((uint32_t)count);
    int leading_zeros = __builtin_ctzll(digits) / 8;
    put_digits(out, digits >> 8 * leading_zeros);
    return out + 8 - leading_zeros;
}

char *csv_put_distance(char *out, double distance)
{
    static const double powers[] = {1e-4, 1e-3, 1e-2, 1e-1, 1e0, 1e1,  1e2,  1e3,  1e4,
                                    1e5,  1e6,  1e7,  1e8,  1e9, 1e10, 1e11, 1e12, 1e13};
    enum { UNIT = 4, MOST_WHOLE_DIGITS = 8 };
    if (distance == 0)
        return g_stpcpy(out, "0");
    if (!(distance >= powers[0] && distance < powers[UNIT + MOST_WHOLE_DIGITS] - 1))
        return out + strlen(g_ascii_formatd(out, DISTANCE_BYTES, "%.10g", distance));

    int whole_digits = 1 - UNIT;
    for (int i = 1; i < UNIT + MOST_WHOLE_DIGITS; i++)
        whole_digits += distance >= powers[i];
    int decimals = DISTANCE_DIGITS - whole_digits;
    uint64_t scaled = (uint64_t)(int64_t)(distance * powers[UNIT + decimals] + 0.5);
    whole_digits += scaled == 10000000000; // it rounded up to one more digit

    char digits[48] = {0};
    put_digits(digits, eight_digits((uint32_t)(scaled / 100000000)));
    put_digits(digits + 8, eight_digits((uint32_t)(scaled % 100000000)));
    const char *point = digits + 16 - decimals;
    int before = MAX(whole_digits, 1);
    memcpy(out, point - before, 8);
    out[before] = '.';
    memcpy(out + before + 1, point, 16);
    char *end = out + before + 1 + decimals;
    while (end[-1] == '0')
        end--;
    return end - (end[-1] == '.');
}

static char *put_assignment(char *out, const Grouping *grouping, size_t row)
{
    Matrix points = grouping->space->points;
    size_t cluster = grouping->labels[row];
    const double *centre = matrix_row(grouping->centres, cluster);
    out = put_count(out, cluster + 1);
    *out++ = ',';
    return csv_put_distance(
        out, sqrt(squared_distance(matrix_row(points, row), centre, points.columns)));
}

// Makes room for the numbers of a line, and returns where they go.
static char *reserve_line(GString *text)
{
    size_t length = text->len;
    if (length + LINE_BYTES >= text->allocated_len)
        g_string_truncate(g_string_set_size(text, length + LINE_BYTES), length);
    return text->str + length;
}

static char *put_row_name(GString *text, const char *end, const Table *table, size_t row,
                          GString *name)
{
    text->len = end - text->str;
    table_append_row_name(table, row, g_string_truncate(name, 0));
    append_name(text, name->str);
    g_string_append_c(text, ',');
    return reserve_line(text);
}

static void format_rows(const Grouping *grouping, size_t first, size_t end, GString *text)
{
    const Dataset *dataset = grouping->space->dataset;
    g_autoptr(GString) name = g_string_new("");
    size_t row = first_row_from(dataset, first);
    g_string_truncate(text, 0);
    for (size_t table_row = first; table_row < end; table_row++) {
        char *out = put_count(reserve_line(text), table_row + 1);
        *out++ = ',';
        if (dataset->table->row_names)
            out = put_row_name(text, out, dataset->table, table_row, name);
        if (row < dataset->values.rows && dataset_table_row(dataset, row) == table_row)
            out = put_assignment(out, grouping, row++);
        else
            *out++ = ',';
        *out++ = '\n';
        text->len = out - text->str;
    }
}

bool csv_write_assignments(const Grouping *grouping, FILE *stream, Job *job, GError **error)
{
    const Table *table = grouping->space->dataset->table;
    size_t rows = table->values.rows;
    fprintf(stream, "row,%scluster,distance\n", table->row_names ? "name," : "");
#pragma omp parallel if (rows > BLOCK_ROWS)
    {
        g_autoptr(GString) text = g_string_new("");
        // One thread writes its block while the others format theirs.
#pragma omp for ordered schedule(dynamic)
        for (size_t first = 0; first < rows; first += BLOCK_ROWS) {
            if (job_cancelled(job))
                continue;
            format_rows(grouping, first, MIN(first + BLOCK_ROWS, rows), text);
#pragma omp ordered
            {
                fwrite(text->str, 1, text->len, stream);
                job_report(job, first, rows);
            }
        }
    }
    return job_continues(job, error);
}

void csv_write_centres(const Grouping *grouping, FILE *stream)
{
    const Dataset *dataset = grouping->space->dataset;
    size_t features = dataset->values.columns;
    g_autoptr(GString) header = g_string_new("cluster");
    for (size_t i = 0; i < features; i++)
        append_name(g_string_append_c(header, ','), dataset_feature_name(dataset, i));
    fprintf(stream, "%s\n", header->str);

    g_auto(Matrix) centres = grouping_file_centres(grouping);
    for (size_t cluster = 0; cluster < grouping->k; cluster++) {
        fprintf(stream, "%zu", cluster + 1);
        for (size_t i = 0; i < features; i++)
            fprintf(stream, ",%s", text_exact(matrix_row(centres, cluster)[i]).text);
        fputc('\n', stream);
    }
}
